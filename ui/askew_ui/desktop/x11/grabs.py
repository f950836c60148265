"""Hotkeys by XGrabKey, which swallows them and reports a clash; taps of Ctrl by XInput's raw events."""

import contextlib
import itertools
import queue
import select
import socket
import struct
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any

from Xlib import XK, X, error
from Xlib.ext import ge, xinput

from askew_ui.desktop.keys import CtrlTap, Hotkey, missing, taken
from askew_ui.desktop.linux.keysyms import keysym_name
from askew_ui.desktop.protocols import OnHotkey, OnTap, Problems
from askew_ui.desktop.x11.connection import connect, lost

_Chord = tuple[int, int]
"""A key code and a mask of modifiers."""

_US_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
_US_KEY_CODES = {key: code for first, row in _US_ROWS.items() for code, key in enumerate(row, first)}
_RAW_INPUT = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask | xinput.RawButtonPressMask


class GrabbingKeyboard:
    """One thread owns the connection, and sleeps until the server or a caller wakes it."""

    def __init__(self, on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> None:
        self._on_hotkey = on_hotkey
        self._tap = CtrlTap(on_ctrl_tap)
        self._display = connect()
        self._root = self._display.screen().root
        self._keys: dict[str, Hotkey] = {}
        self._grabs: dict[_Chord, str] = {}
        self._last_release = (0, 0)
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._caller, self._woken = socket.socketpair()
        self._has_raw_input = self._display.has_extension(xinput.extname)
        if self._has_raw_input:
            # Version 2.0, which python-xlib asks for, is sent nothing while a menu is open.
            opcode = self._display.display.get_extension_major(xinput.extname)
            xinput.XIQueryVersion(display=self._display.display, opcode=opcode, major_version=2, minor_version=2)
        self._thread = threading.Thread(target=self._run, name="hotkeys", daemon=True)
        self._thread.start()

    def bind(self, keys: Mapping[str, Hotkey]) -> Future[Problems]:
        wanted = dict(keys)
        return self._submit(lambda: self._grab(wanted), dict.fromkeys(wanted, lost()))

    def watch_ctrl(self, watch: bool) -> None:
        if self._has_raw_input:
            self._submit(lambda: self._select_raw_input(watch), None)

    def close(self) -> None:
        self._caller.close()
        self._thread.join()

    def _submit(self, job: Callable[[], Any], when_disconnected: Any) -> Future[Any]:
        def attempt() -> Any:
            with contextlib.suppress(error.ConnectionClosedError, OSError):
                return job()
            return when_disconnected

        done: Future[Any] = Future()
        self._jobs.put((attempt, done))
        try:
            self._caller.send(b".")
        except OSError:
            done.set_result(when_disconnected)
        return done

    def _run(self) -> None:
        sources = [self._woken, self._display]
        while True:
            try:
                while len(sources) > 1 and self._display.pending_events():
                    self._handle(self._display.next_event())
            except (error.ConnectionClosedError, OSError):
                sources = [self._woken]
            if self._woken in select.select(sources, [], [])[0]:
                if not self._woken.recv(1):
                    break
                job, done = self._jobs.get()
                done.set_result(job())
        self._woken.close()
        with contextlib.suppress(error.ConnectionClosedError, OSError):
            self._grab({})
            self._display.close()

    def _handle(self, event: Any) -> None:
        if event.type == X.KeyRelease:
            self._last_release = event.detail, event.time
        elif event.type == X.KeyPress:
            # A held key repeats as a release and a press with the same time.
            repeated = self._last_release == (event.detail, event.time)
            if not repeated and (name := self._grabs.get((event.detail, event.state & 0xFF))):
                self._on_hotkey(name)
        elif event.type == X.MappingNotify and event.request != X.MappingPointer:
            self._display.refresh_keyboard_mapping(event)
            self._grab(self._keys)
        elif event.type == ge.GenericEventCode:
            (code,) = struct.unpack_from("=I", event.data, 6)
            is_ctrl = self._display.keycode_to_keysym(code, 0) in (XK.XK_Control_L, XK.XK_Control_R)
            if event.evtype == xinput.RawButtonPress or not is_ctrl:
                self._tap.other_input()
            elif event.evtype == xinput.RawKeyPress:
                self._tap.ctrl_down()
            else:
                self._tap.ctrl_up()

    def _select_raw_input(self, watch: bool) -> None:
        self._root.xinput_select_events([(xinput.AllMasterDevices, [_RAW_INPUT if watch else 0])])
        self._display.sync()
        if not watch:
            self._tap.reset()

    def _grab(self, keys: dict[str, Hotkey]) -> Problems:
        """Make the server's grabs match `keys`, never letting go of one that stays."""
        problems: Problems = {}
        grabs: dict[_Chord, str] = {}
        tried = set(self._grabs)
        modifiers = self._display.get_modifier_mapping()
        for name, hotkey in keys.items():
            chords = self._chords(hotkey, modifiers)
            tried.update(chords)
            if not chords:
                problems[name] = missing(hotkey)
            elif grabs.keys() & chords or not self._grab_all(chords - self._grabs.keys()):
                problems[name] = taken(hotkey)
            else:
                grabs |= dict.fromkeys(chords, name)
        for chord in tried - grabs.keys():
            self._root.ungrab_key(*chord)
        self._display.sync()
        self._keys, self._grabs = keys, grabs
        return problems

    def _grab_all(self, chords: set[_Chord]) -> bool:
        refusal = error.CatchError(error.BadAccess)
        for chord in chords:
            self._root.grab_key(*chord, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
        self._display.sync()
        return refusal.get_error() is None

    def _chords(self, hotkey: Hotkey, modifiers: list[list[int]]) -> set[_Chord]:
        """Every way to press the key: X counts Caps Lock, Num Lock and Scroll Lock as modifiers."""

        def mask_of(keysym: int) -> int:
            codes = {code for code, _ in self._display.keysym_to_keycodes(keysym)}
            return next((1 << bit for bit, members in enumerate(modifiers) if codes.intersection(members)), 0)

        masks = {
            "Shift": X.ShiftMask,
            "Ctrl": X.ControlMask,
            "Alt": mask_of(XK.XK_Alt_L) or X.Mod1Mask,
            "Super": mask_of(XK.XK_Super_L) or X.Mod4Mask,
        }
        held = sum({masks[name] for name in hotkey.modifiers})
        # A layout without Latin letters keeps the key where a US keyboard has it.
        keysym = XK.string_to_keysym(keysym_name(hotkey.key))
        code = self._display.keysym_to_keycode(keysym) or _US_KEY_CODES.get(hotkey.key)
        locks = itertools.product((0, X.LockMask), (0, mask_of(XK.XK_Num_Lock)), (0, mask_of(XK.XK_Scroll_Lock)))
        return {(code, held | caps | number | scroll) for caps, number, scroll in locks} if code else set()
