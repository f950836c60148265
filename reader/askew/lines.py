"""From found boxes to lines, with more effort for the doubtful ones."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from askew.detect.found import Found
from askew.geometry import Pixels
from askew.languages import main_script
from askew.merge import Sighting
from askew.packs import InstalledPacks
from askew.recognize.lexicon import Lexicon
from askew.recognize.recognizer import Attempt, Glance, Recognizer, runs_of
from askew.recognize.words import merit_of
from askew.results import Line
from askew.second_opinion import SecondOpinion

_DOUBTFUL_WORD = 0.7
_WORTH_CARE = 0.9
_SURE_WORD = 0.97
_MILD, _LONG = 0.96, 20
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[A-Za-z\d-]{5,}\W?")
_MAYBE_INVERTED = 0.9
_UPRIGHT_BIAS = 0.04
_CAREFUL = (Glance("careful", stretch=1.15), Glance("careful", 0.92, -0.02, 1.3), Glance("recognizer", 1.1, 0.02, 0.95))
"""Unlike glances make unlike mistakes."""
_NEEDED = (0.8, 0.79, 0.68, 0.58, 0.44)
"""The belief that a line needs, by its number of letters and digits."""
_DIGIT_BELIEF = 0.12
"""Few shapes pass for digits, apart from rings and poles."""
_LEAST_CONFIDENCE = 0.68


def _least(line: Line) -> float:
    return min([word.confidence for word in line.words] or [line.confidence])


def is_doubtful(line: Line) -> bool:
    return _least(line) < _DOUBTFUL_WORD


def is_sure(line: Line) -> bool:
    return _least(line) > _SURE_WORD


def _is_worth_care(line: Line) -> bool:
    """A code has no spelling to vouch for it, so the quick network's word is not taken however sure it is."""
    return bool(line.words) and (_least(line) < _WORTH_CARE or any(_CODE.fullmatch(word.text) for word in line.words))


def jobs_of(found: Found, steps: int) -> list[Found]:
    return [found[run] for run in runs_of(found.boxes, steps)]


class LineReader:
    def __init__(self, recognizer: Recognizer, lexicon: Lexicon, packs: InstalledPacks, script: str) -> None:
        self.recognizer, self._lexicon, self._packs, self._script = recognizer, lexicon, packs, script

    def read(self, pixels: Pixels, found: Found) -> list[Sighting]:
        """What each box seems to hold. Ask `believes` whether it is text."""
        attempts = self._attempts(pixels, found, list(range(len(found))), self._script)
        if (script := self._usual_script(attempts)) != self._script:
            # A short line may be all look-alikes, and then takes the script of the lines around it.
            short = [n for n, each in attempts.items() if 0 < len(each.line.text) < 12 and each.line.text.isascii()]
            attempts |= self._attempts(pixels, found, short, script)
        found = self._righted(pixels, found, attempts, script)
        doubtful = [n for n, each in attempts.items() if _is_worth_care(each.line)]
        # Further glances pay only where the doubt is deep, or the line short.
        mild = [n for n in doubtful if attempts[n].line.confidence > _MILD and len(attempts[n].line.text) > _LONG]
        attempts |= self._attempts(pixels, found, mild, script, _CAREFUL[0])
        attempts |= self._attempts(pixels, found, [n for n in doubtful if n not in mild], script, *_CAREFUL)
        places = zip(attempts.values(), found.boxes, found.bends.tolist(), found.scores.tolist(), strict=True)
        return [self._in_its_script(pixels, Sighting(attempt.line, *place)) for attempt, *place in places]

    def believes(self, seen: Sighting) -> bool:
        """Whether a line is text. The fewer its characters, the surer both networks must be."""
        line = seen.line
        if line.unread_script:
            # An icon can pass for one or two signs of another script.
            is_short = seen.box[2] < 2.5 * seen.box[3] and not line.words
            return min(seen.score, line.confidence) > (0.8 if is_short else 0.6)
        letters = sum(map(str.isalnum, line.text))
        belief = (seen.score + line.confidence**3) / 2
        if line.text.isdigit() and is_sure(line) and line.text.strip("01"):
            belief += _DIGIT_BELIEF
        return belief > _NEEDED[min(letters, 4)] and line.confidence > _LEAST_CONFIDENCE

    def review(self, pixels: Pixels, seen: Sighting) -> Sighting:
        """A line after the general pack's opinion, if that is installed and the line is not sure."""
        if seen.by_pack or is_sure(seen.line) or (general := self._packs.general()) is None:
            return seen
        return replace(SecondOpinion(general, self._lexicon).review(pixels, seen), by_pack=True)

    def _attempts(
        self, pixels: Pixels, found: Found, chosen: list[int], script: str, *glances: Glance
    ) -> dict[int, Attempt]:
        attempts = self.recognizer.read(pixels, found.boxes[chosen], found.bends[chosen], script, *glances)
        return dict(zip(chosen, attempts, strict=True))

    def _usual_script(self, attempts: dict[int, Attempt]) -> str:
        texts = [attempt.line.text for attempt in attempts.values() if len(attempt.line.text) > 5]
        scripts = Counter("Latn" if text.isascii() else main_script(text) for text in texts)
        return next((script for script in ("Cyrl", "Grek") if scripts[script] > len(texts) / 2), self._script)

    def _righted(self, pixels: Pixels, found: Found, attempts: dict[int, Attempt], script: str) -> Found:
        """Turn over the boxes that read better so, and replace their attempts."""
        suspects = [
            n for n, each in attempts.items() if each.upside_down > 0.1 or each.line.confidence < _MAYBE_INVERTED
        ]
        if not suspects:
            return found
        inverted = np.zeros(len(found), bool)
        for n, attempt in self._attempts(pixels, found.flipped(), suspects, script).items():
            if attempt.line.confidence and _merit(attempt) - _UPRIGHT_BIAS > _merit(attempts[n]):
                attempts[n], inverted[n] = attempt, True
        return found.flipped(inverted)

    def _in_its_script(self, pixels: Pixels, seen: Sighting) -> Sighting:
        if not seen.line.unread_script or (pack := self._packs.recognizer(seen.line.unread_script)) is None:
            return seen
        return replace(seen, line=pack.read_line(pixels, seen.box, seen.bend), by_pack=True)


def _merit(attempt: Attempt) -> float:
    return merit_of(attempt.line) - attempt.upside_down
