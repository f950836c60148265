"""Settings for the global keys. They are typed out, since a screen reader would take many if they were pressed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from askew_ui.app.commands import COMMANDS
from askew_ui.app.windows.fields import Form
from askew_ui.desktop import DesktopError, Hotkey
from askew_ui.i18n import tr
from askew_ui.settings import DEFAULT_HOTKEYS

if TYPE_CHECKING:
    from askew_ui.app.windows.stage import Stage

_NAME = Qt.ItemDataRole.UserRole


class KeysPage(Form):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.core.config)
        self._voice, self._hotkeys = stage.core.voice, stage.hotkeys
        self._list, self._key = QListWidget(), QLineEdit(placeholderText=tr("Type it out, as in Ctrl+Shift+F9"))
        self._awaited: tuple[str, Hotkey] | None = None
        for name in dict.fromkeys([*DEFAULT_HOTKEYS, *COMMANDS]):
            QListWidgetItem(self._list).setData(_NAME, name)
        self.add(tr("Co&mmand"), self._list)
        self.add(tr("&Key, typed out"), self._key)
        self.add_buttons(
            {tr("&Assign"): self._assign, tr("&Remove"): self._remove, tr("Restore &defaults"): self._restore}
        )
        self._key.returnPressed.connect(self._assign)
        self._list.currentRowChanged.connect(self._show_key)
        stage.hotkeys.bound.connect(self._refresh)
        self._list.setCurrentRow(0)
        self._refresh()

    @property
    def _name(self) -> str:
        return self._list.currentItem().data(_NAME)

    def _show_key(self) -> None:
        self._key.setText(self.config.now.hotkeys.get(self._name, ""))

    def _refresh(self) -> None:
        problems = self._hotkeys.problems or {}
        self._list.blockSignals(True)
        for item in map(self._list.item, range(self._list.count())):
            name = item.data(_NAME)
            key = self.config.now.hotkeys.get(name, "").replace("+", " ")
            item.setText(
                ", ".join(filter(None, [tr(COMMANDS[name].title), key, tr("not working") * (name in problems)]))
            )
        self._list.blockSignals(False)
        self._show_key()
        if self._awaited and self._awaited[0] not in problems:
            self._voice.tell(tr("{key} is set. Press it now to check it.").format(key=self._awaited[1].spoken))
        self._awaited = None

    def _assign(self) -> None:
        if not self._key.text().strip():
            self._remove()
            return
        try:
            hotkey = Hotkey.parse(self._key.text())
        except DesktopError as problem:
            self._voice.tell(str(problem))
            return
        hotkeys = self.config.now.hotkeys
        for name, text in hotkeys.items():
            if name in COMMANDS and _is_same(text, hotkey):
                message = tr("{key} is already the key for: {command}.")
                self._voice.tell(message.format(key=hotkey.spoken, command=tr(COMMANDS[name].title)))
                return
        self._voice.hush()
        self._awaited = self._name, hotkey
        self.config.update(hotkeys=hotkeys | {self._name: str(hotkey)})

    def _remove(self) -> None:
        self.config.update(hotkeys=self.config.now.hotkeys | {self._name: ""})
        self._voice.tell(tr("{command} has no key now.").format(command=tr(COMMANDS[self._name].title)))

    def _restore(self) -> None:
        self.config.update(hotkeys=dict(DEFAULT_HOTKEYS))
        self._voice.tell(tr("The default keys are back."))


def _is_same(text: str, hotkey: Hotkey) -> bool:
    try:
        return Hotkey.parse(text) == hotkey
    except DesktopError:
        return False
