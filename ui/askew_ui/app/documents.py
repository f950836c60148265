"""What has been read. It is kept in memory only."""

from __future__ import annotations

import bisect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from askew.results import Block, Order, Page
from askew_ui.app.threads import Problem
from askew_ui.i18n import tr
from askew_ui.speech import Review, plain_blocks

if TYPE_CHECKING:
    from askew.geometry import Pixels
    from askew_ui.desktop import Capture

HISTORY_LENGTH = 20
HISTORY_CHARACTERS = 200_000


@dataclass(eq=False)
class Sheet:
    """One picture or page."""

    page: Page
    label: Block | None = None
    """Such as "Page 2 of 9", in a document that has several."""
    codes: tuple[Block, ...] = ()
    capture: Capture | None = None
    load: Callable[[], Pixels] | None = None
    """Gives its pixels again. It may block."""
    order: Order = "auto"

    @classmethod
    def of_text(cls, text: str) -> Sheet:
        return cls(Page(tuple(plain_blocks(text)), (0, 0)))

    @property
    def content(self) -> tuple[Block, ...]:
        return (*self.page.blocks, *self.codes)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return (self.label, *self.content) if self.label else self.content


class Document:
    """The outcome of one request, with the place that the user has reached in it."""

    def __init__(self, title: str, *sheets: Sheet, is_help: bool = False) -> None:
        self.title, self.is_help = title, is_help
        self.restart(*sheets)

    def restart(self, *sheets: Sheet) -> None:
        self.sheets: list[Sheet] = []
        self.blocks: list[Block] = []
        self.starts: list[int] = []
        """The index of each sheet's first block."""
        self.position = (0, 0)
        """A block's index and an offset in its text."""
        self._indices: dict[int, int] = {}
        self._review = Review()
        for sheet in sheets:
            self.add(sheet)

    def add(self, sheet: Sheet) -> None:
        self.sheets.append(sheet)
        self.starts.append(len(self.blocks))
        for block in sheet.blocks:
            self._indices[id(block)] = len(self.blocks)
            self.blocks.append(block)

    def index_of(self, block: Block | None) -> int | None:
        return self._indices.get(id(block))

    @property
    def sheet_index(self) -> int:
        return bisect.bisect_right(self.starts, self.position[0]) - 1

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.sheet_index]

    @property
    def review(self) -> Review:
        """At `position`. It is filled only as far as needed, because most results are never walked."""
        for block in self.blocks[len(self._review.blocks) : self.position[0] + 3]:
            self._review.add(block)
        self._review.go_to(*self.position)
        return self._review

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)


def first_words(text: str, length: int = 48) -> str:
    words = " ".join(text[: 4 * length].split())
    return words if len(words) <= length else words[:length].rsplit(" ", 1)[0] + "…"


class History(QObject):
    replaced = Signal()
    """`current` is another document, or its text has changed."""
    grown = Signal()
    moved = Signal(int, int, int)
    """A block's index, and the start and end of the part of its text to point out."""

    def __init__(self, first: Document) -> None:
        super().__init__()
        self.current = first
        self.documents: list[Document] = []
        """Those with text, the newest first."""

    @property
    def result(self) -> Document:
        """The current document, for a command that needs something to have been read."""
        if self.current.is_help:
            raise Problem(tr("Nothing has been read yet."))
        return self.current

    @property
    def text_result(self) -> Document:
        if not self.result.blocks:
            raise Problem(tr("The last picture had no text."))
        return self.current

    def show(self, document: Document) -> None:
        if document is not self.current:
            # Pixels are large, and the screen that they showed has moved on.
            for sheet in self.current.sheets:
                sheet.capture = sheet.load = None
        self.current = document
        if document.blocks and not document.is_help and document not in self.documents:
            self._remember(document)
        self.replaced.emit()

    def extend(self, document: Document, sheet: Sheet) -> None:
        document.add(sheet)
        if len(document.sheets) == 1:
            self.show(document)
        elif document is self.current:
            self.grown.emit()

    def revise(self, document: Document, index: int, sheet: Sheet) -> None:
        """Put another reading in the place of one sheet, and go to its start."""
        document.restart(*document.sheets[:index], sheet, *document.sheets[index + 1 :])
        document.position = (document.starts[index], 0)
        self.show(document)

    def move(self, block: int, start: int, end: int) -> None:
        self.current.position = (block, start)
        self.moved.emit(block, start, end)

    def clear(self, replacement: Document) -> None:
        self.documents.clear()
        self.show(replacement)

    def _remember(self, document: Document) -> None:
        older, self.documents = self.documents, [document]
        room = HISTORY_CHARACTERS
        for each in older[: HISTORY_LENGTH - 1]:
            if each.blocks != document.blocks:
                self.documents.append(each)
                room -= sum(len(block.text) for block in each.blocks)
            if room < 0:
                break
