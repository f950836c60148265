"""QR codes and bar codes, at any angle.

Looking for QR codes is cheap. The other kinds cost ten times as much, so they are sought only in patches that are
about half ink, which running text never is.
"""

from collections.abc import Iterator

import cv2
import numpy as np
import zxingcpp
from zxingcpp import BarcodeFormat

from askew.geometry import Floats, Pixels, transform
from askew.results import Code, as_quad

_QR = zxingcpp.BarcodeFormats(BarcodeFormat.QRCode)
_STRIPE_NAMES = "EANUPC,Code128,Code93,Code39,ITF,Codabar,DataBar,PDF417"
_STRIPES = zxingcpp.barcode_formats_from_str(_STRIPE_NAMES)
_OTHERS = zxingcpp.barcode_formats_from_str(f"{_STRIPE_NAMES},DataMatrix,AztecCode")

_CELL = 8
_LEAST_CONTRAST = 50
_SHORTEST_BARS = 10
"""In pixels. What looks like bars in a line of text does so for only a row or two."""
_UNCHECKED = {"Code 39": 3, "ITF": 6, "Codabar": 6}
"""The shortest content to believe, in the formats that have no check digit."""

Window = tuple[slice, slice]


def find_codes(pixels: Pixels) -> tuple[Code, ...]:
    """From top to bottom."""
    if min(pixels.shape[:2]) < 2 * _CELL:
        return ()
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    codes: list[Code] = []
    for code in _search(grey):
        if not any(_is_same(code, known) for known in codes):
            codes.append(code)
    return tuple(sorted(codes, key=lambda code: min((y, x) for x, y in code.quad)))


def _search(grey: Pixels) -> Iterator[Code]:
    yield from _read(grey, _QR, np.eye(2, 3))
    for rows, columns in _patches(grey):
        patch = grey[rows, columns]
        to_picture = np.array([[1.0, 0, columns.start], [0, 1, rows.start]])
        yield from [*_read(patch, _OTHERS, to_picture)] or _read_slanted(patch, to_picture)


def _read(grey: Pixels, formats: zxingcpp.BarcodeFormats, to_picture: Floats) -> Iterator[Code]:
    # ZXing refuses a side of 65,536 pixels or more.
    axis, step = int(grey.shape[1] > grey.shape[0]), 60_000
    for start in range(0, grey.shape[axis], step):
        part = grey[:, start : start + step + 5_000] if axis else grey[start : start + step + 5_000]
        for found in zxingcpp.read_barcodes(part, formats):
            place = found.position
            points = place.top_left, place.top_right, place.bottom_right, place.bottom_left
            quad = np.array([(point.x, point.y) for point in points], float)
            quad[:, 1 - axis] += start
            name, text = _as_printed(found)
            is_tall_enough = np.linalg.norm(quad[3] - quad[0]) >= _SHORTEST_BARS
            if is_tall_enough and len(text) >= _UNCHECKED.get(name, 1):
                yield Code(name, text, as_quad(transform(quad, to_picture).tolist()))


def _as_printed(found: zxingcpp.Barcode) -> tuple[str, str]:
    """ZXing pads American product codes to thirteen digits."""
    if found.format == BarcodeFormat.EAN13 and found.text.startswith("0"):
        return "UPC-A", found.text[1:]
    extra = found.extra if isinstance(found.extra, dict) else {}
    return str(found.format), extra.get("UPCE", found.text)


def _is_same(a: Code, b: Code) -> bool:
    return a.text == b.text and bool(
        np.abs(np.mean(a.quad, 0) - np.mean(b.quad, 0)).max() < np.ptp(a.quad, 0).min() / 2
    )


def _cells(values: Pixels) -> Pixels:
    """The mean of each cell."""
    rows, columns = values.shape[0] // _CELL, values.shape[1] // _CELL
    return cv2.resize(values[: rows * _CELL, : columns * _CELL], (columns, rows), interpolation=cv2.INTER_AREA)


