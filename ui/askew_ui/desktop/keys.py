"""Key combinations, and what counts as a tap of Ctrl."""

import string
import sys
from collections.abc import Callable
from dataclasses import dataclass

from askew_ui.desktop.errors import DesktopError
from askew_ui.i18n import tr

MODIFIERS = ("Super", "Ctrl", "Alt", "Shift")
"""Super is the Windows key, and Command on a Mac."""
FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, 25))
NAMED_KEYS = (
    *("Space", "Return", "Tab", "Escape", "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown"),
    *("Left", "Up", "Right", "Down", "Print", "Pause"),
)
_ALIASES = {
    **dict.fromkeys(("win", "windows", "meta", "cmd", "command"), "Super"),
    **{"control": "Ctrl", "option": "Alt", "enter": "Return", "esc": "Escape", "ins": "Insert", "del": "Delete"},
    **{"pgup": "PageUp", "pgdown": "PageDown"},
}
_CHARACTERS = string.ascii_uppercase + string.digits + "`-=[]\\;',./"
_NAMES = {name.lower(): name for name in (*MODIFIERS, *FUNCTION_KEYS, *NAMED_KEYS, *_CHARACTERS)} | _ALIASES
_LOCAL_NAMES = {"darwin": {"Super": "Command", "Alt": "Option"}, "win32": {"Super": "Windows"}}


@dataclass(frozen=True, slots=True)
class Hotkey:
    modifiers: frozenset[str]
    key: str
    """A capital letter, a digit, a punctuation mark, or one of `FUNCTION_KEYS` and `NAMED_KEYS`."""

    @classmethod
    def parse(cls, text: str) -> "Hotkey":
        """From text such as "Super+Shift+O" or "cmd+ctrl+f5"."""
        parts = [part.strip() for part in text.split("+")]
        *modifiers, key = (_NAMES.get(part.lower(), "") for part in parts)
        if not key or key in MODIFIERS or not set(modifiers) <= set(MODIFIERS):
            message = tr("{text} is not a key that Askew knows. Write modifiers and then one key, as in Ctrl+Shift+F9.")
            raise DesktopError(message.format(text=text))
        if set(modifiers) <= {"Shift"} and key not in (*FUNCTION_KEYS, "Print", "Pause"):
            message = tr("{text} is needed for typing. Add a modifier such as Ctrl.")
            raise DesktopError(message.format(text=text))
        return cls(frozenset(modifiers), key)

    @classmethod
    def from_qt(cls, text: str) -> "Hotkey":
        """From a QKeySequence's portable text. On a Mac, Qt calls Command "Ctrl" and Control "Meta"."""
        swaps = {"Ctrl": "Super", "Meta": "Ctrl"} if sys.platform == "darwin" else {}
        return cls.parse("+".join(swaps.get(part, part) for part in text.split("+")))

    @property
    def names(self) -> tuple[str, ...]:
        return (*(name for name in MODIFIERS if name in self.modifiers), self.key)

    def __str__(self) -> str:
        """As this system's keyboards name the keys. `parse` reads it back on any system."""
        local = _LOCAL_NAMES.get(sys.platform, {})
        return "+".join(local.get(name, name) for name in self.names)

    @property
    def spoken(self) -> str:
        return str(self).replace("Ctrl", "Control").replace("+", " ")


def taken(hotkey: Hotkey) -> DesktopError:
    message = tr("{key} is taken by another program. Choose another key in Askew's settings.")
    return DesktopError(message.format(key=hotkey.spoken))


def missing(hotkey: Hotkey) -> DesktopError:
    message = tr("This keyboard has no way to press {key}. Choose another key in Askew's settings.")
    return DesktopError(message.format(key=hotkey.spoken))


class CtrlTap:
    """Calls back when Ctrl goes down and up with nothing else in between. It is never told which other key it was."""

    def __init__(self, on_tap: Callable[[], None]) -> None:
        self._on_tap = on_tap
        self.reset()

    def reset(self) -> None:
        self._held = self._alone = False

    def ctrl_down(self) -> None:
        # A held key repeats, which must not wipe out another key that came in between.
        if not self._held:
            self._held = self._alone = True

    def other_input(self) -> None:
        self._alone = False

    def ctrl_up(self) -> None:
        tapped = self._alone
        self.reset()
        if tapped:
            self._on_tap()
