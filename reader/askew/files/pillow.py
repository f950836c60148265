"""From a Pillow image of any mode to a picture."""

from functools import partial
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askew.files.limits import MOST_JPEG_PIXELS, check_pixels, decoding
from askew.files.picture import Picture
from askew.files.pixels import Size, finish, gather
from askew.geometry import Pixels

ORIENTATION = 0x0112

# Pillow's own limit is lower than a phone's largest photos, and can only be set for the whole process.
if Image.MAX_IMAGE_PIXELS:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_JPEG_PIXELS)


def from_callers_image(image: object) -> Picture:
    """The present frame. The image stays open."""
    if not isinstance(image, Image.Image):
        raise TypeError(f"A picture is a path, bytes, a binary file, a PIL image or an array, not {type(image)}")
    check_pixels(image.size, MOST_JPEG_PIXELS)
    with decoding(image.format or "picture"):
        return finish(_samples(image), image.size, orientation(image))


def from_own_image(image: Image.Image, size: Size | None = None) -> Picture:
    """The present frame, which is then dropped from the image. `size` is its own, if it is decoded smaller."""
    pixels, turn = _samples(image), orientation(image)
    image.im = None  # type: ignore[assignment]  # Closing the image would close its file too.
    return finish(pixels, size or image.size, turn)


def _samples(image: Image.Image) -> Pixels:
    image.load()
    return gather(partial(_rows, image), image.size)


def orientation(image: Image.Image) -> int:
    """Ask after decoding: a PNG may keep it behind the pixels, and a TIFF has turned itself by then."""
    try:
        return int(image.getexif().get(ORIENTATION, 1))
    except Exception:  # Editors leave EXIF broken in every way, and the reader copes with a turned picture.
        return 1


def _rows(image: Image.Image, band: slice) -> NDArray[Any]:
    if band != slice(0, image.height):
        image = image.crop((0, band.start, image.width, band.stop))
    if image.mode[0] in "IF":
        deep = np.asarray(image)
        if "transparency" not in image.info:
            return deep
        return np.dstack([deep, deep, deep, np.where(deep == image.info["transparency"], 0, 0xFFFF)])
    if image.mode == "La":
        image = image.convert("LA")
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    converted = np.asarray(image if image.mode == mode else image.convert(mode))
    if mode == "L":
        return converted
    return cv2.cvtColor(converted, cv2.COLOR_RGB2BGR if mode == "RGB" else cv2.COLOR_RGBA2BGRA)
