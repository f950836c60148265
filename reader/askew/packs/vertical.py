"""Setting a column of Chinese or Japanese as a row.

A column's crop has its characters lying on their backs. PP-OCR reads those, but drops the punctuation, the small kana
and the long-vowel mark, whose vertical forms it has not learnt. So each character is stood up in its own place.
"""

import cv2
import numpy as np

from askew.geometry import Floats, Pixels

_PITCHES = np.arange(0.95, 1.45, 0.004)
"""The distances between characters that are tried, in column widths."""
_PHASES = np.arange(0, 1, 0.03)


def stand_up(crop: Pixels) -> Pixels:
    """A crop of the same size, as if the text had been set in a row."""
    ground = np.median(crop, (0, 1))
    contrast = np.abs(crop - ground).max(-1).astype(np.uint8)
    ink = cv2.threshold(contrast, 0, 1, cv2.THRESH_OTSU)[1]
    if not ink.any():
        return crop
    top, bottom = _column(ink)
    pitch, phase = _grid(ink[top:bottom].sum(0), bottom - top)
    side = min(round(pitch), len(crop))
    top = int(np.clip((top + bottom - side) // 2, 0, len(crop) - side))
    margins = ((0, 0), (2 * side, 2 * side))
    ink, wide = np.pad(ink, margins), np.pad(crop - ground, (*margins, (0, 0)))
    row = np.zeros_like(wide)
    for middle in np.arange(phase - pitch / 2, crop.shape[1] + side / 2, pitch):
        left = max(0, round(middle - side / 2) + 2 * side)
        cell = np.s_[top : top + side, left : left + side]
        row[cell] = _as_in_a_row(wide[cell], ink[cell])
    return (row[:, 2 * side : -2 * side] + ground).astype(np.uint8)


def _column(ink: Pixels) -> tuple[int, int]:
    """The rows of the middle column, without the neighbours that reach into the crop's edges."""
    blank, middle = np.flatnonzero(~ink.any(1)), len(ink) // 2
    return blank[blank < middle - 8].max(initial=-1) + 1, blank[blank > middle + 8].min(initial=len(ink))


def _grid(profile: Floats, width: int) -> tuple[float, float]:
    """The pitch and the first of the evenly spaced cuts that cross the least ink."""
    smooth = np.convolve(profile, [1, 2, 3, 2, 1], "same")
    pitches = _PITCHES * width
    cuts = pitches[:, None, None] * (_PHASES[:, None] + np.arange(len(profile) // pitches[0] + 1))
    crossed = np.interp(cuts, np.arange(len(profile)) + 0.5, smooth, right=0).sum(-1) * pitches[:, None]
    pitch, phase = np.unravel_index(crossed.argmin(), crossed.shape)
    return float(pitches[pitch]), float(cuts[pitch, phase, 0])


def _as_in_a_row(cell: Floats, ink: Pixels) -> Floats:
    side = len(cell)
    upright = np.rot90(cell, -1)
    inner = np.rot90(ink, -1)[1:-1]  # Its neighbours may touch the cell's ends.
    left, top, width, height = np.array(cv2.boundingRect(np.ascontiguousarray(inner))) / side
    if width < 0.45 and left > 0.45 and top + height < 0.5:
        return np.roll(upright, (round(0.58 * side), -round(0.58 * side)), (0, 1))  # A comma or a full stop.
    is_stroke = width < 0.25 and height > 0.6 and inner.any(1).sum() == round(height * side)  # Unbroken, unlike "!".
    is_bracket = width > 0.5 and height < 0.45 and abs(top + height / 2 - 0.5) > 0.17
    # These are turned in a column, so the crop already has them as a row does.
    return cell if is_stroke or is_bracket else upright
