"""Further looks at a picture whose first reading left doubt."""

from collections.abc import Sequence

import numpy as np

from askew.detect.detector import Detector, Level, distinct, pyramid, rescaled
from askew.detect.found import Found, join
from askew.geometry import Pixels
from askew.lines import LineReader, is_doubtful
from askew.merge import Sighting, merge, rotate_and_merge
from askew.packs import InstalledPacks

_SCALES = (3.0, 1.9, 0.55, 0.13)
_MOST_PIXELS = 900_000


def _whole(pixels: Pixels) -> Found:
    """Boxes for a picture that is nothing but one line."""
    height, width = pixels.shape[:2]
    boxes = [
        (width / 2, height / 2, width - 0.2 * height, height * share, 0)
        for share in (1.15, 0.85)
        if width > 0.6 * height
    ]
    return Found(np.array(boxes).reshape(-1, 5), *(np.full(len(boxes), value) for value in (0.0, 0.5, 1.0)))


class Looks:
    def __init__(self, detector: Detector, lines: LineReader, packs: InstalledPacks) -> None:
        self._detector, self._lines, self._packs = detector, lines, packs

    def read(self, pixels: Pixels, found: Found) -> list[Sighting]:
        return [sighting for sighting in self._lines.read(pixels, found) if sighting]

    def once(self, pixels: Pixels) -> list[Sighting]:
        return self.read(pixels, distinct(self._detector.detect(pyramid(pixels))))

    def closer(self, pixels: Pixels, known: Sequence[Sighting]) -> list[Sighting]:
        """Look at other scales, at the picture as one line, and with the general pack if that still leaves doubt."""
        height, width = pixels.shape[:2]
        scales = [s for s in _SCALES if height * width * s * s < _MOST_PIXELS and min(height, width) * s > 10]
        levels = [Level(rescaled(pixels, scale), scale, 9.0 * (scale < 1)) for scale in scales]
        found = [self._detector.detect(levels)]
        if height < 400 and sum(not is_doubtful(each.line) and each.box[3] < height / 2.5 for each in known) < 2:
            found.append(_whole(pixels))
        seen = merge([*known, *self.read(pixels, join(found))])
        if (not seen or any(is_doubtful(each.line) for each in seen)) and self._packs.has_general:
            seen = rotate_and_merge(pixels, self._with_general, [0], seen)
        return seen

    def _with_general(self, pixels: Pixels) -> list[Sighting]:
        detector = self._packs.detector()
        if detector is None:
            return []
        boxes, scores, bends = detector.find(pixels)
        return self.read(pixels, Found(boxes, bends, scores, np.zeros(len(boxes))))
