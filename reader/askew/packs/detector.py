"""Finding lines with a pack's DB detector, which paints the core of each line."""

import math
from pathlib import Path

import cv2
import numpy as np

from askew.detect.found import Found
from askew.geometry import Floats, Pixels, axes, heading, wrap
from askew_models.packs.networks import DETECTOR_STRIDE, load_detector

AREA = 640 * 640
"""The pixels that the network sees by default; its time is proportional."""
_MOST_ENLARGEMENT = 2.0
_MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32) * 255
_THINNEST_CORE = 2
_SQUARISH = 1.5
"""Below this aspect ratio, a core's long side says nothing about the direction of its text."""
_ARC_GAIN = 0.7
"""An arc replaces a straight box that it makes this much thinner."""
# From DB's roomy boxes to ours, which are 1.5 cap heights tall and end with the ink.
_HEIGHT_SHARE = 0.9
_END_SHARE = 0.7


class PackDetector:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._network = load_detector(folder, threads)

    def find(self, pixels: Pixels, area: int = AREA) -> Found:
        """Boxes at angles from -90 up to 90: this network cannot tell which way is up."""
        batch, scale = _prepare(pixels, area)
        chances = self._network.graph(batch)[0, 0]
        painted = (chances > self._network.pixel_threshold).astype(np.uint8)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(painted)
        rows = []
        for label in range(1, count):
            left, top, width, height, _ = stats[label]
            ys, xs = np.nonzero(labels[top : top + height, left : left + width] == label)
            score = chances[ys + top, xs + left].mean()
            if score < self._network.box_threshold:
                continue
            points = np.stack([xs + left, ys + top], -1).astype(np.float32) + 0.5
            core = _straight(points)
            if min(core[2:4]) > _THINNEST_CORE:
                core, bend = _arc(points, core)
                box = _grow(core, self._network.unclip_ratio)
                rows.append([*box[:4] / scale, box[4], score, bend * scale])
        table = np.array(rows, float).reshape(-1, 7)
        return Found(table[:, :5], table[:, 6], table[:, 5], np.zeros(len(table)))


def _prepare(pixels: Pixels, area: int) -> tuple[Floats, float]:
    """The network's input and its scale. Padding rather than stretching to the stride keeps angles true."""
    height, width = pixels.shape[:2]
    scale = max(min(math.sqrt(area / (height * width)), _MOST_ENLARGEMENT), 1 / min(height, width))
    scaled = cv2.resize(
        pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    )
    bottom, right = (-side % DETECTOR_STRIDE for side in scaled.shape[:2])
    padded = cv2.copyMakeBorder(scaled, 0, bottom, 0, right, cv2.BORDER_REPLICATE)
    return np.ascontiguousarray(((padded - _MEAN) / _DEVIATION).transpose(2, 0, 1)[None]), scale


def _straight(points: Floats) -> Floats:
    (x, y), (width, height), clockwise = cv2.minAreaRect(points)
    width, height, angle = width + 1, height + 1, float(wrap(-clockwise, 180))
    squarish = max(width, height) < _SQUARISH * min(width, height)
    if abs(angle) > 45 if squarish else height > width:
        width, height, angle = height, width, float(wrap(angle + 90, 180))
    return np.array([x, y, width, height, angle])


def _arc(points: Floats, straight: Floats) -> tuple[Floats, float]:
    """The box along the circle through a core's centre line, and its bend; or `straight`, if that fits as well."""
    along, down = axes(straight[4])
    x, y = (points - straight[:2]) @ along, (points - straight[:2]) @ down
    column = ((x - x.min()) // 2).astype(int)
    counts = np.bincount(column)
    ends = len(counts) // 8  # They are cut aslant, which would flatten the line.
    whole = ends + np.flatnonzero(counts[ends : len(counts) - ends])
    line_x, line_y = (np.bincount(column, values)[whole] / counts[whole] for values in (x, y))
    terms = np.stack([2 * line_x, 2 * line_y, np.ones_like(line_x)], -1)
    centre_x, centre_y, _ = np.linalg.lstsq(terms, line_x**2 + line_y**2)[0]
    side = 1 if centre_y < 0 else -1  # The circle's centre lies above a smile.
    radii, turns = np.hypot(x - centre_x, y - centre_y), np.arctan2(x - centre_x, side * (y - centre_y))
    thickness, radius = np.ptp(radii) + 1, (radii.min() + radii.max()) / 2
    if thickness > _ARC_GAIN * straight[3] or radius < 2 * thickness:
        return straight, 0.0
    turn = (turns.min() + turns.max()) / 2
    middle = (centre_x + radius * math.sin(turn)) * along + (centre_y + side * radius * math.cos(turn)) * down
    angle = heading(math.cos(turn) * along - side * math.sin(turn) * down)
    return np.array([*straight[:2] + middle, np.ptp(turns) * radius + 1, thickness, angle]), side / radius


def _grow(core: Floats, unclip_ratio: float) -> Floats:
    """Undo the shrinking that DB is trained with."""
    x, y, width, height, angle = core
    margin = unclip_ratio * width * height / (width + height)
    return np.array([x, y, width + _END_SHARE * margin, (height + margin) * _HEIGHT_SHARE, angle])
