"""Sort rotated boxes into frames, in each of which the text is level."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from askew.geometry import Floats, Ints, axes, wrap

_TOLERANCE = 7.0
"""Degrees by which a long line may differ from its frame. Short boxes are allowed more."""
_SHORT = 2.5
_DEGREES = np.arange(360)
_NEARNESS = np.maximum(0.0, 1 - (wrap(_DEGREES[:, None] - _DEGREES) / _TOLERANCE) ** 2)


@dataclass(frozen=True, slots=True)
class Frame:
    angle: float
    members: Ints


def frames(boxes: Floats) -> Iterator[Frame]:
    """The directions in which text runs, the one with most text first."""
    left = np.arange(len(boxes))
    while len(left):
        angles, lengths = boxes[left, 4], _lengths(boxes[left])
        degrees = np.round(angles).astype(int) % 360
        votes = np.bincount(degrees, lengths, 360)
        peak = int(np.argmax(_NEARNESS @ votes))
        offsets = wrap(angles - peak)
        inside = np.abs(offsets) <= _TOLERANCE + 25 / lengths
        # A curled page fans out, so the frame also takes whatever follows on without a jump in angle.
        for side in (offsets, -offsets):
            steps = np.sort(np.append(side[(side > 0) & (side < 3 * _TOLERANCE)], 0))
            jumps = np.flatnonzero(np.diff(steps, append=np.inf) > _TOLERANCE / 2)
            inside |= (side >= 0) & (side <= steps[jumps[0]])
        angle = float(wrap(peak + _robust_mean(offsets[inside], lengths[inside])))
        # The angle of a digit or a short word means little, unless longer text runs the same way.
        backing = np.bincount(degrees[~inside], lengths[~inside] > _SHORT, 360)
        inside |= (lengths <= _SHORT) & ((_NEARNESS @ backing)[degrees] == 0)
        yield Frame(angle, left[inside])
        left = left[~inside]


def level(boxes: Floats, frame: Frame, mirrored: bool) -> Floats:
    """A frame's (x, y, width, height) with turn and curl taken out. Mirrored, right-to-left reads from the left."""
    own = boxes[frame.members]
    x, y = project(own[:, :2], frame.angle)
    if len(own) > 3:
        y = _straighten(x, y, own, frame.angle)
    return np.stack([-x if mirrored else x, y, own[:, 2], own[:, 3]], 1)


def project(points: Floats, angle: float) -> tuple[Floats, Floats]:
    """How far along and how far down the points lie, for text at this angle."""
    along, down = axes(angle)
    return points @ along, points @ down


def median(values: Floats, weights: Floats | None = None) -> float:
    """NumPy's own takes no weights, and its first call spends 30 ms on imports."""
    order = np.argsort(values)
    running = np.cumsum(np.ones(len(values)) if weights is None else weights[order])
    # Just under a half, so that rounding cannot break a tie.
    return float(values[order[np.searchsorted(running, 0.4999 * running[-1])]])


def _lengths(boxes: Floats) -> Floats:
    return np.clip(boxes[:, 2] / boxes[:, 3], 1, 40)


def _robust_mean(offsets: Floats, lengths: Floats) -> float:
    """A box's angle is the surer the longer it is."""
    weights = lengths**2 / (1 + ((offsets - median(offsets, lengths)) * lengths / 30) ** 2)
    return float(weights @ offsets / weights.sum())


def _straighten(x: Floats, y: Floats, boxes: Floats, angle: float) -> Floats:
    """Heights at which the two ends of a row agree."""
    x = x - x.mean()
    size, lengths = median(boxes[:, 3]), _lengths(boxes)
    reach = max(float(np.abs(x).max()), size)
    slopes = -np.tan(np.radians(np.clip(wrap(boxes[:, 4] - angle), -25, 25)))

    # Curl and perspective: fit a smooth field of slopes, and follow it when it explains most of their spread.
    if len(x) >= 12:
        u, v = x / reach, (y - y.mean()) / max(np.ptp(y) / 2, size)
        terms = np.stack([np.ones_like(v), v, v * v, v**3, u, u * v], 1) * lengths[:, None]
        wanted = slopes * lengths
        fit = np.linalg.solve(terms.T @ terms + 10 * np.eye(6), terms.T @ wanted)
        if np.sum((wanted - terms @ fit) ** 2) < 0.5 * np.sum(wanted**2):
            y = y - x * (np.polyval(fit[3::-1], v) + u / 2 * (fit[4] + fit[5] * v))

    # Short boxes give the angle only roughly. Within that doubt, take the tilt at which rows are sharpest.
    doubt = min(0.05, 0.6 / float(np.linalg.norm(lengths)))
    if doubt * reach < 0.2 * size:
        return y
    tilts = np.linspace(-1, 1, 13)
    heights = y - doubt * tilts[:, None] * x
    steps = np.diff(np.sort(heights), axis=1) / (0.2 * size)
    return heights[np.argmax(np.exp(-(steps**2)).sum(1) - 2 * tilts**2)]
