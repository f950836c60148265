"""Cut lines out of a picture by pad-and-warp, and lay them end to end for the recognizer."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from askew.geometry import Floats, Pixels, along_arc

HEIGHT = 24
STRIDE = 4
"""Crop columns for each step of the recognizer's output."""
HEADROOM = 1.25
"""A crop's height over its box's: room for stacked accents and for the detector's error."""
END_ROOM = 0.4
"""Added at both ends, in box heights."""
STRETCH = 1.1
"""Widening that gives narrow double letters the steps that CTC needs."""
GAP = 8
"""Black columns between the crops of a strip."""
_LONGEST_SIDE = 32_000
"""OpenCV warps nothing larger, from or to."""


def cut(pixels: Pixels, box: Floats, width: int, height: int, bend: float = 0.0) -> Pixels:
    """The box's content, upright, at the given size. What lies outside the picture repeats its edge."""
    cx, cy, w, h, angle = box.tolist()
    if max(pixels.shape) > _LONGEST_SIDE:
        left, top = (
            int(min(max(0, at - _LONGEST_SIDE / 2), max(0, side - _LONGEST_SIDE)))
            for at, side in zip((cx, cy), pixels.shape[1::-1], strict=True)
        )
        part = pixels[top : top + _LONGEST_SIDE, left : left + _LONGEST_SIDE]
        return cut(part, box - (left, top, 0, 0, 0), width, height, bend)
    # Warping samples points, so a large box is cut finer and then averaged down.
    fine = max(1, min(math.ceil(h / height - 0.35), 6, _LONGEST_SIDE // width))
    columns, rows = width * fine, height * fine
    if bend:
        x, y = np.meshgrid(((np.arange(columns) + 0.5) / columns - 0.5) * w, ((np.arange(rows) + 0.5) / rows - 0.5) * h)
        points = (along_arc(box, bend, x, y) - 0.5).astype(np.float32)
        crop = cv2.remap(pixels, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    else:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        dx, dy = w / columns, h / rows
        x0, y0 = (dx - w) / 2, (dy - h) / 2
        matrix = np.array(
            [
                [cos * dx, sin * dy, cx - 0.5 + cos * x0 + sin * y0],
                [-sin * dx, cos * dy, cy - 0.5 - sin * x0 + cos * y0],
            ]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(pixels, matrix, (columns, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return crop if fine == 1 else cv2.resize(crop, (width, height), interpolation=cv2.INTER_AREA)


def with_room(boxes: Floats) -> Floats:
    """The areas that are cut for line boxes."""
    roomy = boxes.copy()
    roomy[..., 2] += 2 * END_ROOM * boxes[..., 3]
    roomy[..., 3] *= HEADROOM
    return roomy


def cut_line(pixels: Pixels, area: Floats, bend: float = 0.0, stretch: float = STRETCH, growth: float = 1.0) -> Pixels:
    """A crop as the recognizer takes it: a whole number of steps wide, at full contrast."""
    steps = min(max(2, round(area[2] / area[3] * HEIGHT * stretch / STRIDE)), _LONGEST_SIDE // STRIDE)
    crop = cut(pixels, area if growth == 1 else area * (1, 1, 1, growth, 1), steps * STRIDE, HEIGHT, bend)
    return cv2.normalize(crop, crop, 0, 255, cv2.NORM_MINMAX)


def lay_strip(crops: Sequence[Pixels], width: int = 0) -> tuple[Pixels, list[int]]:
    """One strip, at least `width` wide, and the step at which each crop starts."""
    strip = np.zeros((HEIGHT, max(width, GAP + sum(crop.shape[1] + GAP for crop in crops)), 3), np.uint8)
    starts, x = [], GAP
    for crop in crops:
        strip[:, x : x + crop.shape[1]] = crop
        starts.append(x // STRIDE)
        x += crop.shape[1] + GAP
    return strip, starts
