"""The rules that are the same on every platform."""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import DesktopError, ScreenLocked, WindowClosed, WindowCovered
from askew_ui.desktop.protocols import (
    Accessibility,
    Click,
    Keyboard,
    OnHotkey,
    OnTap,
    Platform,
    Pointer,
    Screen,
    Windows,
)
from askew_ui.desktop.shapes import Point, Rect, Window
from askew_ui.i18n import tr

PATIENCE = 3.0
"""Seconds to wait for a window to come forward, or for the user to let go of the keys."""
_BETWEEN_CLICKS = 0.04
"""Seconds. Qt sees no double click in two that bear the same time, and Windows' clock ticks every 16 ms."""


def current_platform() -> Platform:
    if sys.platform == "win32":
        from askew_ui.desktop import windows

        return windows
    if sys.platform == "darwin":
        from askew_ui.desktop import macos

        return macos
    from askew_ui.desktop import wayland, x11

    # Wayland sessions have an X display too, but it shows black and hears no keys.
    on_wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return wayland if on_wayland else x11


class Desktop:
    """Cheap to make; make it after the QApplication. Any thread may call it, but only `keyboard` never waits."""

    def __init__(self, platform: Platform | None = None) -> None:
        self._platform = platform or current_platform()
        self.name = self._platform.NAME
        """One of "X11", "Wayland", "Windows" and "macOS"."""

    @cached_property
    def _screen(self) -> Screen:
        return self._platform.screen()

    @cached_property
    def _windows(self) -> Windows:
        return self._platform.windows()

    @cached_property
    def _pointer(self) -> Pointer:
        return self._platform.pointer()

    @cached_property
    def _accessibility(self) -> Accessibility:
        return self._platform.accessibility()

    def warm_up(self) -> None:
        """Load and connect now, so that the first capture is as quick as the rest. Captures nothing; never fails."""
        for step in (self.locked, self.active_window, self.monitors):
            with contextlib.suppress(DesktopError):
                step()

    def limits(self) -> list[str]:
        """What cannot be done here although capture works, each with its cause."""
        found = []
        for attempt in (lambda: self._windows.active(), self.pointer, self._accessibility.check):
            try:
                attempt()
            except DesktopError as limit:
                found.append(str(limit))
        return found

    def keyboard(self, on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard:
        """Make and use it on the UI thread. The callbacks come on any thread, `on_hotkey` with the key's name."""
        return self._platform.keyboard(on_hotkey, on_ctrl_tap)

    def locked(self) -> bool:
        """Captures and clicks check this themselves. Ask before reading anything else, and before speaking."""
        return self._platform.locked()

    def monitors(self) -> list[Rect]:
        return self._screen.monitors()

    def active_window(self) -> Window | None:
        """None if there is none, or if this desktop does not tell."""
        try:
            return self._windows.active()
        except DesktopError:
            return None

    def pointer(self) -> Point:
        return self._pointer.position()

    def clipboard(self) -> dict[str, bytes] | None:
        """The clipboard by MIME type, where a program without focus cannot ask Qt for it. Elsewhere None: ask Qt."""
        if self.name != "Wayland":
            return None
        from askew_ui.desktop.wayland import clipboard

        return clipboard.read()

    def capture_screen(self) -> Capture:
        """All monitors in one picture."""
        return self._grab(None, None)

    def capture_rect(self, rect: Rect, window: Window | None = None) -> Capture:
        """As much of `rect` as is on the screen. With `window`, recaptures and clicks are tied to that window."""
        if not rect.area:
            raise DesktopError(tr("That area is empty."))
        pieces = [piece for monitor in self.monitors() if (piece := rect & monitor).area]
        if not pieces:
            raise DesktopError(tr("That is off the screen. Move or scroll it into view, then try again."))
        capture = self._grab(Rect.around(pieces), window)
        # Maximised windows overhang their monitor by a border.
        if sum(piece.area for piece in pieces) < 0.95 * rect.area:
            return replace(capture, note=tr("Part of it is off the screen."))
        return capture

    def capture_window(self, window: Window | None = None) -> Capture:
        """A window where it now is, by default the active one. With no active window, the whole screen, and a note."""
        window = self._visible(window) if window else self.active_window()
        if window is None:
            return self._active_window_unseen()
        self._require_shown(window)
        return self.capture_rect(window.rect, window)

    def capture_focus(self) -> Capture:
        """The object that has the keyboard focus. If its program does not tell, its window, and a note."""
        window = self.active_window()
        if window and (rect := self._accessibility.focused(window)):
            return self._capture_object(rect, window)
        capture = self.capture_window()
        if capture.window is None:
            return capture
        return replace(capture, note=tr("This program does not say what has the focus, so this is its whole window."))

    def capture_picture_at(self, point: Point) -> Capture | None:
        """The picture at this place, such as `pointer()`. None if no program says that there is one."""
        try:
            window = self._windows.at(point)
            rect = window and self._accessibility.picture_at(window, point)
        except DesktopError:
            return None
        return self._capture_object(rect, window) if rect and window else None

    def recapture(self, capture: Capture) -> Capture:
        """The same area again. It follows its window, and keeps its share of a window that has been resized.

        Raises WindowCovered rather than show another program.
        """
        if capture.window is None:
            return self.capture_rect(capture.rect)
        window = self._visible(capture.window)
        rect = capture.window.rect.map_rect(capture.rect, window.rect)
        fresh = self.capture_rect(rect, window)
        samples = ((rect.left + share * rect.width, rect.top + share * rect.height) for share in (0.5, 0.2, 0.8))
        if any(top and not top.goes_with(window) for top in map(self._windows.at, samples)):
            raise WindowCovered(tr("Another window is in front of it."))
        return fresh

    def focus(self, window: Window) -> None:
        """Bring a window forward, give it the keyboard, and wait until it has it."""

        def is_active() -> bool:
            active = self._windows.active()
            return active is not None and active.id == window.id

        if is_active():
            return
        self._windows.activate(self._current(window))
        if not _wait_until(is_active):
            raise DesktopError(tr("The window would not come to the front. A dialog may be waiting in front of it."))

    def click(self, capture: Capture, point: Point, kind: Click = "left") -> None:
        """Click where `point`, in the capture's own pixels, was seen, unless its window has moved or is covered.

        To check first that a word is still there: `focus(capture.window)`, `recapture(capture)`, and read that.
        """
        self._require_unlocked()
        if not _wait_until(lambda: not self._pointer.modifiers_held()):
            raise DesktopError(tr("Nothing was clicked, because a key such as Shift or Control is held down."))
        place = capture.to_screen(point)
        if window := capture.window:
            self.focus(window)
            if self._current(window).rect != window.rect:
                raise DesktopError(tr("Nothing was clicked, because the window has moved. Read it again."))
            if not _wait_until(lambda: self._shows(window, place)):
                raise DesktopError(tr("Nothing was clicked, because another window is in the way."))
        if not any(monitor.holds(place) for monitor in self.monitors()):
            raise DesktopError(tr("Nothing was clicked, because that place is no longer on the screen."))
        if kind == "double":
            self._pointer.click(place, "left")
            time.sleep(_BETWEEN_CLICKS)
        self._pointer.click(place, kind)

    def _grab(self, rect: Rect | None, window: Window | None) -> Capture:
        self._require_unlocked()
        capture = self._screen.grab(rect)
        if capture.is_black:
            capture = self._screen.grab_when_black(capture.rect, window)
        return replace(capture, window=window)

    def _active_window_unseen(self) -> Capture:
        try:
            self._windows.active()
            note = tr("No window is active, so this is the whole screen.")
        except DesktopError:
            self._require_unlocked()
            if (capture := self._screen.grab_active_window()) and not capture.is_black:
                return replace(capture, window=Window(0, 0, "", "", capture.rect))
            note = tr("This desktop does not say where its windows are, so this is the whole screen.")
        return replace(self.capture_screen(), note=note)

    def _capture_object(self, rect: Rect, window: Window) -> Capture:
        # An object may be scrolled partly or wholly out of its window, and then its place shows something else.
        shown = rect & window.rect
        if not shown.area:
            raise DesktopError(tr("That is scrolled out of view. Scroll to it, then try again."))
        capture = self.capture_rect(shown, window)
        return replace(capture, note=tr("Part of it is out of view.")) if shown.area < 0.95 * rect.area else capture

    def _current(self, window: Window) -> Window:
        if current := self._windows.refresh(window):
            return current
        raise WindowClosed(tr("That window has been closed."))

    def _visible(self, window: Window) -> Window:
        window = self._current(window)
        self._require_shown(window)
        return window

    def _shows(self, window: Window, place: Point) -> bool:
        top = self._windows.at(place)
        return top is not None and top.goes_with(window)

    def _require_unlocked(self) -> None:
        if self.locked():
            raise ScreenLocked(tr("The screen is locked."))

    @staticmethod
    def _require_shown(window: Window) -> None:
        if window.hidden:
            raise DesktopError(tr("The window is minimised or on another workspace. Switch to it, then try again."))


def _wait_until(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
