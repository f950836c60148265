"""Run the RRPN over a picture at several scales."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from askew.detect import anchors, nms, tiles
from askew.detect.found import NOTHING, Found, join
from askew.detect.linking import link
from askew.geometry import Floats, Pixels, axes, sigmoid
from askew_models.runtime import open_session

_CELL_LOGIT = -0.5
_LEAST_SCORE = 0.2
_SMALL = 250_000
"""Pictures of fewer pixels are seen whole and with a border, as their text often touches the edge."""
_BORDER = 16


class Level(NamedTuple):
    pixels: Pixels
    scale: float
    least_height: float = 0.0
    """In this level's pixels. Smaller lines are left to a finer level."""


def rescaled(pixels: Pixels, scale: float) -> Pixels:
    while scale < 0.45 and min(pixels.shape[:2]) > 3:
        pixels, scale = cv2.resize(pixels, None, fx=0.5, fy=0.5), scale * 2
    if scale == 1:
        return pixels
    if min(pixels.shape[:2]) * scale < 1:
        return pixels[:1, :1]
    return cv2.resize(
        pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    )


def pyramid(pixels: Pixels) -> list[Level]:
    """Levels that between them find text of every size."""
    levels = [Level(pixels, 1.0)]
    while min(levels[-1].pixels.shape[:2]) > 0.8 * anchors.MAX_HEIGHT:
        levels.append(Level(rescaled(levels[-1].pixels, 1 / 4), levels[-1].scale / 4, 9.0))
    return levels


