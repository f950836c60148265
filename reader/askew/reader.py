"""The reader: pixels in, ordered blocks out."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np

from askew import clarity, layout, orientation
from askew.detect import tiles
from askew.detect.detector import Detector, distinct, pyramid
from askew.detect.found import Found
from askew.geometry import Pixels
from askew.languages import find
from askew.lines import LineReader, is_doubtful, jobs_of
from askew.looks import Looks
from askew.merge import Sighting, every, rotate_and_merge
from askew.packs import InstalledPacks
from askew.reading import Blocks, Checkpoint, Reading
from askew.recognize.choosing import DOUBTFUL
from askew.recognize.lexicon import Lexicon
from askew.recognize.recognizer import Recognizer, steps_of
from askew.recognize.scripts import SCRIPTS
from askew.results import Block, Order, Page
from askew_models.runtime import WEIGHTS

_THREADS = min(os.cpu_count() or 1, 6)
_FEW_STEPS = 1500
"""A picture with less text than this is read whole before anything is said, so it can be looked at again."""
_MANY_STEPS = 8000
"""So is one with less than this, if its opening lines are hard or its lines are short."""
_SCATTERED_STEPS = 60
"""Lines are this short in forms and receipts, whose order a stray box or a missed word upsets most."""
_OPENING = 12
_HARD_SHARE = 0.1
_JOB_STEPS = 1200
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
        self._lexicon = lexicon = Lexicon((WEIGHTS / "lexicon.bin").read_bytes(), known)
        self._lines = LineReader(Recognizer(weights, lexicon), lexicon, installed, script)
        self.looks = Looks(self.detector, self._lines, installed, self._workers)

    def stream(self, pixels: Pixels, thorough: bool = False, order: Order = "auto") -> Reading:
        """Start reading blue-green-red pixels. `thorough` also reads them turned to every angle."""
        if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype != np.uint8 or not pixels.size:
            raise ValueError("Pixels must be a height x width x 3 array of bytes. askew.read takes other pictures.")
        return Reading(partial(self._blocks, pixels, thorough, order), (pixels.shape[1], pixels.shape[0]))

    def read(self, pixels: Pixels, thorough: bool = False, order: Order = "auto") -> Page:
        return self.stream(pixels, thorough, order).page()

    def _blocks(self, pixels: Pixels, thorough: bool, order: Order, checkpoint: Checkpoint) -> Blocks:
        levels = pyramid(pixels := np.ascontiguousarray(pixels))
        detailed = tiles.detail(levels[:2][-1].pixels)
        found = distinct(self.detector.detect(levels, detailed))
        found = orientation.agree(pixels, found, self._lines.recognizer)
        checkpoint()
        steps, plain = steps_of(found.boxes), cv2.countNonZero(detailed) < _PHOTOGRAPHIC * detailed.size
        is_sparse = steps.sum() <= _FEW_STEPS
        if thorough or is_sparse:
            seen = self.looks.read(pixels, found)
            settled = plain and 0 < len(seen) == len(found) and not any(is_doubtful(each.line) for each in seen)
        else:
            found, may_wait = found[found.scores > _PLANNED_SCORE], steps.sum() < _MANY_STEPS
            if may_wait and steps.mean() < _SCATTERED_STEPS:
                seen = self.looks.read(pixels, found)
            elif (unspoken := (yield from self._streamed(pixels, found, order, may_wait))) is None:
                return 0
            else:
                seen = unspoken
            settled = plain and not _is_hard(seen)
        if thorough or not settled:
            seen = self._looked_again(pixels, seen, plain, thorough, checkpoint)
        seen = self.looks.agreed(pixels, seen)
        if thorough or not (plain and seen) or _is_hard(seen):
            checkpoint()
            seen = self.looks.with_general(pixels, seen)
        # A document or a screen keeps every line, with its doubts.
        is_scene = is_sparse and not plain and not thorough
        kept = clarity.without_garble(seen, pixels, self._lexicon) if is_scene else seen
        if not thorough and all(clarity.is_speck(each, pixels) for each in kept):
            return len(seen)
        yield from layout.ordered([each.line for each in kept], np.array([each.box for each in kept]), order)
        return len(seen) - len(kept)

    def _looked_again(
        self, pixels: Pixels, seen: list[Sighting], plain: bool, thorough: bool, checkpoint: Checkpoint
    ) -> list[Sighting]:
        def look(turned: Pixels) -> list[Sighting]:
            checkpoint()
            return self.looks.once(turned)

        checkpoint()
        return rotate_and_merge(pixels, look, every()[1:] * thorough, self.looks.closer(pixels, seen, not plain))

    def _streamed(
        self, pixels: Pixels, found: Found, order: Order, may_wait: bool
    ) -> Generator[Block, None, list[Sighting] | None]:
        """Order the boxes first, and give each block once it is read.

        If the opening lines are hard or run from the right, give no block, and return all the lines instead.
        """
        groups = layout.plan(found.boxes, order)
        with closing(self._ahead(pixels, found[[n for group in groups for n in group.indices]])) as ahead:
            opening = list(islice(ahead, _OPENING))
            coming, seen = chain(opening, ahead), list(filter(None, opening))
            if layout.is_right_to_left(each.line for each in seen) or (may_wait and _is_hard(seen)):
                return list(filter(None, coming))
            for group in groups:
                lines = [each.line if each else None for each in islice(coming, len(group.indices))]
                if block := layout.compose(group, lines):
                    yield block
        return None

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
        if _is_hard(seen):
            seen = [self._lines.review(pixels, each) if is_doubtful(each.line) else each for each in seen]
        return [each if self._lines.believes(each) else None for each in seen]


def _is_hard(seen: Sequence[Sighting]) -> bool:
    """Whether more words are in doubt than on a clean screen."""
    doubts = [word.confidence < DOUBTFUL for each in seen for word in each.line.words]
    return sum(doubts) > _HARD_SHARE * len(doubts)
