"""The formats that hold one picture.

Pillow's decoders are called by name: `Image.open` would import many more.
"""

import contextlib
from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from PIL import Image

from askew.files.limits import MOST_COSTLY_PIXELS, MOST_JPEG_PIXELS, MOST_PIXELS, check_pixels
from askew.files.picture import Picture
from askew.files.pillow import from_own_image, orientation
from askew.files.pixels import finish, gather, reduction
from askew.files.png import from_encoded

_PIXELS_SEARCHED = 30_000_000
"""How far to look into an animation for a frame that is not blank."""
_MOST_FULL_COLOUR_PIXELS = 100_000_000
"""Past this, a progressive JPEG without subsampled colour leaves memory for only a quarter-size picture."""


def _picture(image: Image.Image, most: int = MOST_PIXELS, least_reduction: int = 1) -> Picture:
    size = image.size
    check_pixels(size, most)
    if getattr(image, "is_animated", False):
        check_pixels(size, MOST_COSTLY_PIXELS)
        _skip_blank_frames(image)
    factor = max(reduction(size), least_reduction)
    image.draft(None, (max(1, size[0] // factor), max(1, size[1] // factor)))
    return from_own_image(image, size)


def _skip_blank_frames(image: Image.Image) -> None:
    with contextlib.suppress(EOFError):
        for frame in range(1, min(100, _PIXELS_SEARCHED // (image.width * image.height))):
            if image.getcolors(maxcolors=1) is None:
                break
            image.seek(frame)


def _png(stream: BinaryIO) -> Picture:
    from PIL.PngImagePlugin import PngImageFile

    return _picture(PngImageFile(stream))


def _jpeg(stream: BinaryIO) -> Picture:
    from PIL.JpegImagePlugin import JpegImageFile, get_sampling

    image = JpegImageFile(stream)
    if not image.info.get("progressive"):
        return _picture(image, MOST_JPEG_PIXELS)
    # All of a progressive file's coefficients are held at once, whatever size is asked for.
    if image.mode == "CMYK":
        return _picture(image, MOST_COSTLY_PIXELS)
    fills_memory = get_sampling(image) == 0 and image.width * image.height > _MOST_FULL_COLOUR_PIXELS
    return _picture(image, least_reduction=4 if fills_memory else 1)


def _webp(stream: BinaryIO) -> Picture:
    from PIL.WebPImagePlugin import WebPImageFile

    image = WebPImageFile(stream)
    if image.is_animated:
        return _picture(image)
    # Pillow would hold four copies of the picture; OpenCV holds one, or two of a lossless one.
    size, turn, is_opaque = image.size, orientation(image), image.mode == "RGB"
    del image
    stream.seek(0)
    data = stream.read()
    check_pixels(size, MOST_PIXELS if is_opaque and _is_lossy(data) else MOST_COSTLY_PIXELS)
    return from_encoded(data, turn)


def _is_lossy(webp: bytes) -> bool:
    start = 12
    while (name := webp[start : start + 4]) not in (b"VP8 ", b"VP8L", b""):
        start += 8 + (int.from_bytes(webp[start + 4 : start + 8], "little") + 1) // 2 * 2
    return name == b"VP8 "


def _avif(stream: BinaryIO) -> Picture:
    from PIL.AvifImagePlugin import AvifImageFile

    return _picture(AvifImageFile(stream), MOST_COSTLY_PIXELS)


def _heic(stream: BinaryIO) -> Picture:
    import pi_heif

    # libheif turns the picture upright itself. Pillow's plug-in would hold a second copy at full size.
    heif = pi_heif.open_heif(stream, bgr_mode=True, remove_stride=False)
    image = heif[heif.primary_index]
    is_plain = image.info["bit_depth"] == 8 and not image.has_alpha
    check_pixels(image.size, MOST_PIXELS if is_plain else MOST_COSTLY_PIXELS)
    data, (width, height) = image.data, image.size
    channels = 4 if image.has_alpha else 3 if image.mode == "BGR" else 1
    # The view does not keep libheif's buffer alive, so it must not leave this function.
    view = np.ndarray((height, width, channels), np.uint8, data, strides=(image.stride, channels, 1))
    return finish(gather(lambda band: view[band, :, 0] if channels == 1 else view[band], image.size), image.size)


def _gif(stream: BinaryIO) -> Picture:
    from PIL.GifImagePlugin import GifImageFile

    return _picture(GifImageFile(stream))


def _bmp(stream: BinaryIO) -> Picture:
    from PIL.BmpImagePlugin import BmpImageFile

    return _picture(BmpImageFile(stream))


def _ico(stream: BinaryIO) -> Picture:
    from PIL.IcoImagePlugin import IcoFile

    return _picture(IcoFile(stream).frame(0))  # The largest.


def _pnm(stream: BinaryIO) -> Picture:
    from PIL.PpmImagePlugin import PpmImageFile

    return _picture(PpmImageFile(stream))


DECODERS: dict[str, Callable[[BinaryIO], Picture]] = {
    "PNG": _png,
    "JPEG": _jpeg,
    "WebP": _webp,
    "AVIF": _avif,
    "HEIC": _heic,
    "GIF": _gif,
    "BMP": _bmp,
    "ICO": _ico,
    "PNM": _pnm,
}
