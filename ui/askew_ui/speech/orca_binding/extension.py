"""The keys for an Orca that loads extensions. It is installed as its package's __init__.py."""

from typing import Any

from orca import keybindings
from orca.command import KeyboardCommand
from orca.extension import Extension

from .keys import KEYS, press


class Askew(Extension):
    GROUP_LABEL = "Askew"
    DESCRIPTION = "Reads the text in a window's picture aloud."

    def _get_commands(self) -> list[Any]:
        return [self._command(*key) for key in KEYS]

    def _command(self, command: str, shifted: bool, description: str) -> Any:
        modifiers = keybindings.ORCA_SHIFT_MODIFIER_MASK if shifted else keybindings.ORCA_MODIFIER_MASK
        return KeyboardCommand(
            f"askew_{command}",
            lambda: press(command, self.controller.present_message_internal),
            self.GROUP_LABEL,
            description,
            desktop_keybinding=keybindings.KeyBinding("g", modifiers),
            laptop_keybinding=keybindings.KeyBinding("g", modifiers),
        )
