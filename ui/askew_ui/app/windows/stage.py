"""Which of our windows is showing, and who has the keyboard."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from askew_models.packs import Pack
from askew_ui.app.core import Core
from askew_ui.app.hotkeys import Hotkeys
from askew_ui.app.packs import Packs
from askew_ui.app.reading import Reading
from askew_ui.app.reviewing import Reviewing
from askew_ui.app.tasks import Tasks
from askew_ui.app.windows import questions
from askew_ui.app.windows.chooser import Choice, Chooser
from askew_ui.app.windows.colours import apply_colours
from askew_ui.app.windows.icons import app_icon
from askew_ui.app.windows.narrator import Narrator
from askew_ui.app.windows.tray import Tray
from askew_ui.desktop import Capture, DesktopError, Rect, Window

if TYPE_CHECKING:
    from askew_ui.app.windows.main_window import MainWindow
    from askew_ui.app.windows.region_picker import RegionPicker
    from askew_ui.app.windows.settings_dialog import SettingsDialog


class Stage:
    def __init__(
        self,
        core: Core,
        tasks: Tasks,
        reading: Reading,
        reviewing: Reviewing,
        packs: Packs,
        hotkeys: Hotkeys,
        run: Callable[..., None],
    ) -> None:
        self.core, self.tasks, self.reading, self.reviewing = core, tasks, reading, reviewing
        self.packs, self.hotkeys, self.run = packs, hotkeys, run
        self.narrator = Narrator(core)
        self.message = ""
        """The latest since the last request began, for a window that is made later."""
        self._window: MainWindow | None = None
        self._tray: Tray | None = None
        self._focusing = core.lane()
        self._wanted: QWidget | None = None
        self._colours = "system"
        self._picker: RegionPicker | None = None
        self._shown_for: int | None = None
        core.voice.message.connect(lambda message: setattr(self, "message", message))
        tasks.started.connect(lambda: setattr(self, "message", ""))
        core.voice.unheard.connect(self._show_instead)
        reading.wants_window.connect(self.show_window)

    @cached_property
    def _chooser(self) -> Chooser:
        chooser = Chooser(self.narrator)
        chooser.left.connect(self.give_back)
        return chooser

    @cached_property
    def _settings(self) -> SettingsDialog:
        from askew_ui.app.windows.settings_dialog import SettingsDialog

        return SettingsDialog(self)

    @property
    def window(self) -> MainWindow:
        from askew_ui.app.windows.main_window import MainWindow

        self._window = self._window or MainWindow(self)
        return self._window

    def set_up(self) -> None:
        QApplication.setWindowIcon(app_icon())
        self._match_colours()
        self.core.config.changed.connect(self._match_colours)
        self._tray = Tray(self.core, self.run)

    def show_window(self) -> MainWindow:
        self.bring_forward(self.window)
        return self.window

    def show_settings(self) -> None:
        self.core.voice.hush()
        self.bring_forward(self._settings)

    def choose(self, title: str, groups: Sequence[Sequence[Choice]], previous: Window | None) -> None:
        """`previous` gets the keyboard back afterwards."""
        self._chooser.offer(title, groups, previous)
        self.bring_forward(self._chooser)

    def raise_chooser(self) -> bool:
        """False if no menu is open."""
        if is_open := self._chooser.isVisible():
            self.bring_forward(self._chooser)
        return is_open

    def pick_region(self, screen: Capture, first: Rect, previous: Window | None, done: Callable[[Rect], None]) -> None:
        from askew_ui.app.windows.region_picker import RegionPicker

        if self._picker:
            self._picker.finish(accept=False)
        self._picker = RegionPicker(self.core.voice, screen, first)
        self._picker.picked.connect(done)
        self._picker.closed.connect(lambda: self.give_back(previous))
        self._picker.closed.connect(lambda: setattr(self, "_picker", None))
        self.bring_forward(self._picker.open())

    def ask_open_paths(self, done: Callable[[list[Path]], None]) -> None:
        self.bring_forward(questions.open_paths(self._parent(), done))

    def ask_save_path(self, title: str, kinds: str, suffix: str, done: Callable[[Path], None]) -> None:
        self.bring_forward(questions.save_path(self._parent(), title, kinds, suffix, done))

    def confirm_pack(self, pack: Pack) -> None:
        self.bring_forward(questions.confirm_pack(self._parent(), pack, lambda: self.packs.install(pack)))

    def selected_text(self) -> str:
        return self._window.text.selected_text() if self._window and self._window.isVisible() else ""

    def step_aside(self) -> None:
        self._focusing.cancel()
        if self._window:
            self._window.hide()

    def clear_view(self) -> bool:
        """Hide our window if it is in front, since nobody wants it read. True if it was."""
        if in_front := bool(self._window and self._window.isActiveWindow()):
            self.step_aside()
        return in_front

    def bring_forward(self, widget: QWidget) -> None:
        self._focusing.cancel()
        self._wanted = widget
        widget.setWindowState(widget.windowState() & ~Qt.WindowState.WindowMinimized)
        widget.show()
        widget.raise_()
        widget.activateWindow()
        QTimer.singleShot(250, widget, lambda: self._insist(widget))

    def give_back(self, previous: Window | None) -> None:
        """After one of our windows has closed, unless it has opened another."""
        with contextlib.suppress(RuntimeError):  # A dialog that has been deleted.
            if self._wanted and self._wanted.isVisible():
                return
        if previous and not previous.is_ours:
            self._focus(previous)

    def close(self) -> None:
        if self._tray:
            self._tray.hide()
        QApplication.closeAllWindows()

    def _match_colours(self) -> None:
        if (name := self.core.config.now.colours) != self._colours:
            self._colours = name
            apply_colours(name)

    def _insist(self, widget: QWidget) -> None:
        """Window managers take a window that a hotkey has opened for one that is stealing the focus."""
        is_ignored = widget is self._wanted and widget.isVisible() and QApplication.activeWindow() is None
        if is_ignored and self.core.desktop.name == "X11" and widget.internalWinId():
            self._focus(Window(int(widget.winId()), os.getpid(), "", "", Rect(0, 0, 0, 0)))

    def _focus(self, window: Window) -> None:
        def work(job: object) -> None:
            with contextlib.suppress(DesktopError):
                self.core.desktop.focus(window)

        self._focusing.start(work)

    def _parent(self) -> QWidget | None:
        active = QApplication.activeWindow()
        return None if isinstance(active, Chooser) else active

    def _show_instead(self, cause: str) -> None:
        """With no voice, the window is the only way left to answer. It opens once for each request."""
        self.window.status.warn(cause)
        is_ours_in_front = any(each.isVisible() for each in QApplication.topLevelWidgets() if each is not self.window)
        if self._shown_for != self.core.voice.number and not is_ours_in_front and not self.window.isActiveWindow():
            self._shown_for = self.core.voice.number
            self.show_window()
