"""From one short proposal for each cell to one box for each line."""

import numpy as np

from askew.detect.anchors import STRIDE
from askew.detect.found import Found
from askew.geometry import Floats, Ints, arc_through, axes, heading, wrap

_NEIGHBOURS = np.array([(1, 0), (0, 1), (1, 1), (-1, 1)]) * STRIDE
_MAX_TURN = np.cos(np.radians(24))
_MAX_GROWTH = 1.4
_MAX_OFFSET = 0.3
"""How far apart two proposals' centre lines may lie, in heights."""
_LEAST_SAG = 0.16
"""A line that sags less than this many heights is straight."""


def components(count: int, first: Ints, second: Ints) -> Ints:
    """For each node of a graph, the number of its connected part."""
    root = np.arange(count)
    while len(first):
        root[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(higher := root[root], root):
            root = higher
        first, second = root[first], root[second]
        first, second = first[first != second], second[first != second]
    return (np.cumsum(root == np.arange(count)) - 1)[root]


def _dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def _links(centres: Floats, points: Floats, along: Floats, heights: Floats, reaches: Floats) -> tuple[Ints, Ints]:
    """Pairs of proposals that agree in angle, height and centre line."""
    cells = (centres // STRIDE).astype(int) + 1
    grid = np.full(cells.max(0) + 2, -1, np.int32)
    grid[cells[:, 0], cells[:, 1]] = np.arange(len(cells))
    # Besides its neighbours, a proposal meets what lies near its own two ends, across a wide space.
    leaps = np.maximum(reaches - 0.4 * heights, 0) * [[-1], [1]]
    spots = np.concatenate([centres + _NEIGHBOURS[:, None], points + leaps[..., None] * along]) * (1 / STRIDE) + 1
    x, y = (spots[..., axis].clip(0, grid.shape[axis] - 1).astype(int) for axis in (0, 1))
    met = grid[x, y]
    a, b = np.nonzero(met >= 0)[1], met[met >= 0]
    here, there, step = along.take(a, 0), along.take(b, 0), points.take(b, 0) - points.take(a, 0)
    agreement = _dot(here, there)
    mean = here + there * np.sign(agreement)[:, None]
    offset = np.abs(step[:, 0] * mean[:, 1] - step[:, 1] * mean[:, 0]) / 2
    low, high = np.minimum(heights[a], heights[b]), np.maximum(heights[a], heights[b])
    linked = (np.abs(agreement) > _MAX_TURN) & (high < _MAX_GROWTH * low) & (offset < _MAX_OFFSET * low)
    return a[linked], b[linked]


def _arc(points: Floats, ends: Floats, weights: Floats, box: Floats) -> tuple[Floats, float]:
    """The arc of the circle that fits the points best."""
    local = points - box[:2]
    terms = np.column_stack([2 * local, np.ones(len(local))]) * weights[:, None]
    x, y, rest = np.linalg.lstsq(terms, _dot(local, local) * weights)[0]
    pivot, radius = box[:2] + np.array([x, y]), np.sqrt(rest + x * x + y * y)
    middle = heading(box[:2] - pivot)
    turns = wrap(heading(ends - pivot) - middle)
    turns = np.linspace(max(turns.min(), -160), min(turns.max(), 160), 3)
    three = pivot + radius * axes(middle + turns)[0]
    if radius < 1.2 * box[3]:
        return box, 0.0
    return arc_through(*three[:: 1 if _dot(three[2] - three[0], axes(box[4])[0]) > 0 else -1], box[3])  # type: ignore[call-arg]


def link(centres: Floats, proposals: Floats, scores: Floats, against: Floats) -> Found:
    """Fit one box, straight or bent, through each chain of proposals by least squares."""
    along, heights = axes(proposals[:, 4])[0], proposals[:, 3]
    shift = _dot(centres - proposals[:, :2], along)
    points, reaches = proposals[:, :2] + shift[:, None] * along, proposals[:, 2] / 2 + np.stack([shift, -shift])
    line = components(len(points), *_links(centres, points, along, heights, reaches))
    weights = scores**2
    total = np.bincount(line, weights)

    def mean(values: np.ndarray) -> Floats:
        return np.bincount(line, weights * values) / total

    def extreme(values: Floats) -> Floats:
        found = np.full(len(total), -np.inf)
        np.maximum.at(found, line, values)
        return found

    middle, height = np.column_stack([mean(points[:, 0]), mean(points[:, 1])]), mean(heights)
    dx, dy = (points - middle.take(line, 0)).T
    # A long line's direction comes from its points, and a short one's from its proposals' own angles.
    spread = (dx - 1j * dy) ** 2 + (0.8 * heights * (along[:, 0] - 1j * along[:, 1])) ** 2
    angle = np.degrees(np.arctan2(mean(spread.imag), mean(spread.real))) / 2
    axis = axes(angle)[0]
    own_axis = axis.take(line, 0)
    x, y = dx * own_axis[:, 0] + dy * own_axis[:, 1], dy * own_axis[:, 0] - dx * own_axis[:, 1]
    forward = _dot(along, own_axis) > 0
    back, on = np.where(forward, reaches, reaches[::-1])

    def end(x: Floats, reach: Floats) -> Floats:
        last = extreme(x)
        near = x > (last - 0.8 * height)[line]
        return np.maximum(mean(near * (x + reach)) / mean(near), last - np.maximum(STRIDE / 2, 0.2 * height))

    start, finish = -end(-x, back), end(x, on)
    width = np.maximum(finish - start, 0.25 * height)
    boxes = np.column_stack([middle + axis * ((start + finish) / 2)[:, None], width, height, angle])

    squares = x * x - mean(x * x)[line]
    sag = np.abs(mean(squares * y)) / (mean(squares**2) + (0.5 * height) ** 4) * width**2 / 4
    bends = np.zeros(len(boxes))
    for n in np.flatnonzero((sag > _LEAST_SAG * height + 1) & (width > 2.2 * height)):
        own = np.flatnonzero(line == n)
        tips = [points[own] + along[own] * reach[own, None] * 0.9 for reach in (-reaches[0], reaches[1])]
        boxes[n], bends[n] = _arc(points[own], np.concatenate(tips), scores[own], np.array([*middle[n], *boxes[n, 2:]]))
        if not bends[n]:
            boxes[n, :2] = middle[n] + axis[n] * (start[n] + finish[n]) / 2
    # A line's proposals should cover it: a stray cell with a long reach is weak evidence.
    cover = np.bincount(line) * STRIDE**2 / (boxes[:, 2] * np.maximum(STRIDE, 0.48 * height))
    return Found(boxes, bends, mean(scores) * np.minimum(1, 0.4 + cover), -mean(np.where(forward, against, -against)))
