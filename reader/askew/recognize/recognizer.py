"""Run the recognizer over lines."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, Ints, Pixels, axes
from askew.recognize import crops, ctc, scripts, traits
from askew.recognize.alphabet import CLASS_OF, CLASSES, SCRIPT_MARKS, UPSIDE_DOWN
from askew.recognize.choosing import choose
from askew.recognize.lexicon import Lexicon
from askew.recognize.words import Placed, make_line
from askew.results import Line
from askew_models.runtime import open_session

_FIRST_MARK = CLASS_OF[UPSIDE_DOWN]
_SHAPES = np.array([*CLASSES[:_FIRST_MARK], *" " * (len(CLASSES) - _FIRST_MARK)])
_SURE = 0.93
_SURE_OF_ODD = 0.99
"""What is no word of a chosen language is searched unless the network is this sure."""
_SPACE_RISK = 0.25
_MAYBE_SPACE = "\0"
_HOPELESS = 0.35
"""After a quick glance, a word below this is not worth a search: its line will be read again."""
_QUICK_BEAM = 4
_STRIP_STEPS = 1800
_WORD = re.compile(r"\S+")


class Attempt(NamedTuple):
    line: Line
    """Empty, and of no confidence, if nothing was read."""
    evidence: float
    """About how many characters are right, less those that are wrong. Attempts at one place compare by it."""
    upside_down: float
    """The share of the crop that looked so."""


def steps_of(boxes: Floats) -> Floats:
    """About how many steps each box takes to read."""
    return (boxes[:, 2] / boxes[:, 3] + 1.2) * crops.HEIGHT * crops.STRETCH / crops.HEADROOM / crops.STRIDE


def runs_of(boxes: Floats, steps: int) -> list[Ints]:
    """The numbers of consecutive boxes, in runs that each take about so many steps to read."""
    cuts = np.flatnonzero(np.diff(np.cumsum(steps_of(boxes)) // steps)) + 1
    return np.split(np.arange(len(boxes)), cuts) if len(boxes) else []


class Glance(NamedTuple):
    """One way to read a box."""

    network: str
    growth: float = 1.0
    """Of the box's height."""
    drop: float = 0.0
    """In heights."""
    stretch: float = 1.0
    """Of the crop's width. Narrow letters side by side need more steps."""


class _View(NamedTuple):
    """A strip of lines, as one glance read it."""

    chances: Floats
    starts: list[int]
    ends: list[int]

    def steps_for(self, other: "_View") -> Ints:
        """Which of its steps begins where each of the other's does, and then the last one's end."""
        theirs, own = ([0, *sorted(view.starts + view.ends), len(view.chances)] for view in (other, self))
        return np.interp(np.arange(len(other.chances) + 1), theirs, own).round().astype(int)


_QUICK = (Glance("recognizer"),)


