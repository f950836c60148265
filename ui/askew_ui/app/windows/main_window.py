"""The window that shows the picture beside its text, and takes what is dropped on it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QHideEvent, QImage, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QVBoxLayout, QWidget

from askew.results import Block, Span
from askew_ui.app.commands import COMMANDS, MENUS
from askew_ui.app.documents import Sheet, first_words
from askew_ui.app.threads import Job
from askew_ui.app.transfers import Transfer
from askew_ui.app.windows.finder import Finder
from askew_ui.app.windows.menus import fill
from askew_ui.app.windows.picture_view import PictureView, preview_of
from askew_ui.app.windows.status import Status
from askew_ui.app.windows.text_view import TextView
from askew_ui.app.windows.toolbar import Toolbar
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew_ui.app.windows.stage import Stage

# Elsewhere in the window these keys type, press buttons or finish a search.
_TEXT_ONLY = ("pause", "previous-sentence", "click", "double-click", "right-click")


class MainWindow(QMainWindow):
    """While it is hidden it does no work at all, and catches up when it is shown."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._stage, self._core = stage, stage.core
        core, history = stage.core, stage.core.history
        self._previews = core.lane(lambda error: None)  # Reading has already said what is wrong with a file.
        self._sheet: Sheet | None = None
        self.text = TextView(core, stage.reviewing, self._on_caret)
        self.finder, self.picture = Finder(core, self.text), PictureView()
        self.toolbar, self.status = Toolbar(stage.run), Status(stage)
        self._lay_out()
        self._make_menus()
        self.picture.word_clicked.connect(self._read_from)
        history.replaced.connect(self._reload)
        history.grown.connect(self.text.catch_up)
        history.moved.connect(self._on_moved)
        core.config.changed.connect(lambda: self._reload() if self.text.restyle() else None)
        for signal in (core.voice.progress, core.voice.finished, core.voice.message, core.voice.active):
            signal.connect(self._show_playing)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.text.restyle()
            self._reload()
            self.text.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._show_sheet(None)
            self._stage.tasks.tidy_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.finder.isVisible():
            self.finder.leave()
        elif self._stage.tasks.busy:
            self._stage.run("cancel")
        else:
            self._core.voice.hush()
            self.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Whatever it is, so that what cannot be read is explained. Never as a move, which would delete the original.
        if event.source() is None:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        transfer = Transfer(event.mimeData(), tr("What was dropped is empty."))
        self._stage.reading.transfer(transfer.content, tr("Dropped"))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _lay_out(self) -> None:
        whole, reading, panes = QWidget(), QWidget(), QSplitter()
        panes.setAccessibleName(tr("Picture and text"))
        panes.addWidget(self.picture)
        panes.addWidget(reading)
        panes.setCollapsible(1, False)
        self.setCentralWidget(whole)
        parts = {reading: (self.text, self.finder), whole: (self.toolbar, panes, self.status)}
        for holder, widgets in parts.items():
            column = QVBoxLayout(holder)
            column.setSpacing(0)
            column.setContentsMargins(0, 0, 0, 0)
            for widget in widgets:
                column.addWidget(widget, widget in (self.text, panes))
        room = self.screen().availableSize()
        self.resize(min(1120, room.width() * 9 // 10), min(680, room.height() * 17 // 20))
        panes.setSizes([self.width() * 9 // 20, self.width() * 11 // 20])

    def _make_menus(self) -> None:
        self._stage.narrator.follow_menu(self.menuBar())
        actions: dict[str, QAction] = {}
        for title, commands in MENUS.items():
            shown = [command for command in commands if command.name not in ("show", "menu")]
            actions |= fill(self.menuBar().addMenu(tr(title)), shown, self._stage.run)
        for name, action in actions.items():
            keys = COMMANDS[name].shortcut
            also = keys.replace("Return", "Enter").replace("Ctrl++", "Ctrl+=")
            action.setShortcuts([QKeySequence(each) for each in dict.fromkeys((keys, also)) if each])
            if name in _TEXT_ONLY:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                self.text.addAction(action)
        context = QMenu(self)
        fill(context, [COMMANDS[name] for name in ("copy", "copy-word", "spell", *_TEXT_ONLY[2:])], self._stage.run)
        self._stage.narrator.follow_menu(context)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(lambda point: context.popup(self.text.mapToGlobal(point)))

    def _reload(self) -> None:
        if self.isVisible():
            document = self._core.history.current
            # Qt takes "[*]" for its own mark of a changed document.
            self.setWindowTitle(first_words(document.title, 80).replace("[*]", "[*][*]"))
            self.text.reload()
            self._show_sheet(document.sheet)
            self.picture.setVisible(document.is_help or document.sheet.load is not None)

    def _show_sheet(self, sheet: Sheet | None) -> None:
        def load(job: Job, sheet: Sheet) -> None:
            if sheet.load:
                job.post(self.picture.show_sheet, sheet, preview_of(sheet.load()))

        if sheet is not self._sheet:
            self._sheet = sheet
            self.picture.mark([])
            self._previews.cancel()
            if sheet and sheet.load:
                self._previews.start(partial(load, sheet=sheet))
            else:
                self.picture.show_sheet(None, QImage())

    def _on_moved(self, block: int, start: int, end: int) -> None:
        if self.isVisible() and block < len(self._core.history.current.blocks):
            # A screen reader that we were told to bypass would chatter at a caret that followed our voice.
            is_follower = self._core.voice.is_reading_on and not self._core.voice.alone
            if not is_follower and not (self._core.voice.is_reading_on and self.text.textCursor().hasSelection()):
                self.text.place_caret(block, start)
            self._point_out(block, start, end)

    def _on_caret(self, block: int, offset: int) -> None:
        document = self._core.history.current
        document.position = (block, offset)
        if place := document.review.place():
            self._point_out(*place, in_text=False)

    def _point_out(self, block: int, start: int, end: int, in_text: bool = True) -> None:
        document = self._core.history.current
        self.text.highlight(block, start, end) if in_text else self.text.setExtraSelections([])
        self._show_sheet(document.sheet)
        self.picture.mark([span.word for span in document.blocks[block].spans if span.start < end and start < span.end])

    def _read_from(self, clicked: tuple[Block, Span]) -> None:
        block, span = clicked
        if (index := self._core.history.current.index_of(block)) is not None:
            self._core.history.move(index, span.start, span.end)
            self._stage.reviewing.read_on()

    def _show_playing(self) -> None:
        self.toolbar.set_playing(self._core.voice.is_reading_on)
