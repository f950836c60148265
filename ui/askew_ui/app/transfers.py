"""What a drop or the clipboard holds."""

import urllib.parse
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, QUrl
from PySide6.QtGui import QImage

from askew_ui.app.threads import Problem
from askew_ui.i18n import tr

LONGEST_TEXT = 1_000_000
Source: TypeAlias = Path | bytes
Content: TypeAlias = list[Source] | str

# As they were copied, because converting through the system's bitmap loses transparency.
_WHOLE_FILES = ("image/png", "image/webp", "image/tiff", "image/jpeg", "image/gif", "image/avif", "application/pdf")
_SECRET_MARKS = ("x-kde-passwordManagerHint", "concealed-type", "ExcludeClipboardContentFromMonitorProcessing")
_DRAGGED_FILES = ("application/octet-stream", 'application/x-qt-windows-mime;value="FileContents"')


class Transfer:
    """Make it on the UI thread, while the data is still on offer. `content` may then be called on any thread."""

    def __init__(self, data: QMimeData | None, when_empty: str) -> None:
        data = data or QMimeData()
        self._when_empty = when_empty
        self._offered = any("/" in kind for kind in data.formats())
        self._is_secret = any(mark in kind for kind in data.formats() for mark in _SECRET_MARKS)
        self._urls = data.urls()
        self._text = data.text() if any(kind.startswith("text/plain") for kind in data.formats()) else ""
        # Office programs add a picture to copied text, whereas browsers add an address to a copied picture.
        self._has_prose = bool(self._text.strip()) and not _is_address(self._text)
        self._picture = None if self._has_prose and not self._urls else _picture(data)

    @classmethod
    def of_types(cls, types: Mapping[str, bytes], when_empty: str) -> "Transfer":
        data = QMimeData()
        for kind, content in types.items():
            data.setData(kind, content)
        return cls(data, when_empty)

    def content(self) -> Content:
        """Pictures and files, or else text. Raises Problem."""
        if self._is_secret:
            raise Problem(tr("That is marked as a password, so it is not read aloud."))
        files: list[Source] = [Path(url.toLocalFile()) for url in self._urls if url.isLocalFile()]
        if files and not (self._picture and not Path(self._urls[0].toLocalFile()).exists()):
            return files
        if self._picture:
            return [_encoded(self._picture) if isinstance(self._picture, QImage) else self._picture]
        address = bytes(self._urls[0].toEncoded().data()).decode() if self._urls else self._text.strip()
        if address.startswith("data:image/"):
            header, _, payload = address.partition(",")
            raw = urllib.parse.unquote_to_bytes(payload)
            return [bytes(QByteArray.fromBase64(raw).data()) if header.endswith(";base64") else raw]
        if address.startswith("file:") and not self._has_prose:
            return [Path(QUrl(address).toLocalFile())]
        if self._urls or (address and not self._has_prose):
            message = tr(
                "That is only a web address, and Askew fetches nothing from the web. "
                "Choose Copy Image in the browser, or save the picture. The address is {address}"
            )
            raise Problem(message.format(address=address[:300]))
        if len(self._text) > LONGEST_TEXT:
            raise Problem(tr("That text is too long to read: it has more than a million characters."))
        if self._has_prose:
            return self._text
        raise Problem(
            tr("That is not a picture, a file or text.") if self._offered and not self._text else self._when_empty
        )


def _is_address(text: str) -> bool:
    text = text.strip()
    return (
        text.startswith(("http://", "https://", "file:", "blob:", "data:image/")) and len(text.split(maxsplit=1)) == 1
    )


def _picture(data: QMimeData) -> bytes | QImage | None:
    offered = data.formats()
    kinds = [kind for wanted in (*_WHOLE_FILES, *_DRAGGED_FILES) for kind in offered if kind.startswith(wanted)]
    for kind in kinds:
        if content := bytes(data.data(kind).data()):
            return content
    image = data.imageData() if data.hasImage() else None
    if isinstance(image, QImage) and not image.isNull():
        return image
    return next((bytes(data.data(kind).data()) for kind in offered if kind.startswith("image/")), None)


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 100)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
