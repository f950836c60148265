"""Further looks at a picture whose first reading left doubt."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain

import numpy as np

from askew.detect import nms
from askew.detect.detector import Detector, Level, distinct, pyramid, rescaled
from askew.detect.found import Found, join
from askew.geometry import Floats, Pixels, axes
from askew.lines import LineReader, is_doubtful, is_sure, jobs_of
from askew.merge import Sighting, merge
from askew.packs import InstalledPacks
from askew.packs.detector import AREA
from askew.results import Line

_SCALES = (3.0, 1.9, 0.55, 0.35, 0.13)
_MOST_PIXELS = 900_000
_MOST_PIXELS_FOR_SMALL_PRINT = 3_500_000
_SMALL_PRINT = 24
_PACK_AREAS = (AREA, 288 * 288)
"""Lettering that fills a picture is found only from afar."""
_JOB_STEPS = 150
_COVERED = 0.8
_WHOLE_SCORE = 0.68
_LINE_SHAPE, _SQUARISH_SCORE = 1.8, 0.45
"""A picture in a photo's proportions is seldom one word, and a spider passes for an A."""
_REVERSIBLE = set("oOsSxXzZHINMWl01869nupdbq .,-:")


def _whole(pixels: Pixels) -> Found:
    """Boxes for a picture that is nothing but one line."""
    height, width = pixels.shape[:2]
    boxes = [
        (width / 2, height / 2, width - 0.2 * height, height * share, 0)
        for share in (1.15, 0.85)
        if width > 0.6 * height
    ]
    score = _WHOLE_SCORE if width > _LINE_SHAPE * height else _SQUARISH_SCORE
    return Found(np.array(boxes).reshape(-1, 5), *(np.full(len(boxes), value) for value in (0.0, score, 1.0)))


def _news(found: Found, known: Sequence[Sighting]) -> Found:
    """The boxes that do not merely show again a line that was read with no doubt."""
    sure = [each for each in known if is_sure(each.line) and len(each.line.text) > 2]
    if not sure or not len(found):
        return found
    boxes = np.concatenate([found.boxes, [each.box for each in sure]])
    shared = nms.overlaps(boxes, np.concatenate([found.bends, [each.bend for each in sure]]))

    def is_new(n: int) -> bool:
        width, height = boxes[n, 2:4]
        old = {m: area for m, area in shared[n].items() if m >= len(found) and 0.6 < boxes[m, 3] / height < 1.6}
        length = sum(area / min(height, boxes[m, 3]) for m, area in old.items())
        return length < _COVERED * width or any(width > boxes[m, 2] + 0.5 * height for m in old)

    return found[[n for n in range(len(found)) if is_new(n)]]


def _against(boxes: Floats, known: Sequence[Sighting]) -> np.ndarray:
    """Whether each box runs against the lines that leave no doubt which way is up, or against upright if none do."""
    votes = [len(each.line.text) * axes(each.box[4])[0] for each in known if _shows_its_top(each.line)]
    usual = sum(votes, axes(0)[0])
    return axes(boxes[:, 4])[0] @ usual < -0.3 * np.hypot(*usual)


def _shows_its_top(line: Line) -> bool:
    return not is_doubtful(line) and len(set(line.text) - _REVERSIBLE) > 2


class Looks:
    def __init__(self, detector: Detector, lines: LineReader, packs: InstalledPacks, workers: Executor) -> None:
        self._detector, self._lines, self._packs, self._workers = detector, lines, packs, workers

    def read(self, pixels: Pixels, found: Found) -> list[Sighting]:
        """The boxes that hold text."""
        return list(filter(self._lines.believes, self._read(pixels, found)))

    def _read(self, pixels: Pixels, found: Found) -> list[Sighting]:
        parts = self._workers.map(partial(self._lines.read, pixels), jobs_of(found, _JOB_STEPS))
        return list(chain.from_iterable(parts))

    def once(self, pixels: Pixels) -> list[Sighting]:
        return self.read(pixels, distinct(self._detector.detect(pyramid(pixels))))

    def closer(self, pixels: Pixels, known: Sequence[Sighting], photographic: bool) -> list[Sighting]:
        """Look at other scales, and at the picture as one line."""
        height, width = pixels.shape[:2]
        has_small_print = photographic and any(each.box[3] < _SMALL_PRINT for each in known)
        most = _MOST_PIXELS_FOR_SMALL_PRINT if has_small_print and height * width * 4 > _MOST_PIXELS else _MOST_PIXELS
        scales = [s for s in _SCALES if height * width * s * s < most and min(height, width) * s > 10]
        levels = [Level(rescaled(pixels, scale), scale, 9.0 * (scale < 1)) for scale in scales]
        found = [_news(self._detector.detect(levels), known)]
        if height < 400 and sum(not is_doubtful(each.line) and each.box[3] < height / 2.5 for each in known) < 2:
            found.append(_whole(pixels))
        return merge([*known, *self.read(pixels, join(found))])

    def agreed(self, pixels: Pixels, known: Sequence[Sighting]) -> list[Sighting]:
        """NO is ON upside down, and 6 is 9. Such a line is read the way that the others run."""
        found = Found(
            np.array([each.box for each in known]).reshape(-1, 5),
            *np.array([(each.bend, each.score, 0) for each in known]).reshape(-1, 3).T,
        )
        odd = [n for n in np.flatnonzero(_against(found.boxes, known)).tolist() if not _shows_its_top(known[n].line)]
        again = zip(odd, self._read(pixels, found[odd].flipped()), strict=True)
        better = {n: each for n, each in again if self._lines.believes(each)}
        return [better.get(n, each) for n, each in enumerate(known)]

    def with_general(self, pixels: Pixels, known: Sequence[Sighting]) -> list[Sighting]:
        """Add what the general pack finds, and its opinion of each line that is not sure."""
        if (detector := self._packs.detector()) is None:
            return list(known)
        found = _news(join([detector.find(pixels, area) for area in _PACK_AREAS]), known)
        found = found.flipped(_against(found.boxes, known))
        seen = self._workers.map(partial(self._lines.review, pixels), [*known, *self._read(pixels, found)])
        return merge(list(filter(self._lines.believes, seen)))
