"""Wayland, where a program sees only what the portals or the compositor choose to tell."""

from askew_ui.desktop.linux import accessibility, locked
from askew_ui.desktop.protocols import Keyboard, OnHotkey, OnTap, Pointer, Screen, Windows

__all__ = ["NAME", "accessibility", "keyboard", "locked", "pointer", "screen", "windows"]

NAME = "Wayland"


def keyboard(on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard:
    from askew_ui.desktop.wayland.shortcuts import PortalKeyboard

    return PortalKeyboard(on_hotkey)


def screen() -> Screen:
    from askew_ui.desktop.wayland.screenshot import PortalScreen

    return PortalScreen()


def windows() -> Windows:
    from askew_ui.desktop.wayland.sway import SwayWindows

    return SwayWindows()


def pointer() -> Pointer:
    from askew_ui.desktop.wayland.sway import SwayPointer

    return SwayPointer()
