"""The rotated anchors, and the sampling pattern of RRoI-Align. Training and reading share both."""

import numpy as np

from askew.geometry import Floats, Ints, axes

STRIDE = 8
"""Pixels for each cell of the feature map."""
SIZE_STEP = 32
"""The network takes pictures whose sides are multiples of this."""
ANCHORS = np.array([(height, angle) for height in (14.0, 36.0) for angle in range(-60, 91, 30)])
"""Rows of (height, angle). They cover half the circle; a further output says which way is up."""
ANGLE_UNIT = 30.0
REACH = 2.0
"""A proposal extends to its line's ends, but at most this many heights either way."""
MIN_HEIGHT, MAX_HEIGHT = 7.0, 64.0
"""The line heights that one pass finds."""

_END_COLUMNS = np.array([-0.6, 0.0, 0.6])
END_COLUMNS, INNER_COLUMNS, ROWS = len(_END_COLUMNS), 8, 3


def cell_centres(cells: Ints, columns: int) -> Floats:
    """The points that cells stand for; cells are numbered row by row."""
    return (np.column_stack([cells % columns, cells // columns]) + 0.5) * STRIDE


def best_proposals(centres: Floats, outputs: Floats) -> tuple[Floats, Floats]:
    """Each cell's box by its best anchor, and the logit that its text runs the other way."""
    anchors = outputs[..., 0].argmax(1)
    best = outputs[np.arange(len(outputs)), anchors]
    return decode(centres, anchors, best[:, 1:6]), best[:, 6]


def decode(centres: Floats, anchors: Ints, deltas: Floats) -> Floats:
    """Proposal boxes from rows of (reach back, reach on, offset down, log height, turn), one for each cell centre."""
    height = ANCHORS[anchors, 0] * np.exp(deltas[:, 3].clip(-2, 2))
    angle = ANCHORS[anchors, 1] + deltas[:, 4] * ANGLE_UNIT
    along, down = axes(angle)
    back, on = deltas[:, :2].clip(-0.5, REACH).T * height
    centre = centres + along * ((on - back) / 2)[:, None] + down * (deltas[:, 2] * ANCHORS[anchors, 0])[:, None]
    return np.column_stack([centre, np.maximum(back + on, 0.2 * height), height, angle])


def sample_points(boxes: Floats) -> Floats:
    """(boxes, columns, rows, 2) feature-map positions: dense around both ends, spread evenly between them."""
    w, h = boxes[:, 2:3], boxes[:, 3:4]
    inner = ((np.arange(INNER_COLUMNS) + 0.5) / INNER_COLUMNS - 0.5) * w
    x = np.concatenate([_END_COLUMNS * h - w / 2, inner, _END_COLUMNS * h + w / 2], 1)[:, :, None, None]
    y = (np.linspace(-0.4, 0.4, ROWS) * h)[:, None, :, None]
    along, down = (axis[:, None, None] for axis in axes(boxes[:, 4]))
    return ((boxes[:, None, None, :2] + x * along + y * down) / STRIDE - 0.5).astype(np.float32)


def describe(boxes: Floats) -> Floats:
    """What the second stage is told of each box: its direction, height and length."""
    sizes = np.log(np.column_stack([boxes[:, 3] / 20, boxes[:, 2] / boxes[:, 3] / 4]).clip(0.05, 4))
    return np.column_stack([axes(boxes[:, 4])[0], sizes]).astype(np.float32)


def tighten(boxes: Floats, deltas: Floats) -> Floats:
    """Boxes after the second stage's rows of (move start, move end, move down, log height), in heights."""
    along, down = axes(boxes[:, 4])
    start, end, drop = deltas[:, :3].T * boxes[:, 3]
    centre = boxes[:, :2] + along * ((start + end) / 2)[:, None] + down * drop[:, None]
    width = np.maximum(boxes[:, 2] + end - start, 0.2 * boxes[:, 3])
    return np.column_stack([centre, width, boxes[:, 3] * np.exp(deltas[:, 3]), boxes[:, 4]])
