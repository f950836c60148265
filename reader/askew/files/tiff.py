"""TIFF, with the many pages of a scanner or a fax."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

import cv2
from PIL import TiffImagePlugin as Tiff

from askew.files.limits import MOST_COSTLY_PIXELS, MOST_PIXELS, WORKING_PIXELS, check_pages, check_pixels, cut_short
from askew.files.paging import each_page
from askew.files.picture import Picture
from askew.files.pillow import ORIENTATION, from_own_image

_SUBFILE_TYPE = 254
_THUMBNAIL_OR_MASK = 0b101


def pictures(stream: BinaryIO, length: int, first: int) -> Iterator[Picture]:
    frames, is_whole = _page_frames(stream, length)
    if frames:
        stream.seek(0)
        image = Tiff.TiffImageFile(stream)
        yield from each_page("TIFF", len(frames), first, lambda index: _picture(image, frames[index], length))
    if not (frames and is_whole):
        raise cut_short("TIFF")


def _page_frames(stream: BinaryIO, length: int) -> tuple[list[int], bool]:
    """Which frames are pages, and whether their chain ends within the file. Pillow takes seconds to count thousands."""
    head = stream.read(16)
    order = "<" if head.startswith(b"II") else ">"
    is_big = b"+" in head[2:4]
    layouts = ("Q", "Q", "HH8x8s") if is_big else ("H", "I", "HH4x4s")
    count, pointer, entry = (struct.Struct(order + layout) for layout in layouts)
    (offset,) = pointer.unpack_from(head, pointer.size)
    is_page: dict[int, bool] = {}
    while offset and offset not in is_page and offset + count.size + entry.size <= length:
        stream.seek(offset)
        (entries,) = count.unpack(stream.read(count.size))
        end = offset + count.size + entries * entry.size
        if end + pointer.size > length:
            break
        # Tags are sorted, and this is the lowest.
        tag, field_type, value = entry.unpack(stream.read(entry.size))
        (flags,) = struct.unpack_from(order + ("H" if field_type == 3 else "I"), value)
        is_page[offset] = not (tag == _SUBFILE_TYPE and flags & _THUMBNAIL_OR_MASK)
        check_pages(len(is_page))
        stream.seek(end)
        (offset,) = pointer.unpack(stream.read(pointer.size))
    frames = [frame for frame, wanted in enumerate(is_page.values()) if wanted]
    return frames or list(range(len(is_page))), not offset or offset in is_page


def _picture(image: Tiff.TiffImageFile, frame: int, length: int) -> Picture:
    image.seek(frame)
    tags = image.tag_v2
    check_pixels(image.size, MOST_COSTLY_PIXELS if _is_costly(image) else MOST_PIXELS)
    starts = tags.get(Tiff.STRIPOFFSETS) or tags.get(Tiff.TILEOFFSETS, ())
    lengths = tags.get(Tiff.STRIPBYTECOUNTS) or tags.get(Tiff.TILEBYTECOUNTS, ())
    if max(map(sum, zip(starts, lengths, strict=False)), default=0) > length:
        raise cut_short("TIFF")
    across, down = (float(tags.get(tag) or 1) for tag in (Tiff.X_RESOLUTION, Tiff.Y_RESOLUTION))
    if tags.get(ORIENTATION) in (5, 6, 7, 8):
        across, down = down, across
    return _with_square_pixels(from_own_image(image), across / down)


def _is_costly(image: Tiff.TiffImageFile) -> bool:
    """Whether a second copy is made of a picture in colour: to turn it, or to unpack it from one long strip."""
    tags = image.tag_v2
    is_one_strip = tags.get(Tiff.COMPRESSION, 1) != 1 and len(tags.get(Tiff.STRIPOFFSETS, ())) == 1
    return image.mode not in ("1", "L", "P") and (is_one_strip or tags.get(ORIENTATION, 1) != 1)


def _with_square_pixels(picture: Picture, tallness: float) -> Picture:
    """A standard fax has half as many rows to the inch as columns."""
    stretch = max(tallness, 1 / tallness)
    if not 1.3 < stretch < 4.5 or picture.size[0] * picture.size[1] * stretch > WORKING_PIXELS:
        return picture
    return replace(picture, pixels=cv2.resize(picture.pixels, None, fx=max(1, 1 / tallness), fy=max(1, tallness)))