class Recognizer:
    def __init__(self, weights: Path, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._session = cache(lambda network: open_session(weights / f"{network}.onnx"))
        self._session("recognizer")

    def read(
        self, pixels: Pixels, boxes: Floats, bends: Floats, script: str = "Latn", *glances: Glance
    ) -> list[Attempt]:
        """The glances' readings are averaged. `script` is that of look-alike letters whose line does not say."""
        return [
            each
            for part in runs_of(boxes, _STRIP_STEPS)
            for each in self._read_strip(pixels, boxes[part], bends[part], script, glances or _QUICK)
        ]

    def _glance(self, pixels: Pixels, areas: Floats, bends: Floats, glance: Glance) -> _View:
        areas = areas.copy()
        areas[:, :2] += axes(areas[:, 4])[1] * areas[:, 3:4] * glance.drop
        cut = [
            crops.cut_line(pixels, area, bend, crops.STRETCH * glance.stretch, glance.growth)
            for area, bend in zip(areas, bends.tolist(), strict=True)
        ]
        strip, starts = crops.lay_strip(cut)
        ends = [start + crop.shape[1] // crops.STRIDE for start, crop in zip(starts, cut, strict=True)]
        return _View(self._session(glance.network).run(None, {"pixels": strip[None]})[0][0], starts, ends)

    def _read_strip(
        self, pixels: Pixels, boxes: Floats, bends: Floats, script: str, glances: Sequence[Glance]
    ) -> Iterator[Attempt]:
        areas = crops.with_room(boxes)
        first, *rest = (self._glance(pixels, areas, bends, glance) for glance in glances)
        (chances, starts, ends), others = first, [(view.chances, view.steps_for(first)) for view in rest]
        if others:
            chances = sum((own.take(steps[:-1], 0, mode="clip") for own, steps in others), chances) / len(glances)
        gaps = (np.array([0, *ends])[:, None] + np.arange(crops.GAP // crops.STRIDE)).ravel()
        chances[gaps], chances[gaps, 0] = 0, 1
        path = ctc.best_path(chances)
        text, bounds = _spelled(path), np.searchsorted(path.firsts, [*starts, len(chances)]).tolist()
        firsts, lasts, risk = path.firsts.tolist(), path.lasts.tolist(), path.risk.tolist()
        hopeless, beam = (_HOPELESS, _QUICK_BEAM) if glances is _QUICK else (0, ctc.BEAM)
        marks = np.add.reduceat(chances[:, _FIRST_MARK:], starts)
        for n, (box, start, end) in enumerate(zip(boxes, starts, ends, strict=True)):
            size, middle = float(areas[n, 2]) / (end - start), (start + end) / 2
            words: list[Placed] = []
            matches = list(_WORD.finditer(text, bounds[n], bounds[n + 1]))
            for match, following in zip_longest(matches, matches[1:]):
                a, b = match.span()
                low, high = lasts[a - 1] + 1 if a > bounds[n] else start, firsts[b] if b < bounds[n + 1] else end
                reach = max(1.2, (lasts[b - 1] - firsts[a]) / max(1, b - a - 1) / 2)
                left, right = max(low - 0.5, firsts[a] + 0.5 - reach), min(high + 0.5, lasts[b - 1] + 0.5 + reach)
                word = Placed(
                    match[0], math.exp(risk[low] - risk[high]), (), (left - middle) * size, (right - middle) * size
                )
                if self._is_worth_search(word, hopeless):
                    beside = words[-1].text if words else "", following[0] if following else ""
                    # With the spaces on either side, as a glance may put a letter a step earlier or later.
                    low, high = low - (a > bounds[n]), high + (b < bounds[n + 1])
                    views = [first.chances[low:high], *(own[steps[low] : steps[high]] for own, steps in others)]
                    words += self._weighed(word, views, beam, *beside)
                else:
                    words.append(word)
            yield self._attempt(words, marks[n], end - start, box, float(bends[n]), script)

    def _is_worth_search(self, word: Placed, hopeless: float) -> bool:
        if _MAYBE_SPACE in word.text or hopeless <= word.confidence < _SURE:
            return True
        if not hopeless <= word.confidence < _SURE_OF_ODD:
            return False
        return self._lexicon.has_pairs or not traits.is_ordinary(word.text, self._lexicon)

    def _weighed(self, word: Placed, views: list[Floats], beam: int, before: str, after: str) -> Iterator[Placed]:
        """A word after a search of its readings, which may part it or drop it.

        Each glance is searched alone. In their mean, a letter that they put on different steps would seem half absent.
        """
        readings: dict[str, float] = {}
        for classes, chance in chain.from_iterable(ctc.readings(view, beam) for view in views):
            shapes = " ".join("".join([CLASSES[number] for number in classes if number < _FIRST_MARK]).split())
            readings[shapes] = readings.get(shapes, 0) + chance / len(views)
        text, confidence, doubts = choose(list(readings.items()), self._lexicon, before, after)
        for part in _WORD.finditer(text):
            a, b = part.span()
            own = tuple(replace(doubt, index=doubt.index - a) for doubt in doubts if a <= doubt.index < b)
            start, end = (word.start + (word.end - word.start) * at / len(text) for at in (a, b))
            yield Placed(part[0], confidence, own, start, end)

    def _attempt(
        self, words: list[Placed], marks: Floats, steps: int, box: Floats, bend: float, script: str
    ) -> Attempt:
        upside_down, *unread = marks.tolist()
        name, marked = _unread_script(dict(zip(SCRIPT_MARKS, unread, strict=True)))
        if name:
            # A short or doubtful word beside another script is usually a misread piece of it.
            words = [word for word in words if word.confidence > 0.9 and (len(word.text) > 2 or word.text.isdigit())]
        shapes = [word.text for word in words]
        texts = list(map(self._lexicon.in_own_letters, scripts.restore(shapes, script, self._lexicon)))
        if words and texts != shapes:
            words = [word._replace(text=text) for word, text in zip(words, texts, strict=True)]
        line = make_line(words, box, bend, name)
        if name and not words:
            line = replace(line, confidence=min(1.0, 2 * marked / max(1, steps - 4)))
        evidence = sum(map(len, shapes)) * (line.confidence - 0.8) * 5 + marked / 3
        return Attempt(line, evidence, upside_down / steps)


def _spelled(path: ctc.Path) -> str:
    """A doubtful space holds its neighbours together, so that they are searched as one."""
    shapes = _SHAPES[path.classes].tolist()
    risky = (path.classes == CLASS_OF[" "]) & (path.risk[path.lasts + 1] - path.risk[path.firsts] > _SPACE_RISK)
    for n in np.flatnonzero(risky).tolist():
        shapes[n] = _MAYBE_SPACE
    return "".join(shapes)


def _unread_script(steps: dict[str, float]) -> tuple[str | None, float]:
    """The script that enough steps were marked as, and how many."""
    # Japanese is partly written in Chinese characters.
    shared = steps.pop("Hani") + (kana := steps.pop("Jpan"))
    steps["Jpan" if kana > 0.4 * shared else "Hani"] = shared
    name = max(steps, key=steps.__getitem__)
    return (name, steps[name]) if steps[name] > max(3, sum(steps.values()) / 2) else (None, 0.0)
