"""Rotated boxes.

A box is a row (cx, cy, w, h, angle) in a picture whose y axis points down and whose first pixel covers (0, 0) to
(1, 1). `w` runs along the text. `angle` is in degrees, counter-clockwise as seen: 90 reads upwards, 180 is upside down.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Pixels = NDArray[Any]
"""Height x width x 3, uint8, in OpenCV's blue-green-red order."""

_CORNER_SIGNS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def wrap(degrees: ArrayLike, period: float = 360) -> Floats:
    """The equivalent angle in [-period / 2, period / 2)."""
    return (np.asarray(degrees, dtype=float) + period / 2) % period - period / 2


def axes(degrees: ArrayLike) -> tuple[Floats, Floats]:
    """Unit vectors along the text and down the text."""
    radians = np.radians(degrees)
    cos, sin = np.cos(radians), np.sin(radians)
    return np.stack([cos, -sin], -1), np.stack([sin, cos], -1)


def heading(vectors: Floats) -> Floats:
    """The angle of text that runs along each vector."""
    return np.degrees(np.arctan2(-vectors[..., 1], vectors[..., 0]))


def corners(boxes: Floats) -> Floats:
    """(..., 4, 2) corners, clockwise from the text's own top left."""
    along, down = axes(boxes[..., 4])
    sides = np.stack([along * boxes[..., 2:3], down * boxes[..., 3:4]], -2)
    return boxes[..., None, :2] + _CORNER_SIGNS @ sides


def from_corners(quads: Floats) -> Floats:
    """The boxes that best stand for quadrilaterals; the inverse of `corners`."""
    along = (quads[..., 1, :] + quads[..., 2, :] - quads[..., 0, :] - quads[..., 3, :]) / 2
    side = (quads[..., 2, :] + quads[..., 3, :] - quads[..., 0, :] - quads[..., 1, :]) / 2
    angle = heading(along)
    height = np.abs((side * axes(angle)[1]).sum(-1))
    return np.concatenate([quads.mean(-2), np.stack([np.linalg.norm(along, axis=-1), height, angle], -1)], -1)


def transform(points: Floats, matrix: Floats) -> Floats:
    """Points under a 2 x 3 affine matrix."""
    return points @ matrix[:, :2].T + matrix[:, 2]


def intersection(a: Floats, b: Floats) -> float:
    """The area that two boxes share."""
    # OpenCV works in single precision, so the pair is moved to the origin.
    first, second = (corners(np.stack([a, b])) - a[:2]).astype(np.float32)
    return max(0.0, min(float(cv2.intersectConvexConvex(first, second)[0]), a[2] * a[3], b[2] * b[3]))


def iou(a: Floats, b: Floats) -> float:
    shared = intersection(a, b)
    return shared / max(float(a[2] * a[3] + b[2] * b[3]) - shared, 1e-9)


def along_arc(box: Floats, bend: float, x: Floats, y: Floats) -> Floats:
    """Picture points for offsets along (x) and down (y) from a box's centre.

    `bend` is the centre line's curvature in radians a pixel: positive for a smile, negative for a rainbow.
    """
    if bend:
        radius = 1 / bend + y
        x, y = radius * np.sin(x * bend), radius * np.cos(x * bend) - 1 / bend
    along, down = axes(box[4])
    return box[:2] + x[..., None] * along + y[..., None] * down


def arc_through(start: Floats, middle: Floats, end: Floats, height: float) -> tuple[Floats, float]:
    """The box and bend whose centre line runs through three points."""
    chord = end - start
    length, angle = float(np.hypot(*chord)), float(heading(chord))
    half = float(np.radians(wrap(heading(end - middle) - heading(middle - start))))
    centre = (start + end) / 2 + axes(angle)[1] * length / 2 * np.tan(half / 2)
    length /= float(np.sinc(half / np.pi))
    return np.array([*centre, length, height, angle]), 2 * half / length


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + np.tanh(logits / 2) / 2
