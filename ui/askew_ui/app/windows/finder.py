"""Finding words in the text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QWidget

from askew_ui.app.core import Core
from askew_ui.app.windows.text_view import TextView
from askew_ui.i18n import tr


class Finder(QWidget):
    def __init__(self, core: Core, text: TextView) -> None:
        super().__init__(visible=False)
        self._core, self._text = core, text
        self._words = QLineEdit()
        self._words.setAccessibleName(tr("Find"))
        self._words.returnPressed.connect(lambda: self.search(from_here=True))
        label = QLabel(tr("Find"), textFormat=Qt.TextFormat.PlainText)
        label.setBuddy(self._words)
        row = QHBoxLayout(self)
        row.addWidget(label)
        row.addWidget(self._words)
        self.setFocusProxy(self._words)

    def open(self) -> None:
        self.show()
        self._words.setFocus()
        self._words.selectAll()

    def leave(self) -> None:
        self.hide()
        self._text.setFocus()

    def search(self, backwards: bool = False, from_here: bool = False) -> None:
        if not (words := " ".join(self._words.text().split())):
            self.open()
            return
        voice, history, text = self._core.voice, self._core.history, self._text
        text.catch_up(len(history.current.blocks))
        flags = QTextDocument.FindFlag.FindBackward if backwards else QTextDocument.FindFlag(0)
        start = text.textCursor()
        if from_here:
            start.setPosition(start.selectionStart())
        found = text.document().find(words, start, flags)
        if wrapped := found.isNull():
            start.movePosition(QTextCursor.MoveOperation.End if backwards else QTextCursor.MoveOperation.Start)
            found = text.document().find(words, start, flags)
        if found.isNull():
            voice.tell(tr("{words} was not found.").format(words=words))
            return
        text.setTextCursor(found)
        # A screen reader says the match itself when the focus comes back to the text.
        must_say = voice.alone or text.hasFocus()
        self.leave()
        if must_say:
            again = [tr("From the end.") if backwards else tr("From the top.")] if wrapped else []
            voice.answer([*again, *history.current.review.move("line", 0)])
