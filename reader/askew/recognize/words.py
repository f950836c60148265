"""Place recognised words along their box."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, along_arc
from askew.results import Doubt, Line, Quad, Word, as_quad

_SIDES = np.array([-0.5, -0.5, 0.5, 0.5])


class Placed(NamedTuple):
    text: str
    confidence: float
    doubts: tuple[Doubt, ...]
    start: float
    end: float
    """In pixels along the box, from its centre."""


def make_line(words: Sequence[Placed], box: Floats, bend: float, unread_script: str | None = None) -> Line:
    """Words are in reading order."""
    half = box[2] / 2
    x = np.array([(-half, half, half, -half), *((word.start, word.end, word.end, word.start) for word in words)])
    whole, *quads = map(as_quad, along_arc(box, bend, x.clip(-half, half), _SIDES * box[3]).tolist())
    placed = [Word(word.text, word.confidence, quad, word.doubts) for word, quad in zip(words, quads, strict=True)]
    return line_of(placed, whole, unread_script)


def line_of(words: Sequence[Word], quad: Quad, unread_script: str | None = None) -> Line:
    """A line's confidence is the mean of its characters'."""
    sure = sum([len(word.text) * word.confidence ** (1 / len(word.text)) for word in words])
    confidence = sure / max(1, sum([len(word.text) for word in words]))
    return Line(" ".join([word.text for word in words]), confidence, quad, tuple(words), unread_script)


def merit_of(line: Line) -> float:
    """Confidence, with a little for each character: dropping hard letters must not pay."""
    return line.confidence + 0.12 * math.log(max(1, len(line.text)))
