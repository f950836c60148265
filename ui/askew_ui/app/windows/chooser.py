"""A menu that can be opened from anywhere: the commands, the areas or the history."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QCursor,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QMenu, QVBoxLayout

from askew_ui.app.windows.narrator import Narrator
from askew_ui.desktop import Window


class Choice(NamedTuple):
    title: str
    key: str
    act: Callable[[], object]
    leads_on: bool = False
    """Whether `act` offers further choices."""


class _Menu(QMenu):
    chosen = Signal(object)
    """A Choice, or None for none of them."""

    def __init__(self, title: str, groups: Sequence[Sequence[Choice]]) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(title)
        self._choices: dict[QAction, Choice] = {}
        for group in filter(None, groups):
            self.addSeparator()
            for choice in group:
                text = choice.title.replace("&", "&&") + "…" * choice.leads_on
                self._choices[self.addAction(f"{text}\t{choice.key}" if choice.key else text)] = choice
        self.removeAction(self.actions()[0])
        self.triggered.connect(lambda action: self.chosen.emit(self._choices[action]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # By key and not by text, since the hotkey's modifiers may still be down.
        keyed = [choice for choice in self._choices.values() if choice.key and ord(choice.key) == event.key()]
        current = self._choices.get(self.activeAction())
        if keyed:
            self.chosen.emit(keyed[0])
        elif event.key() == Qt.Key.Key_Escape:
            self.chosen.emit(None)
        elif event.key() == Qt.Key.Key_Right and current and current.leads_on:
            self.chosen.emit(current)
        elif event.key() not in (Qt.Key.Key_Alt, Qt.Key.Key_Left):  # QMenu would hide itself.
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


class Chooser(QDialog):
    """A window around the menu, because a bare pop-up gets neither the keyboard nor a screen reader's attention."""

    left = Signal(object)
    """Closed by the user; with the window that was active before."""

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self._narrator = narrator
        self._previous: Window | None = None
        self._menu: _Menu | None = None
        self._heading = QLabel(textFormat=Qt.TextFormat.PlainText, margin=8)
        font = self._heading.font()
        font.setBold(True)
        self._heading.setFont(font)
        self._column = QVBoxLayout(self)
        self._column.setSpacing(0)
        self._column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._column.setContentsMargins(2, 2, 2, 2)
        self._column.addWidget(self._heading)

    def offer(self, title: str, groups: Sequence[Sequence[Choice]], previous: Window | None) -> None:
        old, menu = self._menu, _Menu(title, groups)
        self._menu, self._previous = menu, previous
        self.setWindowTitle(title)
        self._heading.setText(title)
        self._column.addWidget(menu)
        menu.show()
        menu.setFocus()
        if old:
            old.hide()
            old.deleteLater()
        menu.chosen.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        menu.setActiveAction(menu.actions()[0])
        self._narrator.say(f"{title}. {self._narrator.name_of(menu.actions()[0])}")
        self._narrator.follow_menu(menu)
        screen = (QGuiApplication.screenAt(QCursor.pos()) or self.screen()).availableGeometry()
        self._heading.setVisible(4 + menu.sizeHint().height() + self._heading.sizeHint().height() < screen.height())
        self._column.activate()
        self.move(screen.center() - self.rect().center())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.hide()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(self.palette().highlight(), 4))
            painter.drawRect(self.rect())

    def hideEvent(self, event: QHideEvent) -> None:
        if self._menu:
            # Its choices hold a capture of the whole screen.
            self._menu.hide()
            self._menu.deleteLater()
            self._menu = None

    def _choose(self, choice: Choice | None) -> None:
        if not self.isVisible():
            return
        if choice and choice.leads_on:
            choice.act()
            return
        self.hide()
        self._narrator.fall_silent()
        if choice:
            choice.act()
        self.left.emit(self._previous)
