"""The session's lock, and the processes in it."""

import contextlib
import ctypes
from collections.abc import Iterator
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE, LONG
from pathlib import PureWindowsPath

from askew_ui.desktop.windows.api import kernel, security, terminal

_THIS_SESSION, _SESSION_INFO_EX, _LOCKED = 0xFFFFFFFF, 25, 0
_SESSION_FLAGS_OFFSET = 16
"""In a WTSINFOEXW: the level, padding to eight bytes, the session's number and its state come first."""
_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20


def locked() -> bool:
    info = ctypes.c_void_p()
    terminal.WTSQuerySessionInformationW(None, _THIS_SESSION, _SESSION_INFO_EX, byref(info), byref(DWORD()))
    if not info.value:
        return False
    try:
        return LONG.from_address(info.value + _SESSION_FLAGS_OFFSET).value == _LOCKED
    finally:
        terminal.WTSFreeMemory(info)


def program_name(pid: int) -> str:
    """Such as "notepad". Empty if the process does not tell."""
    path = ctypes.create_unicode_buffer(32768)
    with _process(pid) as process:
        kernel.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
    return PureWindowsPath(path.value).stem.lower()


def is_elevated(pid: int) -> bool:
    token, elevated = HANDLE(), DWORD()
    with _process(pid) as process:
        if security.OpenProcessToken(process, _TOKEN_QUERY, byref(token)):
            security.GetTokenInformation(token, _TOKEN_ELEVATION, byref(elevated), 4, byref(DWORD()))
            kernel.CloseHandle(token)
    return bool(elevated.value)


@contextlib.contextmanager
def _process(pid: int) -> Iterator[int | None]:
    handle = kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid)
    try:
        yield handle
    finally:
        if handle:
            kernel.CloseHandle(handle)
