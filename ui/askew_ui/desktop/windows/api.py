"""The system's libraries, with a prototype for each call that passes a handle: ctypes would cut it to 32 bits."""

import ctypes
from ctypes import c_int, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, LONG, LPARAM, LPCWSTR, POINT, SHORT, UINT, WCHAR, WORD, WPARAM
from typing import Any

_PER_MONITOR_AWARE = -4
_ADDRESS = c_void_p

# Objects of our own: prototypes set on the shared `ctypes.windll` would break other libraries.
user, gdi, kernel, security, dwm, terminal = (
    ctypes.WinDLL(name, use_last_error=True)
    for name in ("user32", "gdi32", "kernel32", "advapi32", "dwmapi", "wtsapi32")
)
WindowVisitor = ctypes.WINFUNCTYPE(BOOL, HANDLE, LPARAM)

_PROTOTYPES: tuple[tuple[Any, ...], ...] = (
    (dwm.DwmGetWindowAttribute, LONG, HANDLE, DWORD, _ADDRESS, DWORD),
    (gdi.CreateCompatibleDC, HANDLE, HANDLE),
    (gdi.CreateDIBSection, HANDLE, HANDLE, _ADDRESS, UINT, _ADDRESS, HANDLE, DWORD),
    (gdi.DeleteDC, BOOL, HANDLE),
    (gdi.DeleteObject, BOOL, HANDLE),
    (gdi.SelectObject, HANDLE, HANDLE, HANDLE),
    (kernel.CloseHandle, BOOL, HANDLE),
    (kernel.OpenProcess, HANDLE, DWORD, BOOL, DWORD),
    (kernel.QueryFullProcessImageNameW, BOOL, HANDLE, DWORD, _ADDRESS, _ADDRESS),
    (security.GetTokenInformation, BOOL, HANDLE, c_int, _ADDRESS, DWORD, _ADDRESS),
    (security.OpenProcessToken, BOOL, HANDLE, DWORD, _ADDRESS),
    (terminal.WTSFreeMemory, None, _ADDRESS),
    (terminal.WTSQuerySessionInformationW, BOOL, HANDLE, DWORD, c_int, _ADDRESS, _ADDRESS),
    (user.CreateWindowExW, HANDLE, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, HANDLE, HANDLE, HANDLE, _ADDRESS),
    (user.DestroyWindow, BOOL, HANDLE),
    (user.EnumWindows, BOOL, WindowVisitor, LPARAM),
    (user.FindWindowExW, HANDLE, HANDLE, HANDLE, LPCWSTR, LPCWSTR),
    (user.GetAncestor, HANDLE, HANDLE, UINT),
    (user.GetAsyncKeyState, SHORT, c_int),
    (user.GetForegroundWindow, HANDLE),
    (user.GetRawInputData, UINT, HANDLE, UINT, _ADDRESS, _ADDRESS, UINT),
    (user.GetWindowLongW, LONG, HANDLE, c_int),
    (user.GetWindowRect, BOOL, HANDLE, _ADDRESS),
    (user.GetWindowThreadProcessId, DWORD, HANDLE, _ADDRESS),
    (user.InternalGetWindowText, c_int, HANDLE, _ADDRESS, c_int),
    (user.IsHungAppWindow, BOOL, HANDLE),
    (user.IsIconic, BOOL, HANDLE),
    (user.IsWindowVisible, BOOL, HANDLE),
    (user.PostMessageW, BOOL, HANDLE, UINT, WPARAM, LPARAM),
    (user.PrintWindow, BOOL, HANDLE, HANDLE, UINT),
    (user.RegisterHotKey, BOOL, HANDLE, c_int, UINT, UINT),
    (user.SetForegroundWindow, BOOL, HANDLE),
    (user.SetProcessDpiAwarenessContext, BOOL, HANDLE),
    (user.ShowWindowAsync, BOOL, HANDLE, c_int),
    (user.UnregisterHotKey, BOOL, HANDLE, c_int),
    (user.VkKeyScanW, SHORT, WCHAR),
    (user.WindowFromPoint, HANDLE, POINT),
)
for _function, _result, *_arguments in _PROTOTYPES:
    _function.restype, _function.argtypes = _result, _arguments

# All coordinates are device pixels from here on. Qt asks for the same, and whoever comes second changes nothing.
user.SetProcessDpiAwarenessContext(_PER_MONITOR_AWARE)


class _MouseEvent(ctypes.Structure):
    _fields_ = (("x", LONG), ("y", LONG), ("wheel", DWORD), ("flags", DWORD), ("time", DWORD), ("extra", _ADDRESS))


class _Input(ctypes.Structure):
    """An INPUT of type 0. The mouse is the largest member of its union."""

    _fields_ = (("type", DWORD), ("mouse", _MouseEvent))


class RawInput(ctypes.Structure):
    """A RAWINPUT. `words[2]` is a mouse's button flags; `words[1]` is a key's flags, and `words[3]` its virtual key."""

    _fields_ = (("type", DWORD), ("size", DWORD), ("device", HANDLE), ("background", WPARAM), ("words", WORD * 12))


def send_mouse_events(*flags: int) -> bool:
    events = (_Input * len(flags))(*(_Input(mouse=_MouseEvent(flags=each)) for each in flags))
    return bool(user.SendInput(len(flags), events, ctypes.sizeof(_Input)) == len(flags))
