"""Non-maximum suppression of rotated boxes, straight or bent."""

import numpy as np

from askew.geometry import Floats, Ints, along_arc, axes, intersection

_PIECES = 5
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


def rivals(boxes: Floats, bends: Floats, limit: float) -> list[list[int]]:
    """For each box, those that share more than `limit` of the smaller one's area with it.

    Intersection over union would let a fragment live on inside its line.
    """
    found: list[list[int]] = [[] for _ in boxes]
    areas = boxes[:, 2] * boxes[:, 3]
    for a, b in zip(*(each.tolist() for each in _near_pairs(boxes, bends)), strict=True):
        shared = sum(
            intersection(one, other) for one in _pieces(boxes[a], bends[a]) for other in _pieces(boxes[b], bends[b])
        )
        if shared > limit * min(areas[a], areas[b]):
            found[a].append(b)
            found[b].append(a)
    return found


def suppress(boxes: Floats, overlapping: list[list[int]], ranks: Floats) -> list[int]:
    """The boxes that stand, best first. A rival that outranks a box beats it, unless it is a speck that barely does."""
    areas = (boxes[:, 2] * boxes[:, 3]).tolist()
    kept: dict[int, None] = {}
    for n in np.argsort(-ranks, kind="stable").tolist():
        better = [rival for rival in overlapping[n] if rival in kept]
        specks = sum(areas[rival] for rival in better) < _SPECK * areas[n]
        if specks and all(ranks[n] > _NEARLY * ranks[rival] for rival in better):
            for rival in better:
                del kept[rival]
            kept[n] = None
    return list(kept)
