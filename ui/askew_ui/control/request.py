"""A request, checked."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .wire import LONGEST_REQUEST, MOST_PIXELS, Refused, read_message

_COMMAND = re.compile(r"[a-z][a-z_-]{0,39}")


@dataclass(frozen=True, slots=True)
class Request:
    command: str
    """A short lower-case word. The handler refuses those that it does not know."""
    paths: tuple[Path, ...] = ()
    """Absolute. They need not exist."""
    thorough: bool = False
    width: int = 0
    height: int = 0
    pixels: bytes = field(default=b"", repr=False)
    """For "recognize": blue, green, red and one ignored byte for each pixel, the top row first."""


def read_request(stream: io.BufferedIOBase) -> Request:
    """Raises Refused for anything malformed, having read no more than the limits allow."""
    message = read_message(stream, LONGEST_REQUEST)
    command, paths, thorough = message.get("command"), message.get("paths", []), message.get("thorough", False)
    if not isinstance(command, str) or not _COMMAND.fullmatch(command):
        raise Refused("The command must be a short lower-case word.")
    if not isinstance(paths, list) or not all(map(_is_absolute_path, paths)):
        raise Refused("The paths must be a list of absolute file names.")
    if not isinstance(thorough, bool):
        raise Refused("Thorough must be true or false.")
    picture = _read_picture(stream, message.get("width"), message.get("height")) if command == "recognize" else ()
    return Request(command, tuple(map(Path, paths)), thorough, *picture)


def _is_absolute_path(value: object) -> bool:
    try:
        return isinstance(value, str) and b"\0" not in os.fsencode(value) and Path(value).is_absolute()
    except UnicodeEncodeError:
        return False


def _read_picture(stream: io.BufferedIOBase, width: Any, height: Any) -> tuple[int, int, bytes]:
    if not all(type(side) is int and side > 0 for side in (width, height)):
        raise Refused("The width and height must be whole numbers above 0.")
    if width * height > MOST_PIXELS:
        raise Refused(f"The picture has more than {MOST_PIXELS // 1_000_000} million pixels.")
    pixels = stream.read(width * height * 4)
    if len(pixels) < width * height * 4:
        raise Refused("The pixels were cut short.")
    return width, height, pixels
