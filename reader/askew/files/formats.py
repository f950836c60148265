"""Which kind of file this is. The first bytes decide, never the name."""

import re
from typing import NamedTuple

from askew.files.limits import MOST_BYTES, MOST_BYTES_HELD, UnreadableFile

HEAD = 1024
"""How many bytes `identify` looks at."""


class Format(NamedTuple):
    name: str
    signature: bytes
    extensions: str
    media_types: str
    most_bytes: int = MOST_BYTES


_FORMATS = (
    Format("PNG", rb"\x89PNG", ".png .apng", "image/png image/apng"),
    Format("JPEG", rb"\xff\xd8\xff", ".jpg .jpeg .jpe .jfif", "image/jpeg"),
    Format("WebP", rb"RIFF....WEBP", ".webp", "image/webp", MOST_BYTES_HELD),
    Format("AVIF", rb"....ftyp(....){0,8}avi[fs]", ".avif .avifs", "image/avif", MOST_BYTES_HELD),
    Format("HEIC", rb"....ftyp(he[iv].|mif1|msf1)", ".heic .heif .hif", "image/heic image/heif", MOST_BYTES_HELD),
    Format("GIF", rb"GIF8[79]a", ".gif", "image/gif"),
    Format("BMP", rb"BM.{13}\0\0\0", ".bmp", "image/bmp"),
    Format("ICO", rb"\0\0\x01\0[^\0]\0", ".ico", "image/vnd.microsoft.icon", MOST_BYTES_HELD),
    Format("TIFF", rb"II[*+]\0|MM\0[*+]", ".tif .tiff", "image/tiff"),
    Format("PNM", rb"P[1-6]\s+[#\d]", ".pnm .pbm .pgm .ppm", "image/x-portable-anymap"),
    # A ZIP archive may hold a PDF near its start; a real one may have a few stray bytes before its header.
    Format("PDF", rb"(?!PK).*?%PDF-\d", ".pdf", "application/pdf"),
)
_OTHERS = (
    (rb"(?i)(\xef\xbb\xbf)?\s*<.*(!doctype html|html)\b", "a web page"),
    (rb"(?i)(\xef\xbb\xbf)?\s*(<.*)?<(!doctype )?svg\b", "an SVG drawing"),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "an office document or an archive"),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture"),
    (rb"\0\0\0\x0cjP  ", "a JPEG 2000 picture"),
    (rb"8BPS", "a Photoshop document"),
    (rb"....ftyp(isom|mp4|M4|qt|3g)|\x1a\x45\xdf\xa3|RIFF....(AVI |WAVE)|ID3|OggS", "a video or a sound"),
)

EXTENSIONS = tuple(extension for known in _FORMATS for extension in known.extensions.split())
"""In small letters and with the dot, for Open dialogs and installers."""
MEDIA_TYPES = tuple(media_type for known in _FORMATS for media_type in known.media_types.split())


def identify(head: bytes) -> Format:
    if not head:
        raise UnreadableFile("The file is empty.")
    for known in _FORMATS:
        if re.match(known.signature, head, re.DOTALL):
            return known
    for signature, kind in _OTHERS:
        if re.match(signature, head, re.DOTALL):
            raise UnreadableFile(f"The file is {kind}, which Askew cannot open. Show it and read its window instead.")
    raise UnreadableFile("The file is not a picture or a PDF document.")
