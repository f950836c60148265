"""Windows 10 and later, through ctypes."""

from askew_ui.desktop.protocols import Accessibility, Keyboard, OnHotkey, OnTap, Pointer, Screen, Windows
from askew_ui.desktop.windows.session import locked

__all__ = ["NAME", "accessibility", "keyboard", "locked", "pointer", "screen", "windows"]

NAME = "Windows"


def keyboard(on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard:
    from askew_ui.desktop.windows.hotkeys import RegisteringKeyboard

    return RegisteringKeyboard(on_hotkey, on_ctrl_tap)


def screen() -> Screen:
    from askew_ui.desktop.windows.curtain import CurtainProofScreen

    return CurtainProofScreen()


def windows() -> Windows:
    from askew_ui.desktop.windows.toplevel import TopLevelWindows

    return TopLevelWindows()


def pointer() -> Pointer:
    from askew_ui.desktop.windows.mouse import Mouse

    return Mouse()


def accessibility() -> Accessibility:
    from askew_ui.desktop.windows.automation import Automation

    return Automation()
