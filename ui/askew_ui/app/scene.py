"""The desktop as the user had it when they asked."""

import time
from dataclasses import replace

from askew_ui.desktop import Capture, Desktop, DesktopError, Point, Rect, ScreenLocked, Window
from askew_ui.i18n import tr

Fractions = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of a window."""

FADE = 0.3
"""Seconds for a window or menu of ours to leave the screen."""


class Scene:
    """Captures when it is asked to. Every method may block."""

    def __init__(self, desktop: Desktop, delay: float = 0) -> None:
        self._desktop = desktop
        self._clear_at = time.monotonic() + delay

    @property
    def desktop(self) -> Desktop:
        """The desktop, once our own windows are out of the way."""
        if (left := self._clear_at - time.monotonic()) > 0:
            time.sleep(left)
        return self._desktop

    def active(self) -> Window | None:
        return self.desktop.active_window()

    def pointer(self) -> Point:
        return self.desktop.pointer()

    def screen(self) -> Capture:
        return self.desktop.capture_screen()

    def window(self) -> Capture:
        return self.desktop.capture_window()

    def rect(self, rect: Rect) -> Capture:
        return self.desktop.capture_rect(rect)

    def focus(self) -> Capture:
        return self.desktop.capture_focus()

    def picture_at(self, point: Point) -> Capture | None:
        return self.desktop.capture_picture_at(point)


class FrozenScene(Scene):
    """Captured before our menu opened, because other programs' menus and tooltips close when it does."""

    def __init__(self, scene: Scene) -> None:
        desktop = scene.desktop
        super().__init__(desktop)
        self._active = desktop.active_window()
        self._screen: Capture | DesktopError
        self._pointer: Point | None = None
        # The menu must open even where nothing can be captured; the reason is kept for the command that needs it.
        try:
            self._screen = desktop.capture_screen()
        except ScreenLocked:
            raise
        except DesktopError as error:
            self._screen = error
        try:
            self._pointer = desktop.pointer()
        except DesktopError:
            self._pointer = None

    def thaw(self) -> None:
        """Our menu has just closed."""
        self._clear_at = time.monotonic() + FADE

    def active(self) -> Window | None:
        return self._active

    def pointer(self) -> Point:
        return self._pointer or super().pointer()

    def screen(self) -> Capture:
        if isinstance(self._screen, DesktopError):
            raise self._screen
        return self._screen

    def window(self) -> Capture:
        if self._active is None:
            return replace(self.screen(), note=tr("The active window is not known, so this is the whole screen."))
        capture = self.rect(self._active.rect)
        is_cut = capture.rect.area < 0.95 * self._active.rect.area
        return replace(capture, window=self._active, note=tr("Part of it is off the screen.") if is_cut else "")

    def rect(self, rect: Rect) -> Capture:
        return self.screen().within(rect)

    def focus(self) -> Capture:
        if self._active:
            self._desktop.focus(self._active)
        return super().focus()


def application_of(capture: Capture) -> str:
    """The name under which a region of this capture is remembered; empty for the whole screen."""
    return capture.window.application if capture.window else ""


def frame_of(capture: Capture) -> Rect:
    return capture.window.rect if capture.window else capture.rect


def part_of(capture: Capture, fractions: Fractions) -> Capture:
    return replace(capture.within(frame_of(capture).part(*fractions)), note="")


def fractions_of(rect: Rect, frame: Rect) -> Fractions:
    left, top, right, bottom = (rect & frame).edges
    xs = [round((x - frame.left) / frame.width, 5) for x in (left, right)]
    ys = [round((y - frame.top) / frame.height, 5) for y in (top, bottom)]
    return xs[0], ys[0], xs[1], ys[1]
