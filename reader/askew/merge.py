"""Rotate-and-merge: read a picture at several angles with any reader, and keep the best reading of each place."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from askew import geometry
from askew.detect import nms
from askew.detect.detector import edge_colour
from askew.geometry import Floats, Pixels
from askew.results import Line, Quad, as_quad

STEP = 15
_PIECE = 0.7
_APART = 0.9


@dataclass(frozen=True, slots=True)
class Sighting:
    """One reading of one line."""

    line: Line
    box: Floats
    bend: float
    score: float
    """The detector's confidence."""
    by_pack: bool = False
    """Whether a pack has read the line. It would only agree with itself if it were asked again."""


Look = Callable[[Pixels], Sequence[Sighting]]


def merge(sightings: Sequence[Sighting]) -> list[Sighting]:
    """NMS on the mean of detection and recognition confidence.

    A piece of a line is often surer than the whole, so each is marked down by how much less it read than a rival.
    Pieces that lie side by side in one rival count together.
    """
    if not sightings:
        return []
    boxes, bends = np.array([each.box for each in sightings]), np.array([each.bend for each in sightings])
    shared = nms.overlaps(boxes, bends)
    rivals = nms.rivals(boxes, shared)
    # Recognition confidence is a mean over characters, so it is spread out to weigh as much as the detector's.
    sure = np.array([each.line.confidence**8 for each in sightings])
    read = np.array([max(1, sum(map(str.isalnum, each.line.text))) for each in sightings]) * sure
    share, read = np.ones(len(read)), read + 1e-9
    for n, others in enumerate(rivals):
        pieces: list[int] = []
        for m in sorted(others, key=lambda m: -read[m]):
            if boxes[m, 2] < _PIECE * boxes[n, 2] and not set(pieces) & set(rivals[m]):
                pieces.append(m)
        together = _APART * read[pieces].sum()
        share[n] = min(share[n], read[n] / max(together, read[n]))
        for m in others:
            share[m] = min(share[m], max(read[m], together * (m in pieces)) / read[n])
    ranks = (np.array([each.score for each in sightings]) + sure) / 2 * share**0.75
    return [sightings[n] for n in nms.suppress(boxes, shared, ranks)]


def _turned(pixels: Pixels, degrees: float) -> tuple[Pixels, Floats]:
    """The picture on a canvas that holds all of it, and the matrix that maps points back."""
    size = np.array(pixels.shape[1::-1])
    rotation = np.array(geometry.axes(degrees)).T
    canvas = np.ceil(np.abs(rotation) @ size - 1e-6)
    back = np.column_stack([rotation.T, size / 2 - rotation.T @ canvas / 2])
    centred = np.column_stack([back[:, :2], geometry.transform(np.full(2, 0.5), back) - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        pixels, centred, canvas.astype(int).tolist(), flags=flags, borderValue=edge_colour(pixels)
    ), back


def _moved(sighting: Sighting, back: Floats, degrees: float) -> Sighting:
    def quad(points: Quad) -> Quad:
        return as_quad(geometry.transform(np.array(points), back).tolist())

    line, box = sighting.line, sighting.box
    words = tuple(replace(word, quad=quad(word.quad)) for word in line.words)
    box = np.array([*geometry.transform(box[:2], back), *box[2:4], geometry.wrap(box[4] - degrees)])
    return replace(sighting, line=replace(line, quad=quad(line.quad), words=words), box=box)


def every(step: float = STEP) -> list[float]:
    return [n * step for n in range(math.ceil(360 / step))]


def rotate_and_merge(
    pixels: Pixels, look: Look, angles: Iterable[float], known: Sequence[Sighting] = ()
) -> list[Sighting]:
    """What `look` reads in the picture turned by each angle, merged with what is known already."""
    kept = list(known)
    for degrees in angles:
        if degrees:
            turned, back = _turned(pixels, degrees)
            kept = merge([*kept, *(_moved(sighting, back, degrees) for sighting in look(turned))])
        else:
            kept = merge([*kept, *look(pixels)])
    return kept
