"""What the detector should say about a scene: the target of each cell, and boxes for the second stage."""

from dataclasses import dataclass

import cv2
import numpy as np

from askew import geometry
from askew.detect.anchors import ANCHORS, ANGLE_UNIT, MAX_HEIGHT, MIN_HEIGHT, REACH, STRIDE, cell_centres
from askew.geometry import Floats, Ints
from askew_training.synth.scene import Label, Scene

MAX_ANGLE_DIFFERENCE = 21.0
MIN_HEIGHT_OVERLAP = 0.5
_FADE = 1.3
"""Text up to this factor outside the range of heights is neither to be found nor rejected."""


@dataclass(frozen=True)
class Targets:
    is_text: Floats
    weight: Floats
    """Zero for cells that may say either."""
    cells: Ints
    """The cells that regress a box."""
    local: Floats
    """For each of them: reach back and on in heights, the offset down to the centre line, height and angle."""


def _segments(label: Label) -> Floats:
    """Rows of (start x, y, end x, y, start height, end height, length before, length after) along a centre line."""
    count = len(label.rails)
    rails = label.rails[np.linspace(0, count - 1, max(2, count // 2)).round().astype(int) if label.curved else [0, -1]]
    points, sides = rails.mean(1), rails[:, 1] - rails[:, 0]
    steps = np.diff(points, axis=0)
    lengths = np.hypot(*steps.T) + 1e-6
    heights = [
        np.abs(steps[:, 0] * side[:, 1] - steps[:, 1] * side[:, 0]) / lengths for side in (sides[:-1], sides[1:])
    ]
    before = np.cumsum(lengths) - lengths
    return np.column_stack([points[:-1], points[1:], *heights, before, lengths.sum() - before - lengths])


def cell_targets(scene: Scene) -> Targets:
    """Cells near a line's centre are positives, a band around them is free, and the rest are negatives."""
    columns, rows = (side // STRIDE for side in scene.size)
    free = np.zeros((rows, columns), np.uint8)
    for quad in scene.ignored:
        cv2.fillConvexPoly(free, np.round(quad / STRIDE - 0.5).astype(np.int32), (1,))
    weight = 1 - free.ravel().astype(np.float32)
    if not scene.labels:
        return Targets(np.zeros_like(weight), weight, np.zeros(0, int), np.zeros((0, 5)))

    segments = np.concatenate([_segments(label) for label in scene.labels]).astype(np.float32)
    start, step = segments[:, :2], segments[:, 2:4] - segments[:, :2]
    length, angle = np.hypot(*step.T) + 1e-6, geometry.heading(step)
    centres = cell_centres(np.arange(rows * columns), columns).astype(np.float32)
    along, down = (centres @ axis.T - (start * axis).sum(1) for axis in geometry.axes(angle))
    beyond = np.abs(along - length / 2) - np.maximum(length / 2, 0.53 * STRIDE)
    nearest = (np.abs(down) + 2 * np.maximum(beyond, 0)).argmin(1)
    along, down, beyond = (each[np.arange(len(nearest)), nearest] for each in (along, down, beyond))
    first, last, before, after = segments[nearest, 4:].T
    height = first + (last - first) * (along / length[nearest]).clip(0, 1) + 1e-3
    back, on = before + along, after + length[nearest] - along

    inner = (np.minimum(back, on) > 0) & (beyond < 0.3 * height)
    core = (np.abs(down) < np.maximum(0.53 * STRIDE, 0.24 * height)) & ((beyond <= 0) | inner)
    band = (np.abs(down) < np.maximum(0.7 * STRIDE, 0.38 * height)) & (beyond < np.maximum(3, 0.15 * height))
    in_range = (height >= MIN_HEIGHT) & (height <= MAX_HEIGHT)
    regressed = (core | band) & (height > MIN_HEIGHT / _FADE) & (height < MAX_HEIGHT * _FADE)
    weight[regressed] = 0
    # A lone digit has one or two cells, and must not be drowned by long lines.
    cells_of_line = (back + on) * np.maximum(STRIDE, 0.48 * height) / STRIDE**2
    positive = core & in_range
    weight[positive] = np.sqrt(16 / np.maximum(cells_of_line[positive], 1)).clip(0.8, 2.5)
    local = np.column_stack([back / height, on / height, -down, height, angle[nearest]])[regressed]
    return Targets(positive.astype(np.float32), weight, np.flatnonzero(regressed), local)


def assign_anchors(local: Floats) -> tuple[np.ndarray, Floats, np.ndarray]:
    """For each cell and anchor: whether it is a positive, its five deltas, and whether the text runs against it.

    A positive agrees with the line in both angle and height.
    """
    back, on, down, height, angle = local.T[..., None]
    turn = geometry.wrap(angle - ANCHORS[:, 1], 180)
    against = np.abs(geometry.wrap(angle - ANCHORS[:, 1])) > 90
    overlap = np.minimum(height / ANCHORS[:, 0], ANCHORS[:, 0] / height)
    tall_enough = overlap >= np.minimum(MIN_HEIGHT_OVERLAP, overlap.max(1, keepdims=True))
    positive = tall_enough & (np.abs(turn) < MAX_ANGLE_DIFFERENCE)
    reaches = (np.minimum(np.where(against, b, a), REACH) for a, b in ((back, on), (on, back)))
    offset = np.where(against, -down, down) / ANCHORS[:, 0]
    return positive, np.stack([*reaches, offset, np.log(height / ANCHORS[:, 0]), turn / ANGLE_UNIT], -1), against


def whole_lines(scene: Scene) -> tuple[Floats, Floats]:
    """The boxes of the straight lines' visible parts, and whether each one's start and end are its true ones."""
    boxes: list[Floats] = [np.zeros((0, 5))]
    ends = [np.zeros((0, 2), bool)]
    for label in scene.labels:
        centres = label.rails.mean(1)
        seen = np.flatnonzero(((centres > 0) & (centres < scene.size)).all(1))
        if len(seen) > 1 and not label.curved:
            boxes.append(geometry.from_corners(label.quad(seen[0], seen[-1]))[None])
            ends.append(np.array([[seen[0] == 0, seen[-1] == len(label.text)]]))
    found = np.concatenate(boxes)
    kept = (found[:, 3] > MIN_HEIGHT) & (found[:, 3] < MAX_HEIGHT)
    return found[kept], np.concatenate(ends)[kept]
