"""What a new user is told."""

import contextlib

from askew.results import Block, Page
from askew_ui.app.commands import COMMANDS
from askew_ui.app.documents import Document, Sheet
from askew_ui.desktop import DesktopError, Hotkey
from askew_ui.i18n import tr
from askew_ui.settings import Settings
from askew_ui.speech import plain_blocks


def way_to(name: str, settings: Settings) -> str:
    """How to give a command, to follow "press" or "with": "Super Shift U, then V"."""
    with contextlib.suppress(DesktopError):
        return Hotkey.parse(settings.hotkeys.get(name, "")).spoken
    if name == "menu":
        return tr("the key that you give to the command askew menu")
    return tr("{menu}, then {letter}").format(menu=way_to("menu", settings), letter=COMMANDS[name].letter)


def three_keys(settings: Settings) -> list[str]:
    return [
        tr("{key} reads the window you are in.").format(key=way_to("window", settings)),
        tr("{key} reads the clipboard.").format(key=way_to("clipboard", settings)),
        tr("{key} opens the command menu.").format(key=way_to("menu", settings)),
    ]


def spoken_welcome(settings: Settings) -> str:
    invitation = tr("Tap Control to stop me. Try it now: go to any window and press {key}.")
    return " ".join([tr("Welcome to Askew."), *three_keys(settings), invitation.format(key=way_to("window", settings))])


def help_document(settings: Settings) -> Document:
    blocks = [
        Block("heading", (), tr("Press a key, hear the picture"), ()),
        *plain_blocks("\n\n".join([*three_keys(settings), tr("Tap Control to stop the speech.")])),
        Block("heading", (), tr("In this window"), ()),
        *plain_blocks(
            tr(
                "Drop or paste a picture or a PDF, or open one with Control O.\n\n"
                "The arrow keys walk the text. Space pauses and reads on. F2 spells a word. "
                "Enter clicks it, in the program that it came from.\n\n"
                "Escape closes this window, and Askew keeps running. The menu bar lists every command with its key."
            )
        ),
    ]
    return Document(tr("Welcome"), Sheet(Page(tuple(blocks), (0, 0))), is_help=True)
