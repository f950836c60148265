"""The text in large print: a real read-only control, which screen readers and braille displays can walk."""

import bisect
import sys
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QRegularExpression, Qt, QTimer
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QPalette,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from askew.results import Block
from askew_ui.app.core import Core
from askew_ui.app.remarks import is_doubtful
from askew_ui.app.reviewing import Reviewing
from askew_ui.i18n import tr
from askew_ui.speech.review import Unit

_STEPS: dict[int, tuple[Unit, int]] = {
    Qt.Key.Key_Right: ("word", 1),
    Qt.Key.Key_Left: ("word", -1),
    Qt.Key.Key_Down: ("line", 1),
    Qt.Key.Key_Up: ("line", -1),
}
_JUMPS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_BATCH = 30_000
"""Characters added at a time, so that a book does not freeze the window."""


class TextView(QTextEdit):
    def __init__(self, core: Core, reviewing: Reviewing, on_moved: Callable[[int, int], None]) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._core, self._reviewing, self._on_moved = core, reviewing, on_moved
        self._starts: list[int] = []
        """Where each block of the document begins here."""
        self._is_placing = False
        self.setAccessibleName(tr("Text"))
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCursorWidth(3)
        self.viewport().setAcceptDrops(False)
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(22)
        self.cursorPositionChanged.connect(self._on_caret)

    def restyle(self) -> bool:
        """True if the text must be laid out again."""
        font, size = self.font(), self._core.config.now.print_size
        if changed := font.pointSize() != size:
            font.setPointSize(size)
            self.setFont(font)
        return changed

    def reload(self) -> None:
        self._is_placing = True
        self._starts = []
        self.setExtraSelections([])
        self.clear()
        self._is_placing = False
        self.catch_up()
        self.place_caret(*self._core.history.current.position)

    def catch_up(self, through: int = 0) -> None:
        """Add the blocks that are not here yet: at least up to index `through` now, and the rest soon."""
        if not self.isVisible():
            return
        blocks, caret = self._core.history.current.blocks, self.textCursor()
        anchor, position = caret.anchor(), caret.position()
        self._is_placing = True
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        limit = cursor.position() + _BATCH
        cursor.beginEditBlock()
        while len(self._starts) < len(blocks) and (cursor.position() < limit or len(self._starts) <= through):
            self._append(cursor, blocks[len(self._starts)])
        cursor.endEditBlock()
        if self.textCursor().position() != position:
            self.setTextCursor(self._cursor(anchor, position))
        self._is_placing = False
        if len(self._starts) < len(blocks):
            QTimer.singleShot(10, self, self.catch_up)

    def place_caret(self, block: int, offset: int) -> None:
        if block < len(self._core.history.current.blocks):
            self._is_placing = True
            position = self._position(block, offset)
            self.setTextCursor(self._cursor(position, position))
            self._is_placing = False

    def highlight(self, block: int, start: int, end: int) -> None:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self._cursor(self._position(block, start), self._position(block, end))
        colours, style = self.palette(), QTextCharFormat()
        style.setBackground(colours.brush(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight))
        style.setForeground(colours.brush(QPalette.ColorGroup.Active, QPalette.ColorRole.HighlightedText))
        mark.format = style
        self.setExtraSelections([mark])
        place, bar = self.cursorRect(self._cursor(*[self._position(block, start)] * 2)), self.verticalScrollBar()
        if place.top() < 0 or place.bottom() + place.height() > self.viewport().height():
            bar.setValue(bar.value() + place.top() - self.viewport().height() // 4)

    def selected_text(self) -> str:
        return self.textCursor().selectedText().replace("\u2029", "\n")

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.selected_text())
        return data

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A screen reader speaks as the caret moves. Without one, we do."""
        voice, selecting = self._core.voice, event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if voice.alone and not selecting and event.key() in _STEPS:
            self.moveCursor(QTextCursor.MoveOperation.NoMove)
            self._reviewing.move(*_STEPS[event.key()])
            return
        if event.matches(QKeySequence.StandardKey.MoveToNextWord) and sys.platform != "win32":
            self._go_to_end_of_word()
            return
        super().keyPressEvent(event)
        if voice.alone and event.key() in (*_STEPS, *_JUMPS):
            if selecting:
                voice.answer(tr("Selected: {text}").format(text=self.selected_text()[-200:]))
            else:
                self._reviewing.move("line", 0)

    def _go_to_end_of_word(self) -> None:
        """Orca and VoiceOver say the word that the caret has passed. Qt would leave it on the next, to be clicked."""
        found = self.document().find(QRegularExpression(r"\S+"), self.textCursor().position())
        if not found.isNull():
            found.clearSelection()
            self.setTextCursor(found)

    def _append(self, cursor: QTextCursor, block: Block) -> None:
        height = QFontMetricsF(self.font()).height()
        plain, layout = QTextCharFormat(), QTextBlockFormat()
        layout.setLineHeight(125, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        layout.setTabPositions(self._columns(block))
        if block.kind == "heading":
            plain.setFontWeight(QFont.Weight.Bold)
        first = QTextBlockFormat(layout)
        first.setTopMargin(0.5 * height if self._starts else 0)
        if self._starts:
            cursor.insertBlock(first, plain)
        else:
            cursor.setBlockFormat(first)
        self._starts.append(cursor.position())
        for number, row in enumerate(block.text.split("\n")):
            if number:
                cursor.insertBlock(layout, plain)
            cursor.insertText(row, plain)
        doubt = QTextCharFormat()
        doubt.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        for span in block.spans:
            if is_doubtful(span.word):
                ends = (self._position(len(self._starts) - 1, offset) for offset in (span.start, span.end))
                self._cursor(*ends).mergeCharFormat(doubt)

    def _columns(self, block: Block) -> list[QTextOption.Tab]:
        metrics, stops, edge = QFontMetricsF(self.font()), [], 0.0
        rows = [row.split("\t")[:-1] for row in block.text.split("\n")]
        for column in range(max(map(len, rows))):
            edge += max(metrics.horizontalAdvance(row[column]) for row in rows if column < len(row)) + metrics.height()
            stops.append(QTextOption.Tab(edge, QTextOption.TabType.LeftTab))
        return stops

    def _cursor(self, anchor: int, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _position(self, block: int, offset: int) -> int:
        """Qt counts in UTF-16."""
        if block >= len(self._starts):
            self.catch_up(block)
        return self._starts[block] + len(_utf16(self._core.history.current.blocks[block].text[:offset])) // 2

    def _on_caret(self) -> None:
        if self._starts and not self._is_placing:
            position = self.textCursor().selectionStart()
            block = bisect.bisect_right(self._starts, position) - 1
            before = _utf16(self._core.history.current.blocks[block].text)[: 2 * (position - self._starts[block])]
            self._on_moved(block, len(before.decode("utf-16-le", "surrogatepass")))


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
