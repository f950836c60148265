"""Order a page's line boxes from their geometry alone."""

from itertools import accumulate
from math import inf

import numpy as np

from askew.geometry import Floats, corners
from askew.results import Order

from .frames import Frame, frames, level, median, project
from .groups import Group, arrange
from .network import shipped

_SECTION_BREAK = 2.5
"""The gap, in line heights, that a stamp or a sideways label may be read in."""


def plan(boxes: Floats, order: Order = "auto", right_to_left: bool = False) -> list[Group]:
    """Groups of (N, 5) line boxes in reading order. Each line is in exactly one group."""
    if not len(boxes):
        return []
    boxes = np.array(boxes, dtype=float)
    boxes[:, 2:4] = np.maximum(boxes[:, 2:4], 1e-3)

    def groups_of(frame: Frame) -> list[Group]:
        return list(arrange(shipped(), level(boxes, frame, right_to_left), frame.members, order))

    main, *others = frames(boxes)
    groups = groups_of(main)
    if not others:
        return groups

    quads = corners(boxes)
    heights = project(quads, main.angle)[1]
    size = median(boxes[main.members, 3])
    breaks, floors = _breaks(groups, heights, size)
    placed = [((n, inf), group) for n, group in enumerate(groups)]
    for frame in others:
        is_title = _is_title(boxes, quads, frame, main, size)
        place = (0, -inf)
        for group in groups_of(frame):
            # Never before the group that it follows in its own frame.
            y = float(heights[list(group.indices)].mean())
            place = max(place, (0 if is_title else breaks[np.searchsorted(floors, y)], y))
            placed.append((place, group))
    return [group for _, group in sorted(placed, key=lambda pair: pair[0])]


def _breaks(groups: list[Group], heights: Floats, size: float) -> tuple[list[int], Floats]:
    """The groups that have a wide gap over them right across the page, and the height at which each gap ends."""
    tops, bottoms = heights.min(1).tolist(), heights.max(1).tolist()
    above = [-inf, *accumulate((max(bottoms[n] for n in group.indices) for group in groups), max)]
    below = [inf, *accumulate((min(tops[n] for n in group.indices) for group in reversed(groups)), min)][::-1]
    breaks = [n for n in range(len(groups) + 1) if below[n] - above[n] > _SECTION_BREAK * size]
    return breaks, np.array([below[n] for n in breaks])


def _is_title(boxes: Floats, quads: Floats, frame: Frame, main: Frame, size: float) -> bool:
    """Whether large turned text has the whole page under it, as a level title over vertical Japanese has."""
    if boxes[frame.members, 3].min() < 1.2 * size:
        return False
    return bool(
        project(quads[frame.members], frame.angle)[1].max() < project(quads[main.members], frame.angle)[1].min()
    )
