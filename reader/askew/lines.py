"""From found boxes to lines, with more effort for the doubtful ones."""

from collections import Counter
from dataclasses import replace

import numpy as np

from askew.detect.found import Found, join
from askew.geometry import Pixels
from askew.languages import main_script
from askew.merge import Sighting
from askew.packs import InstalledPacks
from askew.recognize.recognizer import Attempt, Glance, Recognizer, evidence_of
from askew.results import Line

_SURE_WORD = 0.7
_WORTH_CARE = 0.9
_MAYBE_INVERTED = 0.9
_UPRIGHT_BIAS = 0.04
_CAREFUL = (Glance("recognizer"), Glance("recognizer", 1.14, 0.02), Glance("recognizer", 0.88, -0.02))


def is_doubtful(line: Line | None) -> bool:
    return line is None or any(word.confidence < _SURE_WORD for word in line.words)


def is_text(line: Line, score: float) -> bool:
    """Whether to believe a line. The fewer its characters, the surer both networks must be."""
    if line.unread_script:
        return score > 0.6 and line.confidence > 0.6
    letters = sum(map(str.isalnum, line.text))
    needed = 0.8 if letters <= 1 else 0.66 if letters == 2 else 0.52 if letters == 3 else 0.45
    return (score + line.confidence**3) / 2 > needed and line.confidence > 0.6


class LineReader:
    def __init__(self, recognizer: Recognizer, packs: InstalledPacks, script: str) -> None:
        self.recognizer, self._packs, self._script = recognizer, packs, script

    def read(self, pixels: Pixels, found: Found) -> list[Sighting | None]:
        """What each box holds, or None where it is not text."""
        attempts = self.recognizer.read(pixels, found.boxes, found.bends, self._script)
        script = self._usual_script(attempts)
        if script != self._script:
            attempts = self._reread_short(pixels, found, attempts, script)
        found = self._try_again(pixels, found, attempts, script)
        sightings: list[Sighting | None] = []
        for n, attempt in enumerate(attempts):
            score, line = float(found.scores[n]), self._with_packs(pixels, found, n, attempt)
            sightings.append(
                Sighting(line, found.boxes[n], float(found.bends[n]), score) if line and is_text(line, score) else None
            )
        return sightings

    def _usual_script(self, attempts: list[Attempt]) -> str:
        texts = [attempt.line.text for attempt in attempts if attempt.line and len(attempt.line.text) > 5]
        scripts = Counter("Latn" if text.isascii() else main_script(text) for text in texts)
        return next((script for script in ("Cyrl", "Grek") if scripts[script] > len(texts) / 2), self._script)

    def _reread_short(self, pixels: Pixels, found: Found, attempts: list[Attempt], script: str) -> list[Attempt]:
        """A short line may be all look-alikes, and then takes the script of the lines around it."""
        short = [
            n for n, each in enumerate(attempts) if each.line and len(each.line.text) < 12 and each.line.text.isascii()
        ]
        again = dict(
            zip(short, self.recognizer.read(pixels, found.boxes[short], found.bends[short], script), strict=True)
        )
        return [again.get(n, attempt) for n, attempt in enumerate(attempts)]

    def _try_again(self, pixels: Pixels, found: Found, attempts: list[Attempt], script: str) -> Found:
        """Put better attempts in place of doubtful ones, and give the boxes that they were read in."""
        found = join([found])

        inverted = [
            n for n, each in enumerate(attempts) if each.upside_down > 0.1 or _confidence(each) < _MAYBE_INVERTED
        ]
        other = found[inverted].flipped()
        for n, attempt, box, bend in zip(
            inverted,
            self.recognizer.read(pixels, other.boxes, other.bends, script),
            other.boxes,
            other.bends,
            strict=True,
        ):
            if attempt.line and _merit(attempt) - _UPRIGHT_BIAS > _merit(attempts[n]):
                attempts[n], found.boxes[n], found.bends[n] = attempt, box, bend
        doubtful = [
            n
            for n, each in enumerate(attempts)
            if each.line and any(word.confidence < _WORTH_CARE for word in each.line.words)
        ]
        for n, attempt in zip(
            doubtful,
            self.recognizer.read(pixels, found.boxes[doubtful], found.bends[doubtful], script, _CAREFUL),
            strict=True,
        ):
            attempts[n] = attempt
        return found

    def _with_packs(self, pixels: Pixels, found: Found, n: int, attempt: Attempt) -> Line | None:
        line, box, bend = attempt.line, found.boxes[n : n + 1], found.bends[n : n + 1]
        if line and line.unread_script:
            pack = self._packs.recognizer(line.unread_script)
            return pack.read(pixels, box, bend)[0] if pack else line
        if line and line.confidence < 0.97 and is_doubtful(line) and (general := self._packs.general()):
            other = (
                general.read(pixels, box, bend)[0] if general.can_write(line.text) or line.confidence < 0.9 else None
            )
            if other and evidence_of(other) > evidence_of(line):
                return other
        return line


def _confidence(attempt: Attempt) -> float:
    return attempt.line.confidence if attempt.line else 0.0


def _merit(attempt: Attempt) -> float:
    """Confidence, with a little for each character: dropping hard letters must not pay."""
    length = len(attempt.line.text) if attempt.line else 0
    return _confidence(attempt) + 0.12 * float(np.log(max(1, length))) - attempt.upside_down
