"""The reader: pixels in, ordered blocks out."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np

from askew import layout, orientation
from askew.detect import tiles
from askew.detect.detector import Detector, distinct, pyramid
from askew.detect.found import Found
from askew.geometry import Pixels
from askew.languages import find
from askew.lines import LineReader, is_doubtful, jobs_of
from askew.looks import Looks
from askew.merge import Sighting, every, rotate_and_merge
from askew.packs import InstalledPacks
from askew.reading import Checkpoint, Reading
from askew.recognize.choosing import DOUBTFUL
from askew.recognize.lexicon import Lexicon
from askew.recognize.recognizer import Recognizer, steps_of
from askew.recognize.scripts import SCRIPTS
from askew.results import Block, Line, Order, Page
from askew_models.runtime import WEIGHTS

_THREADS = min(os.cpu_count() or 1, 6)
_FEW_STEPS = 1500
"""A picture with less text than this is read whole before anything is said, so it can be looked at again."""
_MANY_STEPS = 8000
"""So is one with less than this, if its opening lines are hard."""
_OPENING = 12
_HARD_SHARE = 0.1
_JOB_STEPS = 700
_PLANNED_SCORE = 0.45
"""A page is ordered before it is read, so a box that is probably not text would only disturb it."""
_PHOTOGRAPHIC = 0.3
"""The share of a picture that has detail, above which it is not a plain screen."""


class Reader:
    """Holds the networks, warm. Any number of threads may read with one."""

    def __init__(
        self, languages: Iterable[str] = (), packs: str | os.PathLike[str] | None = None, weights: Path = WEIGHTS
    ) -> None:
        """`languages` are codes, the main one first. `packs` is the folder of installed packs."""
        chosen = {code: find(code) for code in languages}
        if unknown := [code for code, language in chosen.items() if language is None]:
            raise ValueError(f"Askew does not know the language {unknown[0]}.")
        known = list(filter(None, chosen.values()))
        script = next((language.script for language in known if language.script in SCRIPTS), "Latn")
        self._workers = ThreadPoolExecutor(_THREADS, "askew-reader")
        self.detector, installed = Detector(weights, self._workers), InstalledPacks(packs, _THREADS)
        lexicon = Lexicon((WEIGHTS / "lexicon.bin").read_bytes(), known)
        self._lines = LineReader(Recognizer(weights, lexicon), lexicon, installed, script)
        self.looks = Looks(self.detector, self._lines, installed, self._workers)

    def stream(self, pixels: Pixels, thorough: bool = False, order: Order = "auto") -> Reading:
        """Start reading blue-green-red pixels. `thorough` also reads them turned to every angle."""
        if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype != np.uint8 or not pixels.size:
            raise ValueError("Pixels must be a height x width x 3 array of bytes. askew.read takes other pictures.")
        return Reading(partial(self._blocks, pixels, thorough, order), (pixels.shape[1], pixels.shape[0]))

    def read(self, pixels: Pixels, thorough: bool = False, order: Order = "auto") -> Page:
        return self.stream(pixels, thorough, order).page()

    def _blocks(self, pixels: Pixels, thorough: bool, order: Order, checkpoint: Checkpoint) -> Iterator[Block]:
        levels = pyramid(pixels := np.ascontiguousarray(pixels))
        detailed = tiles.detail(levels[:2][-1].pixels)
        found = distinct(self.detector.detect(levels, detailed))
        found = orientation.agree(pixels, found, self._lines.recognizer)
        checkpoint()
        steps = steps_of(found.boxes).sum()
        if not thorough and steps > _FEW_STEPS:
            planned = found[found.scores > _PLANNED_SCORE]
            groups = layout.plan(planned.boxes, order)
            with closing(self._ahead(pixels, planned[[n for group in groups for n in group.indices]])) as ahead:
                opening = list(islice(ahead, _OPENING))
                coming, lines = chain(opening, ahead), [each.line for each in opening if each]
                if not layout.is_right_to_left(lines) and (steps > _MANY_STEPS or not _is_hard(lines)):
                    for group in groups:
                        own = [each.line if each else None for each in islice(coming, len(group.indices))]
                        if block := layout.compose(group, own):
                            yield block
                    return
                seen = list(filter(None, coming))
        else:
            seen = self.looks.read(pixels, found)
        plain = cv2.countNonZero(detailed) < _PHOTOGRAPHIC * detailed.size
        if thorough or not (plain and seen) or len(seen) < len(found) or any(is_doubtful(each.line) for each in seen):
            checkpoint()
            seen = self.looks.closer(pixels, seen, not plain)
        if thorough:

            def look(turned: Pixels) -> list[Sighting]:
                checkpoint()
                return self.looks.once(turned)

            seen = rotate_and_merge(pixels, look, every()[1:], seen)
        seen = self.looks.agreed(pixels, seen)
        if thorough or not (plain and seen) or _is_hard([each.line for each in seen]):
            checkpoint()
            seen = self.looks.with_general(pixels, seen)
        yield from _composed(seen, order)

    def _ahead(self, pixels: Pixels, found: Found) -> Generator[Sighting | None, None, None]:
        """What each box holds, if it is text, recognised a little ahead of the listener."""
        parts = iter(jobs_of(found, _JOB_STEPS))
        jobs: deque[Future[list[Sighting | None]]] = deque()
        try:
            while True:
                jobs += (
                    self._workers.submit(self._job, pixels, part) for part in islice(parts, 2 * _THREADS - len(jobs))
                )
                if not jobs:
                    return
                yield from jobs.popleft().result()
        finally:
            for job in jobs:
                job.cancel()

    def _job(self, pixels: Pixels, found: Found) -> list[Sighting | None]:
        seen = self._lines.read(pixels, found)
        if _is_hard([each.line for each in seen]):
            seen = [self._lines.review(pixels, each) if is_doubtful(each.line) else each for each in seen]
        return [each if self._lines.believes(each) else None for each in seen]


def _is_hard(lines: Sequence[Line]) -> bool:
    """Whether more words are in doubt than on a clean screen."""
    doubts = [word.confidence < DOUBTFUL for line in lines for word in line.words]
    return sum(doubts) > _HARD_SHARE * len(doubts)


def _composed(seen: Sequence[Sighting], order: Order) -> Iterator[Block]:
    lines = [each.line for each in seen]
    for group in layout.plan(np.array([each.box for each in seen]), order, layout.is_right_to_left(lines)):
        if block := layout.compose(group, [lines[n] for n in group.indices]):
            yield block
