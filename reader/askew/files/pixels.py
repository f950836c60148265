"""From decoded samples of any depth, size and transparency to what the reader takes."""

from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from askew.files.limits import MOST_JPEG_PIXELS, WORKING_PIXELS, UnreadableFile, check_pixels
from askew.files.picture import Picture
from askew.geometry import Pixels

Size = tuple[int, int]
Rows = Callable[[slice], NDArray[Any]]
"""Gives some rows of a picture, grey, BGR or BGRA. Working in bands keeps every conversion's copy small."""

_BAND_PIXELS = 1 << 22
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
"""OpenCV's flip code for each EXIF orientation. Orientations 5 to 8 are transposed first."""


def from_array(array: NDArray[Any], orientation: int = 1) -> Picture:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or array.dtype.kind not in "buif":
        raise UnreadableFile("The array is not a picture: it must hold numbers, as height by width by 1, 3 or 4.")
    size = array.shape[1], array.shape[0]
    check_pixels(size, MOST_JPEG_PIXELS)
    if array.dtype == np.uint8 and reduction(size) == 1:
        return finish(np.ascontiguousarray(array), size, orientation)
    return finish(gather(array.__getitem__, size), size, orientation)


def reduction(size: Size) -> int:
    """By what to divide both sides."""
    factor = 1
    while size[0] * size[1] > WORKING_PIXELS * factor**2:
        factor *= 2
    return factor


def gather(rows: Rows, size: Size) -> Pixels:
    """All the rows in eight bits, at the working size."""
    factor, first = reduction(size), rows(slice(0, 1))
    gain = None if first.dtype == np.uint8 else 255 / _white(max(_peak(rows(band)) for band in _bands(size)))
    gathered = np.empty((-(-size[1] // factor), -(-size[0] // factor), *first.shape[2:]), np.uint8)
    for band in _bands(size):
        part = rows(band)
        if gain:
            part = np.nan_to_num(part * np.float32(gain) + 0.5).clip(0, 255).astype(np.uint8)
        target = gathered[band.start // factor : -(-band.stop // factor)]
        if factor > 1:
            part = cv2.resize(part, (target.shape[1], target.shape[0]), interpolation=cv2.INTER_AREA)
        target[:] = part
    return gathered


def finish(pixels: Pixels, size: Size, orientation: int = 1) -> Picture:
    """`size` is the picture's own, as stored."""
    if pixels.shape[2:] == (4,):
        pixels = _flatten(pixels)
    if 5 <= orientation <= 8:
        pixels, size = cv2.transpose(pixels), (size[1], size[0])
    if orientation in _FLIPS:
        pixels = cv2.flip(pixels, _FLIPS[orientation])
    return Picture(cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels, size)


def _bands(size: Size) -> Iterator[slice]:
    width, height = size
    step = max(8, _BAND_PIXELS // width // 8 * 8)
    return (slice(top, min(top + step, height)) for top in range(0, height, step))


def _peak(samples: NDArray[Any]) -> float:
    return float(samples.max(initial=0, where=np.isfinite(samples)) if samples.dtype.kind == "f" else samples.max())


def _white(peak: float) -> float:
    """Sixteen-bit files often use only 8, 10 or 12 of their bits, and floats run to 1 or to 255."""
    return 1 if peak < 2 else 2 ** max(8, int(peak).bit_length()) - 1


def _flatten(pixels: Pixels) -> Pixels:
    """BGRA laid on the grey against which it shows best."""
    flat = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    alpha = cv2.extractChannel(pixels, 3)
    # Screen captures and clipboard bitmaps leave their fourth byte at zero.
    if alpha.min() == 255 or alpha.max() == 0:
        return flat
    bands = list(_bands((pixels.shape[1], pixels.shape[0])))
    ground = _best_ground(sum((_exposed_greys(flat[band], alpha[band]) for band in bands), np.zeros(256)))
    for band in bands:
        opacity = cv2.cvtColor(alpha[band], cv2.COLOR_GRAY2BGR)
        ink = cv2.multiply(flat[band], opacity, scale=1 / 255)
        flat[band] = cv2.addWeighted(ink, 1, cv2.bitwise_not(opacity), ground / 255, 0)
    return flat


def _exposed_greys(colour: Pixels, alpha: Pixels) -> NDArray[Any]:
    """A histogram of what borders on transparency. The inside of an opaque area shows on any ground."""
    exposed = (cv2.erode(alpha, np.ones((7, 7), np.uint8)) < 255) & (alpha > 0)
    return np.bincount(cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)[exposed], alpha[exposed], 256)


def _best_ground(greys: NDArray[Any]) -> int:
    """White for dark ink, black for light ink, and between them where there are both, however little of one."""
    grounds = np.array([255, 0, 128, 176, 80])
    faintness = (np.abs(grounds[:, None] - np.arange(256)) + 8.0) ** -2
    return int(grounds[(faintness @ greys).argmin()])
