"""The pointer."""

import os
from ctypes import byref
from ctypes.wintypes import POINT

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.protocols import Click
from askew_ui.desktop.shapes import Point, pixel_at
from askew_ui.desktop.windows.api import send_mouse_events, user
from askew_ui.desktop.windows.session import is_elevated
from askew_ui.desktop.windows.toplevel import TopLevelWindows
from askew_ui.i18n import tr

_MODIFIERS = {"Shift": 0x10, "Ctrl": 0x11, "Alt": 0x12, "left Windows": 0x5B, "right Windows": 0x5C}
_LEFT, _RIGHT = (0x2, 0x4), (0x8, 0x10)
"""The flags for down and up."""
_BUTTONS_SWAPPED = 23


class Mouse:
    def position(self) -> Point:
        point = POINT()
        if not user.GetCursorPos(byref(point)):
            raise DesktopError(tr("Windows does not say where the pointer is. A security prompt may be open."))
        return point.x, point.y

    def modifiers_held(self) -> bool:
        return any(user.GetAsyncKeyState(key) < 0 for key in _MODIFIERS.values())

    def click(self, point: Point, kind: Click) -> None:
        # Windows drops such a click without a word.
        window = TopLevelWindows().at(point)
        if window and is_elevated(window.pid) and not is_elevated(os.getpid()):
            raise DesktopError(
                tr("Nothing was clicked, because that program runs as administrator. Run Askew as administrator too.")
            )
        main, other = (_RIGHT, _LEFT) if user.GetSystemMetrics(_BUTTONS_SWAPPED) else (_LEFT, _RIGHT)
        events = other if kind == "right" else main
        # A game may confine the pointer, and the click would then land elsewhere.
        arrived = user.SetCursorPos(*pixel_at(point)) and self.position() == pixel_at(point)
        if not (arrived and send_mouse_events(*events)):
            raise DesktopError(tr("Nothing was clicked, because another program holds the pointer."))
