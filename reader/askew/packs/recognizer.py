"""Reading lines with a pack's CTC recognizer."""

import math
import unicodedata
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, Pixels, wrap
from askew.languages import main_script
from askew.packs.bidi import logical_order
from askew.packs.vertical import stand_up
from askew.recognize.crops import cut
from askew.recognize.ctc import best_path
from askew.recognize.words import Placed, make_line
from askew.results import Doubt, Line
from askew_models.packs.networks import LINE_HEIGHT, load_recognizer

_STRIDE = 8
_HEADROOM = 1.2
_END_ROOM = 0.3
_MOST_STEPS = 1200
"""About 600 letters. A longer line is squeezed, as the network's memory grows with the square of its length."""
_COLUMN_ANGLE, _COLUMN_TILT = -90, 30
_SET_IN_COLUMNS = ("Hani", "Jpan", "Hang")
_WORTH_A_DOUBT = 0.15
_SPACE_ODDS = 4.0
"""The space, which is the last class, often loses narrowly to the blank."""


class _Character(NamedTuple):
    text: str
    confidence: float
    place: float
    """Its middle, from -0.5 at the crop's start to 0.5 at its end."""
    alternative: str | None


class PackRecognizer:
    def __init__(self, folder: Path) -> None:
        self._graph, classes = load_recognizer(folder, 1)
        self._classes = [_plain(text) for text in classes]
        self._known = frozenset(self._classes)

    def can_write(self, text: str) -> bool:
        """False if `text` has a character that this network could only get wrong."""
        return self._known.issuperset(text)

    def read_line(self, pixels: Pixels, box: Floats, bend: float = 0.0) -> Line:
        """The line in a box of the detector's, with no room added. It is empty if there is none.

        Arabic comes out in logical order. A column of Chinese or Japanese is a box at -90 degrees.
        """
        area = np.array([box[0], box[1], box[2] + 2 * _END_ROOM * box[3], box[3] * _HEADROOM, box[4]], float)
        steps = int(np.clip(round(area[2] / area[3] * LINE_HEIGHT / _STRIDE), 3, _MOST_STEPS))
        # One line a run: on a CPU, padding lines to a common width costs more than batching gains.
        crop = cut(pixels, area, steps * _STRIDE, LINE_HEIGHT, bend)
        characters = self._decode(crop)
        if abs(wrap(box[4] - _COLUMN_ANGLE)) < _COLUMN_TILT and main_script(_text(characters)) in _SET_IN_COLUMNS:
            # It may also be an ordinary line that lies on its side, which then reads better as it is.
            characters = max(characters, self._decode(stand_up(crop)), key=_evidence)
        return _line(characters, box, area[2], bend)

    def _decode(self, crop: Pixels) -> list[_Character]:
        """From left to right."""
        batch = np.ascontiguousarray(crop.transpose(2, 0, 1)[None], np.float32) / 127.5 - 1
        chances = self._graph(batch)[0]
        chances[:, -1] = np.minimum(_SPACE_ODDS * chances[:, -1], 1)
        path, characters = best_path(chances), []
        for number, first, last in zip(path.classes, path.firsts, path.lasts, strict=True):
            peak = chances[first + chances[first : last + 1, number].argmax()]
            confidence, alternative = float(peak[number]), None
            if confidence < 1 - _WORTH_A_DOUBT:
                peak[number] = 0
                alternative = self._classes[peak.argmax()].strip()
            place = float(first + last + 1) / 2 / len(chances) - 0.5
            characters.append(_Character(self._classes[number], confidence, place, alternative))
        return characters


def _plain(text: str) -> str:
    """Arabic's presentation forms as the letters that they stand for, which voices and searches know."""
    return unicodedata.normalize("NFKC", text) if "\ufb50" <= text < "\uff00" else text


def _text(characters: list[_Character]) -> str:
    return "".join(character.text for character in characters)


def _evidence(characters: list[_Character]) -> float:
    return sum(character.confidence - 0.5 for character in characters if not character.text.isspace())


def _line(seen: list[_Character], box: Floats, crop_width: float, bend: float) -> Line:
    middles = np.array([character.place for character in seen]) * crop_width
    edges = [-box[2] / 2, *(middles[1:] + middles[:-1]) / 2, box[2] / 2]
    words = []
    for is_gap, run in groupby(logical_order([one.text for one in seen]), lambda pair: pair[1].isspace()):
        if not is_gap:
            indices, texts = zip(*run, strict=True)
            doubts = tuple(
                Doubt(len("".join(texts[:place])), alternative)
                for place, index in enumerate(indices)
                if (alternative := seen[index].alternative) is not None
            )
            confidence = math.prod(seen[index].confidence for index in indices)
            words.append(Placed("".join(texts), confidence, doubts, edges[min(indices)], edges[max(indices) + 1]))
    return make_line(words, box, bend)
