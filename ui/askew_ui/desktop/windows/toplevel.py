"""Top-level windows. No call here waits for the program that owns one."""

import ctypes
from ctypes import byref
from ctypes.wintypes import DWORD, POINT, RECT

from askew_ui.desktop.shapes import Point, Rect, Window, pixel_at
from askew_ui.desktop.windows.api import WindowVisitor, dwm, send_mouse_events, user
from askew_ui.desktop.windows.session import program_name

_FRAME_BOUNDS, _CLOAKED = 9, 14
_ROOT, _RESTORE = 2, 9


class TopLevelWindows:
    def active(self) -> Window | None:
        return describe(user.GetForegroundWindow())

    def refresh(self, window: Window) -> Window | None:
        return describe(window.id)

    def at(self, point: Point) -> Window | None:
        return describe(user.GetAncestor(user.WindowFromPoint(POINT(*pixel_at(point))), _ROOT))

    def activate(self, window: Window) -> None:
        if user.IsIconic(window.id):
            user.ShowWindowAsync(window.id, _RESTORE)
        # Windows grants the front to the program that had the last input, and an empty event counts.
        send_mouse_events(0)
        user.SetForegroundWindow(window.id)


def describe(handle: int | None) -> Window | None:
    if not handle or not (pid := _pid(handle)):
        return None
    title = ctypes.create_unicode_buffer(512)
    user.InternalGetWindowText(handle, title, len(title))
    # The frames of all Store apps belong to one process.
    content = user.FindWindowExW(handle, None, "Windows.UI.Core.CoreWindow", None)
    application = program_name(_pid(content) if content else pid)
    return Window(handle, pid, application, title.value, _visible_rect(handle), not _is_shown(handle))


def shown_windows() -> list[Window]:
    """From the top down."""
    handles: list[int] = []

    def visit(handle: int, _: int) -> bool:
        handles.append(handle)
        return True

    user.EnumWindows(WindowVisitor(visit), 0)
    return [window for handle in handles if _is_shown(handle) and (window := describe(handle))]


def outer_rect(handle: int) -> Rect:
    """With the invisible border by which a window is resized."""
    rect = RECT()
    user.GetWindowRect(handle, byref(rect))
    return rect_of(rect)


def rect_of(rect: RECT) -> Rect:
    return Rect.from_edges(rect.left, rect.top, rect.right, rect.bottom)


def _visible_rect(handle: int) -> Rect:
    rect = RECT()
    dwm.DwmGetWindowAttribute(handle, _FRAME_BOUNDS, byref(rect), ctypes.sizeof(rect))
    return rect_of(rect) if rect_of(rect).area else outer_rect(handle)


def _is_shown(handle: int) -> bool:
    if not user.IsWindowVisible(handle) or user.IsIconic(handle):
        return False
    # A window on another virtual desktop is visible, but cloaked.
    cloaked = DWORD()
    dwm.DwmGetWindowAttribute(handle, _CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
    return not cloaked.value


def _pid(handle: int) -> int:
    pid = DWORD()
    user.GetWindowThreadProcessId(handle, byref(pid))
    return pid.value
