"""Picking out one part of a page: the block at a point, or the item that is highlighted."""

import numpy as np

from askew.geometry import Floats, Pixels, axes, from_corners
from askew.results import Block, Line, Page, Point
from askew_ui.desktop import Rect

_REACH = 1.5
"""How far from a line a pointer may be, in line heights."""
_DISTINCT = 45
"""Between colours, in the channel that differs most."""
_MARKERS = (">", "»", "›", "→", "►", "▶")


def block_at(page: Page, point: Point) -> Block | None:
    owners = [block for block in page.blocks for _ in block.lines]
    if not owners:
        return None
    boxes = from_corners(np.array([line.quad for line in page.lines], float))
    offsets = np.stack([((point - boxes[:, :2]) * axis).sum(-1) for axis in axes(boxes[:, 4])], -1)
    distances = np.linalg.norm(np.maximum(np.abs(offsets) - boxes[:, 2:4] / 2, 0), axis=-1)
    nearest = int(distances.argmin())
    return owners[nearest] if distances[nearest] <= _REACH * boxes[nearest, 3] else None


def bounds(lines: tuple[Line, ...], along: float = 0, across: float = 0) -> Rect:
    """The upright rectangle around lines, with margins in line heights."""
    quads = np.array([line.quad for line in lines], float)
    margin = np.median(from_corners(quads)[:, 3]) * np.array([along, across])
    return Rect.from_edges(*(quads.min((0, 1)) - margin), *(quads.max((0, 1)) + margin))


def highlighted_line(page: Page, pixels: Pixels) -> Line | None:
    """The one line with a pointer sign, or else the one coloured unlike the others in its column or row."""
    lines = [line for line in page.lines if line.text]
    marked = [line for line in lines if line.text.startswith(_MARKERS)]
    if len(marked) == 1:
        return marked[0]
    if len(lines) < 3:
        return None
    rects = [bounds((line,)) & Rect(0, 0, pixels.shape[1], pixels.shape[0]) for line in lines]
    colours = np.array([_ground_and_ink(pixels, rect) for rect in rects])
    left, top, width, height = np.array(rects, float).T
    best, best_score = None, 0.0
    for index, size in enumerate(height):
        aligned = [np.abs(place - place[index]) < size * 0.7 for place in (left, left + width / 2, top)]
        near = np.abs(top - top[index]) < 8 * size
        peers = np.any(aligned, axis=0) & near & (np.abs(height - size) < 0.3 * size)
        peers[index] = False
        if peers.sum() < 2:
            continue
        usual = np.median(colours[peers], axis=0)
        ground, ink = np.abs(colours[index] - usual).max(-1)
        agree = np.median(np.abs(colours[peers] - usual).max((1, 2))) < _DISTINCT / 2
        # Thin strokes make ink the less reliable sign, and a faded line is disabled rather than chosen.
        is_faded = np.abs(np.diff(colours[index], axis=0)).max() < 0.7 * np.abs(np.diff(usual, axis=0)).max()
        score = max(2 * ground, 0 if is_faded else ink / 1.5)
        if agree and score > max(best_score, _DISTINCT):
            best, best_score = lines[index], score
    return best


def _ground_and_ink(pixels: Pixels, rect: Rect) -> Floats:
    patch = pixels[rect.top : rect.bottom, rect.left : rect.right].reshape(-1, 3).astype(float)
    if not len(patch):
        return np.zeros((2, 3))
    ground = np.median(patch, axis=0)
    contrast = np.abs(patch - ground).sum(-1)
    return np.stack([ground, patch[contrast >= np.quantile(contrast, 0.97)].mean(0)])
