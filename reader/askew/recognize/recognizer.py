"""Run the recognizer over lines."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, Pixels
from askew.recognize import crops, ctc, scripts
from askew.recognize.alphabet import CLASS_OF, CLASSES, SCRIPT_MARKS, UPSIDE_DOWN
from askew.recognize.choosing import choose
from askew.recognize.lexicon import Lexicon
from askew.recognize.words import Placed, make_line
from askew.results import Line
from askew_models.runtime import open_session

_FIRST_MARK = CLASS_OF[UPSIDE_DOWN]
_SHAPES = np.array([*CLASSES[:_FIRST_MARK], *" " * (len(CLASSES) - _FIRST_MARK)])
_SURE = 0.96
_STRIP_STEPS = 1000
_WORD = re.compile(r"\S+")


class Attempt(NamedTuple):
    line: Line | None
    evidence: float
    """About how many characters are right, less those that are wrong. Attempts at one place compare by it."""
    upside_down: float
    """The share of the crop that looked so."""


def evidence_of(line: Line | None) -> float:
    return (len(line.text) - line.text.count(" ")) * (line.confidence - 0.8) * 5 if line else 0.0


def steps_of(boxes: Floats) -> Floats:
    """About how many steps each box takes to read."""
    return (boxes[:, 2] / boxes[:, 3] + 1.2) * crops.HEIGHT * crops.STRETCH / crops.HEADROOM / crops.STRIDE


class Recognizer:
    def __init__(self, network: Path, lexicon: Lexicon) -> None:
        self._session, self._lexicon = open_session(network), lexicon

    def read(
        self, pixels: Pixels, boxes: Floats, bends: Floats, script: str = "Latn", stretch: float = 1.0
    ) -> list[Attempt]:
        """`script` is the one that words of look-alike letters are in, if their line does not say."""
        batch = np.cumsum(steps_of(boxes)) // _STRIP_STEPS
        parts = np.split(np.arange(len(boxes)), np.flatnonzero(np.diff(batch)) + 1) if len(boxes) else []
        return [
            attempt for part in parts for attempt in self._read_strip(pixels, boxes[part], bends[part], script, stretch)
        ]

    def _read_strip(
        self, pixels: Pixels, boxes: Floats, bends: Floats, script: str, stretch: float
    ) -> Iterator[Attempt]:
        areas = crops.with_room(boxes)
        cut = [
            crops.cut_line(pixels, area, bend, crops.STRETCH * stretch)
            for area, bend in zip(areas, bends.tolist(), strict=True)
        ]
        strip, starts = crops.lay_strip(cut)
        chances = self._session.run(None, {"pixels": strip[None]})[0][0]
        ends = [start + crop.shape[1] // crops.STRIDE for start, crop in zip(starts, cut, strict=True)]
        gaps = (np.array([0, *ends])[:, None] + np.arange(crops.GAP // crops.STRIDE)).ravel()
        chances[gaps], chances[gaps, 0] = 0, 1
        path = ctc.best_path(chances)
        text, bounds = (
            "".join(_SHAPES[path.classes].tolist()),
            np.searchsorted(path.firsts, [*starts, len(chances)]).tolist(),
        )
        firsts, lasts, risk = path.firsts.tolist(), path.lasts.tolist(), path.risk.tolist()
        marks = np.add.reduceat(chances[:, _FIRST_MARK:], starts)
        for n, (box, start, end) in enumerate(zip(boxes, starts, ends, strict=True)):
            size, middle = float(areas[n, 2]) / (end - start), (start + end) / 2
            words = []
            for match in _WORD.finditer(text, bounds[n], bounds[n + 1]):
                a, b = match.span()
                low, high = lasts[a - 1] + 1 if a > bounds[n] else start, firsts[b] if b < bounds[n + 1] else end
                reach = max(1.2, (lasts[b - 1] - firsts[a]) / max(1, b - a - 1) / 2)
                left, right = max(low - 0.5, firsts[a] + 0.5 - reach), min(high + 0.5, lasts[b - 1] + 0.5 + reach)
                word = Placed(
                    match[0], math.exp(risk[low] - risk[high]), (), (left - middle) * size, (right - middle) * size
                )
                words += self._weighed(word, chances[low:high]) if word.confidence < _SURE else [word]
            yield self._attempt(words, marks[n], end - start, box, float(bends[n]), script)

    def _weighed(self, word: Placed, chances: Floats) -> Iterator[Placed]:
        """A word after a search of its readings, which may part it or drop it."""
        readings: dict[str, float] = {}
        for classes, chance in ctc.readings(chances):
            shapes = " ".join("".join([CLASSES[number] for number in classes if number < _FIRST_MARK]).split())
            readings[shapes] = readings.get(shapes, 0) + chance
        text, confidence, doubts = choose(list(readings.items()), self._lexicon)
        for part in _WORD.finditer(text):
            a, b = part.span()
            own = tuple(replace(doubt, index=doubt.index - a) for doubt in doubts if a <= doubt.index < b)
            start, end = (word.start + (word.end - word.start) * at / len(text) for at in (a, b))
            yield Placed(part[0], confidence, own, start, end)

    def _attempt(
        self, words: list[Placed], marks: Floats, steps: int, box: Floats, bend: float, script: str
    ) -> Attempt:
        upside_down, *unread = marks.tolist()
        marked = sum(unread)
        if marked < 3 or max(unread) < 0.5 * marked:
            name = None
        else:
            name = list(SCRIPT_MARKS)[unread.index(max(unread))]
            # What is read beside another script is often a misread piece of it.
            words = [word for word in words if word.confidence > 0.9]
        if not words and not name:
            return Attempt(None, 0.0, upside_down / steps)
        shapes = [word.text for word in words]
        if words and (texts := scripts.restore(shapes, script, self._lexicon.knows)) != shapes:
            words = [word._replace(text=text) for word, text in zip(words, texts, strict=True)]
        line = make_line(words, box, bend, name)
        if not words:
            line = replace(line, confidence=min(1.0, max(unread) / max(1, steps - 4)))
        return Attempt(line, evidence_of(line) * bool(words) + (max(unread) / 3 if name else 0), upside_down / steps)
