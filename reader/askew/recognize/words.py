"""Place recognised words along their box."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, along_arc
from askew.results import Doubt, Line, Word

_SIDES = np.array([-0.5, -0.5, 0.5, 0.5])


class Placed(NamedTuple):
    text: str
    confidence: float
    doubts: tuple[Doubt, ...]
    start: float
    end: float
    """In pixels along the box, from its centre."""


def make_line(words: Sequence[Placed], box: Floats, bend: float, unread_script: str | None = None) -> Line:
    """Words are in reading order. The line's confidence is the mean of its characters'."""
    half = box[2] / 2
    x = np.array([(-half, half, half, -half), *((word.start, word.end, word.end, word.start) for word in words)])
    whole, *quads = along_arc(box, bend, x.clip(-half, half), _SIDES * box[3]).tolist()
    sure = sum(len(word.text) * word.confidence ** (1 / len(word.text)) for word in words)
    return Line(
        " ".join([word.text for word in words]),
        sure / max(1, sum(len(word.text) for word in words)),
        tuple(map(tuple, whole)),  # type: ignore[arg-type]
        tuple(
            [
                Word(word.text, word.confidence, tuple(map(tuple, quad)), word.doubts)
                for word, quad in zip(words, quads, strict=True)
            ]
        ),  # type: ignore[arg-type]
        unread_script,
    )
