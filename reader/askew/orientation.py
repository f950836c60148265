"""Let the lines of a page agree on its angle and on which way is up."""

from dataclasses import replace

import numpy as np

from askew.detect.found import Found
from askew.geometry import Pixels, wrap
from askew.recognize.recognizer import Recognizer

_PAGE_LENGTH = 40
"""The heights of text along one axis that make it a page's."""
_PROBES = 4
_PROBE_LENGTH = 9
_DISSENT = 9.0


def agree(pixels: Pixels, found: Found, recognizer: Recognizer) -> Found:
    """Short lines say little about their angle and the detector little about small text's top, but a page does."""
    boxes = found.boxes.copy()
    lengths = boxes[:, 2] / boxes[:, 3]
    weights = lengths * (found.bends == 0)
    if weights.sum() < _PAGE_LENGTH:
        return found
    doubled = np.exp(2j * np.radians(boxes[:, 4]))
    rough = np.degrees(np.angle(weights**2 @ doubled)) / 2
    aligned = (np.abs(wrap(boxes[:, 4] - rough, 180)) < 4) & (found.bends == 0)
    if weights[aligned].sum() < max(_PAGE_LENGTH, weights.sum() / 2):
        return found
    angle = float(np.degrees(np.angle((weights**3 * aligned) @ doubled)) / 2)
    angle = round(angle / 90) * 90.0 if abs(wrap(angle, 90)) < 0.08 else angle

    off = wrap(boxes[:, 4] - angle, 180)
    snapped = (np.abs(off) < np.minimum(10 / lengths, 45 / lengths**2 + 0.1)) | (lengths < 1.3)
    across = snapped & (np.abs(off) > 45)
    boxes[across, 2:4] = boxes[across, 2:4].max(1, keepdims=True)
    boxes[snapped, 4] -= off[snapped]
    found = replace(found, boxes=boxes, bends=found.bends * ~snapped)
    along = np.abs(wrap(boxes[:, 4] - angle, 180)) < 20
    page = found.flipped(along & (np.abs(wrap(boxes[:, 4] - angle)) > 90))

    probes = page[np.argsort(-lengths * aligned)[:_PROBES]].boxes
    probes[:, 2] = np.minimum(probes[:, 2], _PROBE_LENGTH * probes[:, 3])
    both = np.concatenate([probes, probes + np.array([0, 0, 0, 0, 180])])
    attempts = recognizer.read(pixels, both, np.zeros(len(both)))
    votes = np.array([attempt.evidence - 20 * attempt.upside_down for attempt in attempts]).reshape(2, -1).sum(1)
    if votes[1] > votes[0] + 3 * np.average(page.upright, weights=weights * aligned):
        page = page.flipped(along)
    # The detector favours upright text, so only a long line that it is sure is inverted may stand against its page.
    return page.flipped(along & (page.upright < -_DISSENT) & (lengths > 3) & (np.abs(wrap(page.boxes[:, 4])) < 90))
