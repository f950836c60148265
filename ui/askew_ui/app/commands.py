"""Everything the app can be told to do. Menus, hotkeys and the control channel are all made from this table."""

from collections.abc import Iterator
from typing import NamedTuple

from askew_ui.i18n import QT_TR_NOOP


class Command(NamedTuple):
    name: str
    title: str
    letter: str = ""
    """Its key in the command menu. Without one it is not in that menu."""
    shortcut: str = ""
    """Its key in the main window, as Qt writes it."""
    children: tuple["Command", ...] = ()
    """With these it is only a submenu."""


def _submenu(title: str, letter: str, *children: Command) -> Command:
    return Command("", title, letter, children=children)


MENUS = {
    QT_TR_NOOP("&Read"): (
        Command("window", QT_TR_NOOP("Read the window"), "W"),
        Command("screen", QT_TR_NOOP("Read the screen"), "S"),
        Command("clipboard", QT_TR_NOOP("Read the clipboard"), "I", "Ctrl+V"),
        Command("pointer", QT_TR_NOOP("Read under the pointer"), "P"),
        Command("focus", QT_TR_NOOP("Read the focused object"), "F"),
        Command("highlighted", QT_TR_NOOP("Read the highlighted item"), "G"),
        Command("open", QT_TR_NOOP("Open files"), "O", "Ctrl+O"),
    ),
    QT_TR_NOOP("Re&gion"): (
        Command("region", QT_TR_NOOP("Draw a region"), "R"),
        Command("areas", QT_TR_NOOP("Choose an area"), "A"),
        Command("remembered", QT_TR_NOOP("Read the remembered region"), "M"),
        _submenu(
            QT_TR_NOOP("Watch"),
            "K",
            Command("watch", QT_TR_NOOP("Watch the window"), "W"),
            Command("watch-subtitles", QT_TR_NOOP("Watch the bottom third"), "B"),
            Command("watch-remembered", QT_TR_NOOP("Watch the remembered region"), "M"),
            Command("watch-stop", QT_TR_NOOP("Stop watching"), "X"),
        ),
    ),
    QT_TR_NOOP("&Text"): (
        Command("show", QT_TR_NOOP("View the text"), "V"),
        Command("repeat", QT_TR_NOOP("Repeat"), "T", "Ctrl+R"),
        Command("look-again", QT_TR_NOOP("Look again"), "L", "Ctrl+L"),
        Command("order", QT_TR_NOOP("Switch rows and columns"), "N", "Ctrl+T"),
        Command("copy", QT_TR_NOOP("Copy"), "C", "Ctrl+C"),
        Command("history", QT_TR_NOOP("History"), "H", "Ctrl+H"),
        _submenu(
            QT_TR_NOOP("Click"),
            "D",
            Command("click", QT_TR_NOOP("Click the word"), "C", "Return"),
            Command("double-click", QT_TR_NOOP("Double-click the word"), "D", "Shift+Return"),
            Command("right-click", QT_TR_NOOP("Right-click the word"), "R", "Ctrl+Return"),
        ),
        _submenu(
            QT_TR_NOOP("Find and save"),
            "U",
            Command("find", QT_TR_NOOP("Find"), "F", "Ctrl+F"),
            Command("find-next", QT_TR_NOOP("Find next"), "", "F3"),
            Command("find-previous", QT_TR_NOOP("Find previous"), "", "Shift+F3"),
            Command("copy-word", QT_TR_NOOP("Copy the word"), "W", "Ctrl+Shift+C"),
            Command("copy-line", QT_TR_NOOP("Copy the line"), "L", "Ctrl+Shift+L"),
            Command("save-text", QT_TR_NOOP("Save as text"), "T", "Ctrl+S"),
            Command("save-audio", QT_TR_NOOP("Save as audio"), "A", "Ctrl+Shift+S"),
        ),
        _submenu(
            QT_TR_NOOP("Review"),
            "J",
            Command("pause", QT_TR_NOOP("Pause or read on"), "P", "Space"),
            Command("describe", QT_TR_NOOP("Describe the page"), "D", "Ctrl+I"),
            Command("spell", QT_TR_NOOP("Spell the word"), "S", "F2"),
            Command("next-word", QT_TR_NOOP("Next word"), "W", "Alt+Right"),
            Command("previous-word", QT_TR_NOOP("Previous word"), "Q", "Alt+Left"),
            Command("next-line", QT_TR_NOOP("Next line"), "L", "Alt+Down"),
            Command("previous-line", QT_TR_NOOP("Previous line"), "K", "Alt+Up"),
            Command("next-block", QT_TR_NOOP("Next block"), "B", "Ctrl+Down"),
            Command("previous-block", QT_TR_NOOP("Previous block"), "V", "Ctrl+Up"),
            Command("next-page", QT_TR_NOOP("Next page"), "G", "Ctrl+PgDown"),
            Command("previous-page", QT_TR_NOOP("Previous page"), "F", "Ctrl+PgUp"),
            Command("previous-sentence", QT_TR_NOOP("Go back a sentence"), "Z", "Backspace"),
            Command("faster", QT_TR_NOOP("Faster"), "I", "F8"),
            Command("slower", QT_TR_NOOP("Slower"), "U", "F7"),
        ),
    ),
    QT_TR_NOOP("&Askew"): (
        Command("menu", QT_TR_NOOP("Command menu")),
        Command("stop", QT_TR_NOOP("Stop"), "X"),
        Command("cancel", QT_TR_NOOP("Cancel reading or downloading")),
        Command("larger", QT_TR_NOOP("Larger print"), "", "Ctrl++"),
        Command("smaller", QT_TR_NOOP("Smaller print"), "", "Ctrl+-"),
        Command("install", QT_TR_NOOP("Install the offered pack"), "Y"),
        Command("settings", QT_TR_NOOP("Settings"), "E", "Ctrl+,"),
        Command("help", QT_TR_NOOP("Help"), "Z", "F1"),
        Command("quit", QT_TR_NOOP("Quit"), "Q", "Ctrl+Q"),
    ),
}


def _leaves(commands: tuple[Command, ...]) -> Iterator[Command]:
    for command in commands:
        yield from _leaves(command.children) if command.children else [command]


COMMANDS = {command.name: command for menu in MENUS.values() for command in _leaves(menu)}
