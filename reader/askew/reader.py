"""The reader: pixels in, ordered blocks out."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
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
from askew.lines import LineReader, is_doubtful
from askew.looks import Looks
from askew.merge import Sighting, every, rotate_and_merge
from askew.packs import InstalledPacks
from askew.reading import Checkpoint, Reading
from askew.recognize.lexicon import Lexicon
from askew.recognize.recognizer import Recognizer, steps_of
from askew.recognize.scripts import SCRIPTS
from askew.results import Block, Order, Page
from askew_models.runtime import WEIGHTS

_THREADS = min(os.cpu_count() or 1, 6)
_FEW_STEPS = 1500
"""A picture with less text than this is read whole before anything is said, so it can be looked at again."""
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
        self.detector, installed = Detector(weights, self._workers), InstalledPacks(packs)
        self._lines = LineReader(
            Recognizer(weights, Lexicon((WEIGHTS / "lexicon.bin").read_bytes(), known)), installed, script
        )
        self.looks = Looks(self.detector, self._lines, installed)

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
        if not thorough and steps_of(found.boxes).sum() > _FEW_STEPS:
            yield from self._streamed(pixels, found[found.scores > _PLANNED_SCORE], order)
            return
        seen = self.looks.read(pixels, found)
        plain = cv2.countNonZero(detailed) < _PHOTOGRAPHIC * detailed.size
        if thorough or not (plain and seen) or len(seen) < len(found) or any(is_doubtful(each.line) for each in seen):
            checkpoint()
            seen = self.looks.closer(pixels, seen)
        if thorough:

            def look(turned: Pixels) -> list[Sighting]:
                checkpoint()
                return self.looks.once(turned)

            seen = rotate_and_merge(pixels, look, every()[1:], seen)
        yield from _composed(seen, order)

    def _streamed(self, pixels: Pixels, found: Found, order: Order) -> Iterator[Block]:
        """Order the boxes first, and recognise a little ahead of the listener."""
        groups = layout.plan(found.boxes, order)
        sequence = np.array([n for group in groups for n in group.indices])
        parts = iter(
            np.split(sequence, np.flatnonzero(np.diff(np.cumsum(steps_of(found.boxes)[sequence]) // _JOB_STEPS)) + 1)
        )
        jobs: deque[Future[list[Sighting | None]]] = deque()

        def sightings() -> Iterator[Sighting | None]:
            while True:
                jobs.extend(
                    self._workers.submit(self._lines.read, pixels, found[part])
                    for part in islice(parts, 2 * _THREADS - len(jobs))
                )
                if not jobs:
                    return
                yield from jobs.popleft().result()

        try:
            coming = sightings()
            opening = list(islice(coming, 12))
            coming = chain(opening, coming)
            if layout.is_right_to_left([each.line for each in opening if each]):
                yield from _composed([each for each in coming if each], order)
                return
            for group in groups:
                if block := layout.compose(group, [each and each.line for each in islice(coming, len(group.indices))]):
                    yield block
        finally:
            for job in jobs:
                job.cancel()


def _composed(seen: Sequence[Sighting], order: Order) -> Iterator[Block]:
    lines = [each.line for each in seen]
    for group in layout.plan(np.array([each.box for each in seen]), order, layout.is_right_to_left(lines)):
        if block := layout.compose(group, [lines[n] for n in group.indices]):
            yield block