def edge_colour(pixels: Pixels) -> list[float]:
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return np.sort(edge, axis=0)[len(edge) // 2].tolist()


def _within(boxes: Floats, width: int, height: int) -> Floats:
    """Boxes may cross the border, but their centre lines end near it: there is nothing to read beyond."""
    along, slack = axes(boxes[:, 4])[0] + 1e-9, 0.1 * boxes[:, 3:4]
    crossings = np.stack([-slack - boxes[:, :2], np.add((width, height), slack) - boxes[:, :2]]) / along
    start = np.maximum(crossings.min(0).max(1), -boxes[:, 2] / 2)
    end = np.minimum(crossings.max(0).min(1), boxes[:, 2] / 2)
    start, end = np.where(end > start, (start, end), (-boxes[:, 2] / 2, boxes[:, 2] / 2))
    return np.column_stack([boxes[:, :2] + along * ((start + end) / 2)[:, None], end - start, boxes[:, 3:]])


class Detector:
    def __init__(self, weights: Path, workers: Executor) -> None:
        self._workers = workers
        self._backbone = open_session(weights / "detector.onnx")
        self._proposals = open_session(weights / "proposals.onnx")
        self._second_stage = open_session(weights / "second_stage.onnx")

    def detect(self, levels: Sequence[Level], detailed: Pixels | None = None) -> Found:
        """Every level's lines, in the picture's own pixels. The same line may be found on several levels."""
        jobs = []
        for level in levels:
            pixels, border = level.pixels, 0
            if pixels.shape[0] * pixels.shape[1] < _SMALL:
                border = _BORDER
                pixels = cv2.copyMakeBorder(pixels, *[border] * 4, cv2.BORDER_CONSTANT, value=edge_colour(pixels))
            parts = tiles.tiles(pixels.shape[1], pixels.shape[0], None if border else detailed)
            jobs.append(
                (level, border, pixels.shape, [(tile, self._workers.submit(self._see, pixels, tile)) for tile in parts])
            )
        found = []
        for level, border, shape, parts_seen in jobs:
            features = scores = None
            while parts_seen:
                tile, job = parts_seen.pop(0)
                tile_features, tile_scores = job.result()
                if features is None or scores is None:
                    cells = [tiles.padded(side) // anchors.STRIDE for side in shape[:2]]
                    features, scores = (
                        np.zeros((*cells, tile_features.shape[2]), tile_features.dtype),
                        np.full(cells, -9, np.float32),
                    )
                left, top, right, bottom = (side // anchors.STRIDE for side in tile.kept)
                features[top:bottom, left:right], scores[top:bottom, left:right] = tile_features, tile_scores
            if features is not None and scores is not None:
                lines = self._lines(features, scores, level.least_height)
                boxes = lines.boxes - (border, border, 0, 0, 0)
                boxes = np.where(lines.bends[:, None] == 0, _within(boxes, *level.pixels.shape[1::-1]), boxes)
                # A line that the edge has cut along its middle reads as junk.
                shown = np.flatnonzero(((boxes[:, :2] > 0) & (boxes[:, :2] < level.pixels.shape[1::-1])).all(1))
                found.append(replace(lines, boxes=boxes)[shown].scaled(1 / level.scale))
        return join(found)

    def _see(self, pixels: Pixels, tile: tiles.Tile) -> tuple[np.ndarray, Floats]:
        left, top, right, bottom = tile.seen
        part = pixels[top:bottom, left:right]
        part = cv2.copyMakeBorder(
            part, 0, bottom - top - part.shape[0], 0, right - left - part.shape[1], cv2.BORDER_REPLICATE
        )
        features, scores = self._backbone.run(None, {"pixels": part[None]})
        x0, y0, x1, y1 = (
            (side - origin) // anchors.STRIDE for side, origin in zip(tile.kept, (left, top) * 2, strict=True)
        )
        return features[0, y0:y1, x0:x1], scores[0, y0:y1, x0:x1]

    def _lines(self, features: np.ndarray, logits: Floats, least_height: float) -> Found:
        cells = np.flatnonzero(logits > _CELL_LOGIT)
        if not len(cells):
            return NOTHING
        centres, rows = anchors.cell_centres(cells, logits.shape[1]), features.reshape(logits.size, -1)
        chunks = np.array_split(np.arange(len(cells)), len(cells) // 4000 + 1)
        best = [
            anchors.best_proposals(centres[chunk], self._proposals.run(None, {"features": rows[cells[chunk]]})[0])
            for chunk in chunks
        ]
        proposals, against = map(np.concatenate, zip(*best, strict=True))
        if not (tall := proposals[:, 3] > 0.85 * least_height).any():
            return NOTHING
        lines = link(centres[tall], proposals[tall], sigmoid(logits.ravel()[cells[tall]]), against[tall])
        if not len(lines := lines[lines.boxes[:, 3] > least_height]):
            return NOTHING
        lines = lines.flipped(lines.boxes[:, 4] < -75)
        inputs = {"points": anchors.sample_points(lines.boxes), "descriptions": anchors.describe(lines.boxes)}
        verdicts = self._second_stage.run(None, {"features": features[None], **inputs})[0]
        straight = lines.bends == 0
        # Another level sees a line better where this one is near its limits.
        limits = (least_height, 1.7 * least_height + 1e-3, 0.8 * anchors.MAX_HEIGHT, 1.2 * anchors.MAX_HEIGHT)
        comfort = np.interp(lines.boxes[:, 3], limits, (0.7, 1, 1, 0.7))
        lines = Found(
            np.where(straight[:, None], anchors.tighten(lines.boxes, verdicts[:, 2:]), lines.boxes),
            lines.bends,
            np.where(straight, np.sqrt(lines.scores * sigmoid(verdicts[:, 0])), lines.scores) * comfort,
            lines.upright - verdicts[:, 1] * straight,
        )
        return lines.flipped(lines.upright < 0)[lines.scores > _LEAST_SCORE]


def distinct(found: Found) -> Found:
    """One box for each line. A whole line outranks a surer piece of it, but not several in smaller print."""
    shared, (widths, heights), scores = nms.overlaps(found.boxes, found.bends), found.boxes[:, 2:4].T, found.scores
    ranks = scores * (widths / heights) ** 0.15
    for n, others in enumerate(nms.rivals(found.boxes, shared)):
        if sum(heights[m] < 0.75 * heights[n] and scores[m] > scores[n] for m in others) > 1:
            ranks[n] = 0.8 * scores[n]
    return found[nms.suppress(found.boxes, shared, ranks)]
