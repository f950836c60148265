"""The strip under the text: the latest message, progress, and what can be done about them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QVBoxLayout, QWidget

from askew_ui.app.remarks import describe
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew_ui.app.windows.stage import Stage


def message_label(text: str = "") -> QLabel:
    """Plain text that Tab reaches, so that it can be read in braille at leisure."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return label


class PackProgress(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._packs = stage.packs
        bar, cancel = QProgressBar(), QPushButton(tr("Cancel the download"))
        bar.setAccessibleName(tr("Download"))
        cancel.clicked.connect(stage.packs.cancel)
        stage.packs.progressed.connect(bar.setValue)
        stage.packs.changed.connect(self._refresh)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(bar)
        row.addWidget(cancel)
        self.setHidden(stage.packs.installing is None)

    def _refresh(self) -> None:
        self.setVisible(self._packs.installing is not None)


class Status(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self._packs = stage, stage.packs
        self.warning, self.message = message_label(), message_label()
        self.warning.setStyleSheet("background: #ffe9a8; color: black; padding: 8px; border-radius: 4px")
        self.warning.hide()
        self._pages = QProgressBar(format=tr("%v of %m pages"))
        self._pages.setAccessibleName(tr("Pages read"))
        self._pages.setMaximumWidth(220)
        self._cancel, self._install = QPushButton(tr("Cancel")), QPushButton(tr("Install the pack"))
        self._cancel.clicked.connect(lambda: stage.run("cancel"))
        self._install.clicked.connect(lambda: stage.run("install"))
        row, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(12, 8, 12, 8)
        column.addWidget(self.warning)
        column.addLayout(row)
        row.addWidget(self.message, 1)
        for widget in (self._pages, self._cancel, self._install, PackProgress(stage)):
            row.addWidget(widget)
        voice = stage.core.voice
        for signal in (voice.message, stage.tasks.started, stage.tasks.ended, stage.core.history.replaced):
            signal.connect(self._show_message)
        voice.progress.connect(self.warning.hide)
        stage.tasks.progressed.connect(self._show_pages)
        stage.packs.changed.connect(self._show_offer)
        self._show_pages(*stage.tasks.progress)
        self._show_offer()
        self._show_message()

    def warn(self, cause: str) -> None:
        self.warning.setText(cause)
        self.warning.show()

    def _show_message(self) -> None:
        document = self._stage.core.history.current
        summary = tr("Ready.") if document.is_help else describe(document.sheet)
        self.message.setText(self._stage.message or (tr("Reading.") if self._stage.tasks.busy else summary))

    def _show_pages(self, done: int, total: int) -> None:
        self._pages.setRange(0, max(total, 1))
        self._pages.setValue(done)
        for widget in (self._pages, self._cancel):
            widget.setVisible(total > 0)

    def _show_offer(self) -> None:
        self._install.setVisible(self._packs.offered is not None and self._packs.installing is None)