def _box(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _patches(grey: Pixels) -> Iterator[Window]:
    rows, columns = grey.shape[0] // _CELL, grey.shape[1] // _CELL
    strips = grey[: rows * _CELL].reshape(rows, _CELL, -1)
    across = np.ones((1, _CELL), np.uint8)
    centres = slice(_CELL // 2, columns * _CELL, _CELL)
    low = cv2.erode(cv2.erode(strips.min(1), across)[:, centres], _box(3)).astype(np.float32)
    high = cv2.dilate(cv2.dilate(strips.max(1), across)[:, centres], _box(3)).astype(np.float32)
    contrast = high - low
    mean = cv2.blur(_cells(grey).astype(np.float32), (3, 3))
    squares = cv2.multiply(grey, grey, dtype=cv2.CV_16U)
    variance = cv2.blur(_cells(squares).astype(np.float32), (3, 3)) - mean**2
    half_ink = (contrast >= _LEAST_CONTRAST) & (np.abs(mean - (high + low) / 2) <= 0.24 * contrast)
    half_ink &= variance >= (0.25 * contrast) ** 2  # Two tones, rather than a photo's many.
    # A plain border between light and dark is half ink too, but only for two cells across.
    solid = cv2.blur(half_ink.astype(np.float32), (3, 3)) > 0.7
    windows = np.zeros(solid.shape, np.uint8)
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(cv2.dilate(solid.view(np.uint8), _box(5)))[2][1:]:
        room = 2 + max(width, height) // 5
        windows[max(0, y - room) : y + height + room, max(0, x - room) : x + width + room] = 1
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(windows)[2][1:]:
        yield slice(y * _CELL, (y + height + 1) * _CELL), slice(x * _CELL, (x + width + 1) * _CELL)


def _read_slanted(patch: Pixels, to_picture: Floats) -> Iterator[Code]:
    """ZXing scans along rows and columns only, so the largest field of slanted stripes is turned upright for it."""
    shrink = 1 + int((patch.size / 1e6) ** 0.5)
    small = cv2.resize(patch, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    if min(small.shape) < 3 * _CELL:
        return
    dx, dy = cv2.Scharr(small, cv2.CV_32F, 1, 0), cv2.Scharr(small, cv2.CV_32F, 0, 1)
    xx, yy, xy = _cells(dx * dx), _cells(dy * dy), _cells(dx * dy)
    # Doubling each gradient's angle makes the two edges of a bar agree.
    doubled = xx - yy + 2j * xy
    striped = (np.abs(doubled) > 0.7 * (xx + yy)) & (xx + yy > (4 * _LEAST_CONTRAST) ** 2)
    # Unlike a lone edge, stripes fall as often as they rise.
    drift = cv2.blur(_cells(dx), (3, 3)) ** 2 + cv2.blur(_cells(dy), (3, 3)) ** 2
    striped &= drift < 0.04 * (xx + yy)
    count, labels, fields, centres = cv2.connectedComponentsWithStats(cv2.erode(striped.view(np.uint8), _box(2)))
    if count < 2 or fields[largest := 1 + int(fields[1:, 4].argmax()), 4] < 12:
        return
    angle = float(np.angle(doubled[labels == largest].sum(), deg=True)) / 2
    if abs((angle + 45) % 90 - 45) < 2:
        return
    # The field may be only a part of the code, since wide bars break it up.
    span, whole = _CELL * shrink * np.hypot(*fields[largest, 2:4]), 1.5 * np.hypot(*patch.shape)
    size = int(min(8000, whole, 500 + 6 * span)), int(min(2000, whole, 150 + 2 * span))
    centre = centres[largest] * _CELL * shrink
    turn = cv2.getRotationMatrix2D(tuple(centre.tolist()), angle, 1)
    turn[:, 2] += np.array(size) / 2 - centre
    if max(patch.shape) < 32_767:  # OpenCV's limit.
        upright = cv2.warpAffine(patch, turn, size, borderMode=cv2.BORDER_REPLICATE)
        back = cv2.invertAffineTransform(turn).astype(float)
        back[:, 2] += to_picture[:, 2]
        yield from _read(upright, _STRIPES, back)
