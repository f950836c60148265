"""What is refused, and in which words. The limits are those that keep a whole reading under 1 GB of memory."""

import contextlib
from collections.abc import Iterator

MOST_PIXELS = 120_000_000
MOST_JPEG_PIXELS = 250_000_000
"""An ordinary JPEG can be decoded straight to a smaller size."""
MOST_COSTLY_PIXELS = 51_000_000
"""For the kinds of file whose decoder holds several copies of the picture."""
LONGEST_SIDE = 100_000
MOST_PAGES = 10_000
MOST_BYTES = 4_000_000_000
MOST_BYTES_HELD = 100_000_000
"""For a pipe, and for the formats whose decoder takes the whole file into memory."""

WORKING_PIXELS = 48_000_000
"""A larger picture is halved until it fits."""


class UnreadableFile(Exception):
    """Its text names the cause in sentences that are ready to speak. It never holds the file's name."""


def check_pixels(size: tuple[int, int], most: int = MOST_PIXELS) -> None:
    width, height = size
    if min(size) < 1:
        raise UnreadableFile("The picture is empty: it has no pixels.")
    if width * height > most:
        limit = f"{most // 1_000_000} megapixels for this kind of file"
    elif max(size) > LONGEST_SIDE:
        limit = f"{LONGEST_SIDE:,} pixels a side"
    else:
        return
    raise UnreadableFile(f"The picture is too large: {width:,} by {height:,} pixels. The limit is {limit}.")


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise UnreadableFile(f"The document has too many pages. The limit is {MOST_PAGES:,}; split it into parts.")


def check_bytes(count: int, most: int) -> None:
    if count > most:
        raise UnreadableFile(f"The file is too large. The limit is {most // 1_000_000:,} megabytes for its kind.")


def cut_short(kind: str) -> UnreadableFile:
    return UnreadableFile(f"The {kind} file is cut short. Its download or copy may be incomplete.")


@contextlib.contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Turns a decoder's failure into its cause. Bad data makes decoders raise nearly any type of exception."""
    try:
        yield
    except UnreadableFile:
        raise
    except MemoryError as error:
        raise UnreadableFile("There is not enough free memory to open the picture.") from error
    except Exception as error:
        raise _cause(error, kind) from error


def _cause(error: Exception, kind: str) -> UnreadableFile:
    words = str(error).lower()
    if isinstance(error, ImportError):
        return UnreadableFile(f"The decoder for {kind} files cannot be loaded. Install Askew again.")
    if isinstance(error, OSError) and error.strerror:
        return UnreadableFile(f"The file cannot be read: {error.strerror}.")
    if "exceeds limit" in words or "security limit" in words:
        limit = f"{MOST_PIXELS // 1_000_000} megapixels, or {MOST_JPEG_PIXELS // 1_000_000} for an ordinary JPEG"
        return UnreadableFile(f"The picture is too large. The limit is {limit}.")
    if "truncated" in words or "end of file" in words:
        return cut_short(kind)
    if "unsupported" in words or "unknown pixel mode" in words:
        return UnreadableFile(f"The {kind} file is damaged, or of a rare kind that Askew cannot open. Save it as PNG.")
    return UnreadableFile(f"The {kind} file is damaged or cut short.")
