"""Non-maximum suppression of rotated boxes, straight or bent."""

from itertools import product

import numpy as np

from askew.geometry import Floats, Ints, along_arc, axes, intersection

_PIECES = 5
LIMIT = 0.45
"""The share of the smaller box that rivals have in common."""
_CROSSED = 0.25
_SPECK = 0.15
_NEARLY = 0.8


def _pieces(box: Floats, bend: float) -> list[Floats]:
    """Straight boxes that follow a bent one."""
    if abs(bend) * box[2] ** 2 < 2 * box[3]:
        return [box]
    x = ((np.arange(_PIECES) + 0.5) / _PIECES - 0.5) * box[2]
    centres, angles = along_arc(box, bend, x, 0 * x), box[4] + np.degrees(x * bend)
    return [np.array([*centre, box[2] / _PIECES, box[3], angle]) for centre, angle in zip(centres, angles, strict=True)]


def _near_pairs(boxes: Floats, bends: Floats) -> tuple[Ints, Ints]:
    """Pairs that may overlap by more than a margin, found by a sweep and then by separating axes."""
    along, down = axes(boxes[:, 4])
    half_width, half_height = boxes[:, 2] / 2, 0.35 * boxes[:, 3] + np.abs(bends) * boxes[:, 2] ** 2 / 8
    reach = np.abs(along[:, 1]) * half_width + np.abs(down[:, 1]) * half_height
    order = np.argsort(boxes[:, 1] - reach)
    counts = np.searchsorted((boxes[:, 1] - reach)[order], (boxes[:, 1] + reach)[order]) - np.arange(len(boxes)) - 1
    first = np.repeat(np.arange(len(boxes)), counts := counts.clip(0))
    a, b = order[first], order[first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)]
    for _ in range(2):
        step = boxes[b, :2] - boxes[a, :2]
        cos, sin = (np.abs((axis[a] * along[b]).sum(1)) for axis in (along, down))
        near = np.abs((step * down[a]).sum(1)) < half_height[a] + sin * half_width[b] + cos * half_height[b]
        near &= np.abs((step * along[a]).sum(1)) < half_width[a] + cos * half_width[b] + sin * half_height[b]
        a, b = b[near], a[near]
    return a, b


def overlaps(boxes: Floats, bends: Floats) -> list[dict[int, float]]:
    """For each box, the area that it shares with each other. Boxes that merely touch may be left out."""
    found: list[dict[int, float]] = [{} for _ in boxes]
    for a, b in zip(*(each.tolist() for each in _near_pairs(boxes, bends)), strict=True):
        pairs = product(_pieces(boxes[a], bends[a]), _pieces(boxes[b], bends[b]))
        found[a][b] = found[b][a] = sum(intersection(one, other) for one, other in pairs)
    return found


def rivals(boxes: Floats, shared: list[dict[int, float]]) -> list[list[int]]:
    """For each box, those that claim the same place. Intersection over union would let a piece live on in its line."""
    areas = (boxes[:, 2] * boxes[:, 3]).tolist()
    return [[m for m, area in own.items() if area > LIMIT * min(areas[n], areas[m])] for n, own in enumerate(shared)]


def suppress(boxes: Floats, shared: list[dict[int, float]], ranks: Floats) -> list[int]:
    """The boxes that stand, best first.

    A rival that outranks a box beats it, unless it is a speck that barely does. So do several far better lines that
    a box lies across.
    """
    areas, rivals_of, rank = (boxes[:, 2] * boxes[:, 3]).tolist(), rivals(boxes, shared), ranks.tolist()
    kept: dict[int, None] = {}
    for n in np.argsort(-ranks, kind="stable").tolist():
        better = [m for m in rivals_of[n] if m in kept]
        far_better = [m for m in shared[n] if m in kept and rank[n] < _NEARLY * rank[m]]
        if sum(areas[m] for m in better) >= _SPECK * areas[n] or set(better) & set(far_better):
            continue
        if sum(shared[n][m] for m in far_better) < _CROSSED * areas[n]:
            for speck in better:
                del kept[speck]
            kept[n] = None
    return list(kept)
