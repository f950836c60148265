"""From a path, bytes or pixels to the decoder of their format."""

import io
import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

import numpy as np

from askew.files import formats, png
from askew.files.limits import MOST_BYTES_HELD, UnreadableFile, check_bytes, decoding
from askew.files.picture import Picture
from askew.files.pixels import from_array
from askew.geometry import Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO | Image | Pixels"


def open_pictures(source: Source, first: int = 1) -> Generator[Picture, None, None]:
    """Each page in turn, decoded when it is asked for. Close the generator, or drop it, to let go of the file.

    An array is grey, BGR or BGRA. A PDF or TIFF starts at page `first`.
    Raises UnreadableFile; if only some pages are at fault, after giving the others.
    """
    if isinstance(source, np.ndarray):
        yield from_array(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _decode(io.BytesIO(source), first)
    elif isinstance(source, str | os.PathLike):
        with _open(os.fspath(source)) as stream:
            yield from _decode(stream, first)
    elif hasattr(source, "read"):
        yield from _decode(source, first)  # type: ignore[arg-type]
    else:
        from askew.files.pillow import from_callers_image

        yield from_callers_image(source)


def _open(name: str) -> BinaryIO:
    if re.match(r"(https?|ftp):[/\\]", name, re.IGNORECASE):
        raise UnreadableFile("That is a web address, and Askew fetches nothing. Copy or save the picture itself.")
    try:
        return Path(name).open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableFile("The file does not exist.") from error
    except OSError as error:
        # Windows reports a folder, and a file that is in use, as a lack of permission.
        if os.path.isdir(name):  # noqa: PTH112  (Path.is_dir raises in its turn)
            raise UnreadableFile("That is a folder, not a file. Choose the files in it.") from error
        if isinstance(error, PermissionError):
            raise UnreadableFile(
                "You have no permission to read the file, or another program has it locked."
            ) from error
        raise UnreadableFile(f"The file cannot be opened: {error.strerror}.") from error


def _decode(stream: BinaryIO, first: int) -> Iterator[Picture]:
    with decoding("picture"):
        if not stream.seekable():
            stream = io.BytesIO(stream.read(MOST_BYTES_HELD + 1))
            check_bytes(stream.seek(0, os.SEEK_END), MOST_BYTES_HELD)
        length = stream.seek(0, os.SEEK_END)
        stream.seek(0)
        kind = formats.identify(stream.read(formats.HEAD))
        check_bytes(length, kind.most_bytes)
        stream.seek(0)
    with decoding(kind.name):
        if kind.name == "PDF":
            from askew.files import pdf

            yield from pdf.pictures(stream, length, first)
        elif kind.name == "TIFF":
            from askew.files import tiff

            yield from tiff.pictures(stream, length, first)
        else:
            yield _only_picture(stream, length, kind.name)


def _only_picture(stream: BinaryIO, length: int, kind: str) -> Picture:
    if kind == "PNG" and (picture := png.plain_picture(stream, length)):
        return picture
    from askew.files import stills

    stream.seek(0)
    return stills.DECODERS[kind](stream)
