"""Hotkeys by Carbon, which swallows them, and taps of Ctrl by looking at the modifiers. Neither needs a permission."""

import ctypes
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from ctypes import byref, c_int32, c_uint32, c_ulong, c_void_p

import objc
import Quartz

from askew_ui.desktop.keys import CtrlTap, Hotkey, missing, taken
from askew_ui.desktop.macos.keycodes import key_code
from askew_ui.desktop.macos.mouse import held_modifiers
from askew_ui.desktop.protocols import OnHotkey, OnTap, Problems

_MODIFIERS = {"Super": 0x100, "Shift": 0x200, "Alt": 0x800, "Ctrl": 0x1000}
_OURS, _KEYBOARD, _DIRECT_OBJECT, _HOTKEY_ID = map(int.from_bytes, (b"askw", b"keyb", b"----", b"hkid"))
_PRESSED, _EXCLUSIVE, _NOT_HANDLED = 5, 1, -9874
_OTHER_INPUT = (Quartz.kCGEventKeyDown, Quartz.kCGEventLeftMouseDown, Quartz.kCGEventScrollWheel)
_LOOK_SECONDS = 0.015


class _Pair(ctypes.Structure):
    """An EventTypeSpec or an EventHotKeyID."""

    _fields_ = (("family", c_uint32), ("number", c_uint32))


_Handler = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)
_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.GetApplicationEventTarget.restype = c_void_p
_carbon.GetEventParameter.argtypes = (c_void_p, c_uint32, c_uint32, c_void_p, c_ulong, c_void_p, c_void_p)
_carbon.InstallEventHandler.argtypes = (c_void_p, _Handler, c_ulong, c_void_p, c_void_p, c_void_p)
_carbon.RegisterEventHotKey.argtypes = (c_uint32, c_uint32, _Pair, c_void_p, c_uint32, c_void_p)


class CarbonKeyboard:
    """For the main thread, whose event loop delivers the keys."""

    def __init__(self, on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> None:
        self._on_hotkey, self._on_ctrl_tap = on_hotkey, on_ctrl_tap
        self._bound: dict[int, tuple[str, c_void_p]] = {}
        self._stop_watching: threading.Event | None = None
        self._target = _carbon.GetApplicationEventTarget()
        self._callback, self._handler = _Handler(self._handle), c_void_p()
        pressed = _Pair(_KEYBOARD, _PRESSED)
        _carbon.InstallEventHandler(self._target, self._callback, 1, byref(pressed), None, byref(self._handler))

    def bind(self, keys: Mapping[str, Hotkey]) -> Future[Problems]:
        while self._bound:
            _, (_, reference) = self._bound.popitem()
            _carbon.UnregisterEventHotKey(reference)
        problems: Problems = {}
        reserved = _system_shortcuts()
        for number, (name, hotkey) in enumerate(keys.items(), 1):
            chord = key_code(hotkey.key), sum(_MODIFIERS[modifier] for modifier in hotkey.modifiers)
            identity, reference = _Pair(_OURS, number), c_void_p()
            if chord[0] is None:
                problems[name] = missing(hotkey)
            elif chord in reserved or _carbon.RegisterEventHotKey(
                *chord, identity, self._target, _EXCLUSIVE, byref(reference)
            ):
                problems[name] = taken(hotkey)
            else:
                self._bound[number] = name, reference
        outcome: Future[Problems] = Future()
        outcome.set_result(problems)
        return outcome

    def watch_ctrl(self, watch: bool) -> None:
        if watch and not self._stop_watching:
            self._stop_watching = threading.Event()
            threading.Thread(target=self._watch, args=(self._stop_watching,), name="ctrl", daemon=True).start()
        elif not watch and self._stop_watching:
            self._stop_watching.set()
            self._stop_watching = None

    def close(self) -> None:
        self.watch_ctrl(False)
        self.bind({})
        _carbon.RemoveEventHandler(self._handler)
        self._handler = c_void_p()

    def _handle(self, _next_handler: int, event: int, _context: int) -> int:
        identity = _Pair()
        size = ctypes.sizeof(identity)
        _carbon.GetEventParameter(event, _DIRECT_OBJECT, _HOTKEY_ID, None, size, None, byref(identity))
        if identity.family != _OURS or identity.number not in self._bound:
            return _NOT_HANDLED
        self._on_hotkey(self._bound[identity.number][0])
        return 0

    def _watch(self, stop: threading.Event) -> None:
        tap, inputs = CtrlTap(self._on_ctrl_tap), _count_inputs()
        # The default hotkeys hold Ctrl, and letting go of one is no tap.
        if held_modifiers():
            tap.ctrl_down()
            tap.other_input()
        while not stop.wait(_LOOK_SECONDS):
            held, earlier, inputs = held_modifiers(), inputs, _count_inputs()
            if held & Quartz.kCGEventFlagMaskControl:
                tap.ctrl_down()
            if held & ~Quartz.kCGEventFlagMaskControl or inputs != earlier:
                tap.other_input()
            if not held & Quartz.kCGEventFlagMaskControl:
                tap.ctrl_up()


def _count_inputs() -> int:
    source = Quartz.kCGEventSourceStateHIDSystemState
    return sum(Quartz.CGEventSourceCounterForEventType(source, kind) for kind in _OTHER_INPUT)


def _system_shortcuts() -> set[tuple[int, int]]:
    """Registering one of these succeeds, but the system keeps the key."""
    array = c_void_p()
    if _carbon.CopySymbolicHotKeys(byref(array)) or not array:
        return set()
    try:
        return {
            (int(each["kHISymbolicHotKeyCode"]), each["kHISymbolicHotKeyModifiers"] & sum(_MODIFIERS.values()))
            for each in objc.objc_object(c_void_p=array.value)
            if each["kHISymbolicHotKeyEnabled"]
        }
    finally:
        _carbon.CFRelease(array)
