"""Naming our own controls aloud, for those who run no screen reader."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QMenuBar,
    QMessageBox,
    QSpinBox,
    QTabBar,
    QWidget,
)

from askew_ui.app.core import Core
from askew_ui.i18n import tr


class Narrator(QObject):
    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core
        self._number = 0
        self._last: QAction | None = None
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._on_focus)

    def say(self, words: str) -> None:
        voice, by_mouse = self._core.voice, QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if voice.alone and self._core.config.now.speak_controls and not by_mouse:
            self._number = voice.answer(words)

    def fall_silent(self) -> None:
        if self._number and self._number == self._core.voice.number:
            self._core.voice.hush()

    def follow(self, window: QWidget) -> None:
        """Say each change that the user makes to one of this window's controls."""
        changes: dict[type[QWidget], tuple[str, ...]] = {
            QComboBox: ("currentIndexChanged",),
            QSpinBox: ("valueChanged",),
            QCheckBox: ("toggled",),
            QTabBar: ("currentChanged",),
            QListWidget: ("currentRowChanged", "itemChanged"),
        }
        for kind, signals in changes.items():
            for control in window.findChildren(kind):
                for signal in signals:
                    getattr(control, signal).connect(self._on_change)

    def follow_menu(self, menu: QMenu | QMenuBar) -> None:
        menu.hovered.connect(self._on_hover)

    @staticmethod
    def name_of(action: QAction) -> str:
        return _without_mnemonic(action.text()).replace("\t", ", ")

    def _on_hover(self, action: QAction) -> None:
        # Each menu above the item reports it too, and again at every move of the mouse.
        menu = self.sender()
        if action is not self._last and isinstance(menu, QWidget) and not menu.underMouse():
            self.say(self.name_of(action))
        self._last = action

    def _on_change(self) -> None:
        if isinstance(control := self.sender(), QWidget) and control.hasFocus():
            self.say(_value(control))

    def _on_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is None or isinstance(new, QMenu | QMenuBar):
            return
        window, words = new.window(), f"{_name(new)}, {_value(new)}".strip(", ")
        if old is not None and old.window() is window:
            self.say(words)
        elif isinstance(window, QDialog):
            question = f"{window.text()} " if isinstance(window, QMessageBox) else ""
            self.say(f"{window.windowTitle()}. {question}{words}")


def _without_mnemonic(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def _name(control: QWidget) -> str:
    if isinstance(control, QTabBar):
        return ""
    parent = control.parentWidget()
    for label in control.window().findChildren(QWidget):
        if getattr(label, "buddy", lambda: None)() in (control, parent) and parent:
            return _without_mnemonic(label.property("text"))
    interface = QAccessible.queryAccessibleInterface(control)
    return interface.text(QAccessible.Text.Name) if interface else ""


def _value(control: QWidget) -> str:
    def ticked(is_on: bool) -> str:
        return tr("checked") if is_on else tr("not checked")

    match control:
        case QCheckBox():
            return ticked(control.isChecked())
        case QAbstractButton():
            return tr("button")
        case QComboBox():
            return control.currentText()
        case QSpinBox() | QLineEdit():
            return control.text()
        case QTabBar():
            return tr("{name} tab").format(name=_without_mnemonic(control.tabText(control.currentIndex())))
        case QListWidget() if item := control.currentItem():
            is_checkable = item.data(Qt.ItemDataRole.CheckStateRole) is not None
            return (
                f"{item.text()}, {ticked(item.checkState() == Qt.CheckState.Checked)}" if is_checkable else item.text()
            )
    return ""
