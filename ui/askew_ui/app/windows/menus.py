"""Qt's menus, filled from the table of commands."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from askew_ui.app.commands import Command
from askew_ui.i18n import tr


def fill(menu: QMenu, commands: Sequence[Command], run: Callable[[str], object]) -> dict[str, QAction]:
    """The actions by their commands' names."""
    actions: dict[str, QAction] = {}
    for command in commands:
        if command.children:
            actions |= fill(menu.addMenu(tr(command.title)), command.children, run)
        else:
            actions[command.name] = action = menu.addAction(tr(command.title))
            action.triggered.connect(lambda _=False, name=command.name: run(name))
    return actions
