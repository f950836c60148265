"""X11, with the services that Linux desktops share."""

from askew_ui.desktop.linux import accessibility, locked
from askew_ui.desktop.protocols import Keyboard, OnHotkey, OnTap, Pointer, Screen, Windows

__all__ = ["NAME", "accessibility", "keyboard", "locked", "pointer", "screen", "windows"]

NAME = "X11"


def keyboard(on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard:
    from askew_ui.desktop.x11.grabs import GrabbingKeyboard

    return GrabbingKeyboard(on_hotkey, on_ctrl_tap)


def screen() -> Screen:
    from askew_ui.desktop.mss_screen import MssScreen
    from askew_ui.desktop.x11.connection import display_name

    display_name()
    return MssScreen()


def windows() -> Windows:
    from askew_ui.desktop.x11.ewmh import EwmhWindows

    return EwmhWindows()


def pointer() -> Pointer:
    from askew_ui.desktop.x11.xtest import XTestPointer

    return XTestPointer()
