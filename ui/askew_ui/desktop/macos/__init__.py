"""macOS 13 and later, through PyObjC."""

import Quartz

from askew_ui.desktop.protocols import Accessibility, Keyboard, OnHotkey, OnTap, Pointer, Screen, Windows

NAME = "macOS"


def keyboard(on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard:
    from askew_ui.desktop.macos.hotkeys import CarbonKeyboard

    return CarbonKeyboard(on_hotkey, on_ctrl_tap)


def screen() -> Screen:
    from askew_ui.desktop.macos.retina import RetinaScreen

    return RetinaScreen()


def windows() -> Windows:
    from askew_ui.desktop.macos.toplevel import ListedWindows

    return ListedWindows()


def pointer() -> Pointer:
    from askew_ui.desktop.macos.mouse import Mouse

    return Mouse()


def accessibility() -> Accessibility:
    from askew_ui.desktop.macos.ax import AxObjects

    return AxObjects()


def locked() -> bool:
    session = Quartz.CGSessionCopyCurrentDictionary() or {}
    switched_away = not session.get("kCGSSessionOnConsoleKey", True)
    return switched_away or bool(session.get("CGSSessionScreenIsLocked"))
