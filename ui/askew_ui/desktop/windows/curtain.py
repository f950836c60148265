"""Capture under a screen curtain, which blackens the finished screen but not each window's own picture."""

import contextlib
import ctypes
import struct

import numpy as np

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import BlackCapture
from askew_ui.desktop.mss_screen import MssScreen, from_bgra
from askew_ui.desktop.shapes import Rect, Window
from askew_ui.desktop.windows.api import gdi, user
from askew_ui.desktop.windows.toplevel import outer_rect, shown_windows
from askew_ui.i18n import tr

_RENDER_FULL_CONTENT = 0x2
"""Takes the compositor's copy, so that browsers and others that draw by GPU are not blank."""
_EXTENDED_STYLE, _CLICK_THROUGH = -20, 0x20


class CurtainProofScreen(MssScreen):
    def grab_when_black(self, rect: Rect, window: Window | None) -> Capture:
        capture = assemble(rect, window)
        if not capture.is_black:
            return capture
        if self.grab(None).is_black:
            raise BlackCapture(
                tr(
                    "The whole screen is black, so a screen curtain seems to be on, and this cannot be read under it. "
                    "If nobody can see your screen, switch the curtain off and try again."
                )
            )
        raise BlackCapture.unexplained()


def assemble(rect: Rect, only: Window | None) -> Capture:
    """What the screen would show in `rect`, from the pictures of all windows, or of one and its menus."""
    pixels = np.zeros((rect.height, rect.width, 3), np.uint8)
    unpainted = np.ones((rect.height, rect.width), bool)
    for window in shown_windows():
        part = window.rect & rect
        left, top = part.left - rect.left, part.top - rect.top
        place = np.s_[top : top + part.height, left : left + part.width]
        if not part.area or not unpainted[place].any() or (only and window.pid != only.pid) or _is_overlay(window):
            continue
        picture = _picture_of(window.id)
        if picture and picture.rect & part == part:
            np.copyto(pixels[place], picture.within(part).pixels, where=unpainted[place][..., None])
        unpainted[place] = False
    return Capture(pixels, rect)


def _is_overlay(window: Window) -> bool:
    return bool(user.GetWindowLongW(window.id, _EXTENDED_STYLE) & _CLICK_THROUGH)


def _picture_of(handle: int) -> Capture | None:
    # PrintWindow waits for the window's program.
    if user.IsHungAppWindow(handle):
        return None
    rect, bits = outer_rect(handle), ctypes.c_void_p()
    top_down_bgra = struct.pack("<IiiHH28x", 40, rect.width, -rect.height, 1, 32)
    with contextlib.ExitStack() as undo:
        bitmap = gdi.CreateDIBSection(None, top_down_bgra, 0, ctypes.byref(bits), None, 0)
        undo.callback(gdi.DeleteObject, bitmap)
        canvas = gdi.CreateCompatibleDC(None)
        undo.callback(gdi.DeleteDC, canvas)
        if not (bitmap and gdi.SelectObject(canvas, bitmap) and user.PrintWindow(handle, canvas, _RENDER_FULL_CONTENT)):
            return None
        gdi.GdiFlush()
        return from_bgra(ctypes.string_at(bits, rect.area * 4), rect.width, rect)
