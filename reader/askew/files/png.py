"""The screenshot's short cut: OpenCV decodes a plain PNG straight to BGR, and spares the import of Pillow."""

import struct
from typing import BinaryIO

import cv2
import numpy as np

from askew.files.limits import WORKING_PIXELS, check_pixels, cut_short
from askew.files.picture import Picture
from askew.files.pixels import from_array

_MOST_BYTES = 32_000_000
_NEEDED = (b"IHDR", b"PLTE", b"IDAT", b"IEND")
_NOT_PLAIN = (b"acTL", b"tRNS", b"eXIf", b"CgBI")
_TEXT = (b"tEXt", b"zTXt", b"iTXt")
_TEXT_WITH_ORIENTATION = (b"Raw profile type exif", b"exif")


def plain_picture(stream: BinaryIO, length: int) -> Picture | None:
    """None for a PNG that is huge, animated, turned or has a transparent colour."""
    if length > _MOST_BYTES:
        return None
    data = stream.read()
    # Only the pixels are passed on, since libpng prints its complaints about colour profiles and the like.
    kept, start, name = [data[:8]], 8, b""
    while name != b"IEND":
        if start + 12 > len(data):
            raise cut_short("PNG")
        size, name = struct.unpack_from(">I4s", data, start)
        chunk = data[start : (start := start + 12 + size)]
        if name == b"IHDR":
            width, height = struct.unpack_from(">II", chunk, 8)
            check_pixels((width, height))
            if width * height > WORKING_PIXELS:
                return None
        if name in _NOT_PLAIN:
            return None
        if name in _TEXT and (chunk.startswith(_TEXT_WITH_ORIENTATION, 8) or b"tiff:Orientation" in chunk):
            return None
        if name in _NEEDED:
            kept.append(chunk)
    return from_encoded(b"".join(kept))


def from_encoded(data: bytes, orientation: int = 1) -> Picture:
    array = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if array is None:
        raise ValueError("OpenCV cannot decode it")
    return from_array(array, orientation)
