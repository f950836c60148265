"""The tray icon. Qt shows it whenever there is a tray, and nothing depends on there being one."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from askew_ui.app.commands import COMMANDS
from askew_ui.app.core import Core
from askew_ui.app.scene import FADE, Scene
from askew_ui.app.windows.icons import app_icon
from askew_ui.app.windows.menus import fill

_GROUPS = (("show", "repeat", "stop"), ("screen", "region", "clipboard", "open"), ("settings", "help", "quit"))


class Tray(QSystemTrayIcon):
    def __init__(self, core: Core, run: Callable[..., None]) -> None:
        super().__init__(app_icon(), toolTip="Askew")
        self._menu = QMenu()
        for names in _GROUPS:
            self._menu.addSeparator()
            fill(self._menu, [COMMANDS[name] for name in names], lambda name: run(name, Scene(core.desktop, FADE)))
        self.setContextMenu(self._menu)
        self.activated.connect(lambda reason: run("show") if reason == self.ActivationReason.Trigger else None)
        self.show()
