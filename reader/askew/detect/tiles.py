"""Which parts of a picture the backbone has to see."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

import cv2
import numpy as np

from askew.detect.anchors import SIZE_STEP
from askew.geometry import Pixels

_TILE = (544, 1024)
"""The most rows and columns. Larger tiles leave the processor's cache, and smaller ones are mostly margin."""
_MARGIN = 32
_CORNER = np.array([[1, -1], [-1, 1]], np.float32)


class Tile(NamedTuple):
    seen: tuple[int, int, int, int]
    """Left, top, right and bottom of what the network is given."""
    kept: tuple[int, int, int, int]
    """The part of it whose results are used."""


def padded(length: int) -> int:
    return ceil(length / SIZE_STEP) * SIZE_STEP


def detail(reduced: Pixels) -> Pixels:
    """Where a reduced picture has corners. Flat grounds, gradients and level rules have none, and all text has."""
    corners = cv2.convertScaleAbs(cv2.filter2D(reduced, cv2.CV_16S, _CORNER))
    return cv2.bitwise_not(cv2.inRange(corners, (0, 0, 0), (2, 2, 2)))


def _spans(length: int, most: int) -> Iterator[tuple[int, int]]:
    cuts = np.linspace(0, padded(length) // SIZE_STEP, ceil(length / most) + 1).round().astype(int) * SIZE_STEP
    return pairwise(cuts.tolist())


def tiles(width: int, height: int, detailed: Pixels | None) -> Iterator[Tile]:
    """Tiles over a picture, each shrunk to the part that `detailed`, a map of any size, marks."""
    for (top, bottom), (left, right) in product(_spans(height, _TILE[0]), _spans(width, _TILE[1])):
        kept = np.array([left, top, right, bottom])
        if detailed is not None:
            scale = np.tile(np.divide(detailed.shape[::-1], (width, height)), 2)
            x0, y0, x1, y1 = ((kept + np.array([-8, -8, 8, 8])) * scale).clip(0).astype(int).tolist()
            x, y, w, h = cv2.boundingRect(detailed[y0:y1, x0:x1])
            if not w:
                continue
            used = np.array([x0 + x, y0 + y, x0 + x + w, y0 + y + h]) / scale / SIZE_STEP
            kept[:2] = np.maximum(kept[:2], np.floor(used[:2] - 0.5) * SIZE_STEP)
            kept[2:] = np.minimum(kept[2:], np.ceil(used[2:] + 0.5) * SIZE_STEP)
        seen = (kept + np.array([-1, -1, 1, 1]) * _MARGIN).clip(0, [padded(width), padded(height)] * 2)
        yield Tile(tuple(seen.tolist()), tuple(kept.tolist()))
