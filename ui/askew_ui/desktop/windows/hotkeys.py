"""Hotkeys by RegisterHotKey, which swallows them and reports a clash; taps of Ctrl by raw input.

A keyboard hook would make every key on the system, a screen reader's included, wait for this interpreter.
"""

import ctypes
import queue
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE, MSG, UINT, WORD
from typing import Any

from askew_ui.desktop.keys import FUNCTION_KEYS, CtrlTap, Hotkey, missing, taken
from askew_ui.desktop.protocols import OnHotkey, OnTap, Problems
from askew_ui.desktop.windows.api import RawInput, user

_MODIFIERS = {"Alt": 0x1, "Ctrl": 0x2, "Shift": 0x4, "Super": 0x8}
_NO_REPEAT = 0x4000
_KEYS = {
    **{"Backspace": 0x08, "Tab": 0x09, "Return": 0x0D, "Pause": 0x13, "Escape": 0x1B, "Space": 0x20, "PageUp": 0x21},
    **{"PageDown": 0x22, "End": 0x23, "Home": 0x24, "Left": 0x25, "Up": 0x26, "Right": 0x27, "Down": 0x28},
    **{"Print": 0x2C, "Insert": 0x2D, "Delete": 0x2E},
    **{name: code for code, name in enumerate(FUNCTION_KEYS, 0x70)},
}
_CONTROL_KEYS = (0x11, 0xA2, 0xA3)
_WM_INPUT, _WM_HOTKEY, _WM_JOB = 0x00FF, 0x0312, 0x8000
_MESSAGES_ONLY = -3
_DESKTOP_PAGE, _MOUSE, _KEYBOARD = 1, 2, 6
_REMOVE, _IN_THE_BACKGROUND_TOO = 0x1, 0x100
_WHOLE_INPUT, _FROM_KEYBOARD, _KEY_UP = 0x10000003, 1, 0x1


class _Device(ctypes.Structure):
    _fields_ = (("page", WORD), ("usage", WORD), ("flags", DWORD), ("window", HANDLE))


class RegisteringKeyboard:
    """Hotkeys belong to the thread that made their window, so one thread does it all."""

    def __init__(self, on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> None:
        self._on_hotkey = on_hotkey
        self._tap = CtrlTap(on_ctrl_tap)
        self._names: dict[int, str] = {}
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._window: Future[int] = Future()
        self._thread = threading.Thread(target=self._run, name="hotkeys", daemon=True)
        self._thread.start()

    def bind(self, keys: Mapping[str, Hotkey]) -> Future[Problems]:
        wanted = dict(keys)
        return self._submit(lambda: self._register(wanted))

    def watch_ctrl(self, watch: bool) -> None:
        self._submit(lambda: self._select_raw_input(watch))

    def close(self) -> None:
        self._submit(lambda: user.PostQuitMessage(0))
        self._thread.join()

    def _submit(self, job: Callable[[], Any]) -> Future[Any]:
        done: Future[Any] = Future()
        self._jobs.put((job, done))
        user.PostMessageW(self._window.result(), _WM_JOB, 0, 0)
        return done

    def _run(self) -> None:
        window = user.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, _MESSAGES_ONLY, None, None, None)
        self._window.set_result(window)
        message = MSG()
        while user.GetMessageW(byref(message), None, 0, 0) > 0:
            if message.message == _WM_HOTKEY and message.wParam in self._names:
                self._tap.other_input()
                self._on_hotkey(self._names[message.wParam])
            elif message.message == _WM_INPUT:
                self._hear(message.lParam)
            while not self._jobs.empty():
                job, done = self._jobs.get()
                done.set_result(job())
            user.DispatchMessageW(byref(message))
        self._select_raw_input(False)
        self._register({})
        user.DestroyWindow(window)

    def _register(self, keys: dict[str, Hotkey]) -> Problems:
        window = self._window.result()
        while self._names:
            user.UnregisterHotKey(window, self._names.popitem()[0])
        problems: Problems = {}
        for number, (name, hotkey) in enumerate(keys.items(), 1):
            modifiers = sum(_MODIFIERS[modifier] for modifier in hotkey.modifiers)
            if not (code := _virtual_key(hotkey.key)):
                problems[name] = missing(hotkey)
            elif user.RegisterHotKey(window, number, modifiers | _NO_REPEAT, code):
                self._names[number] = name
            else:
                problems[name] = taken(hotkey)
        return problems

    def _select_raw_input(self, watch: bool) -> None:
        target = (_IN_THE_BACKGROUND_TOO, self._window.result()) if watch else (_REMOVE, None)
        devices = (_Device * 2)(*(_Device(_DESKTOP_PAGE, usage, *target) for usage in (_MOUSE, _KEYBOARD)))
        user.RegisterRawInputDevices(devices, len(devices), ctypes.sizeof(_Device))
        if not watch:
            self._tap.reset()

    def _hear(self, handle: int) -> None:
        raw = RawInput()
        user.GetRawInputData(handle, _WHOLE_INPUT, byref(raw), byref(UINT(ctypes.sizeof(raw))), RawInput.words.offset)
        if raw.type != _FROM_KEYBOARD:
            if raw.words[2]:
                self._tap.other_input()
        elif raw.words[3] not in _CONTROL_KEYS:
            self._tap.other_input()
        elif raw.words[1] & _KEY_UP:
            self._tap.ctrl_up()
        else:
            self._tap.ctrl_down()


def _virtual_key(key: str) -> int:
    """0 if the layout has no such key. Letters and digits have the same code in every layout, even a Cyrillic one."""
    if key in _KEYS:
        return _KEYS[key]
    if key.isalnum():
        return ord(key)
    found: int = user.VkKeyScanW(key)
    return 0 if found == -1 else found & 0xFF
