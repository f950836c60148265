"""One small protocol for each concern. A platform is a package with a function that opens each of them."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Literal, Protocol

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.keys import Hotkey
from askew_ui.desktop.shapes import Point, Rect, Window

Click = Literal["left", "double", "right"]
Problems = dict[str, DesktopError]
OnHotkey = Callable[[str], None]
OnTap = Callable[[], None]


class Keyboard(Protocol):
    def bind(self, keys: Mapping[str, Hotkey]) -> Future[Problems]:
        """Replace all hotkeys. The result holds those that do not work, under the same names.

        It comes at once, except on Wayland, where the desktop may first ask the user.
        """

    def watch_ctrl(self, watch: bool) -> None:
        """Listen for a tap of Ctrl, or stop listening. Meant for as long as there is speech to stop."""

    def close(self) -> None: ...


class Screen(Protocol):
    def monitors(self) -> list[Rect]:
        """As they are now."""

    def grab(self, rect: Rect | None) -> Capture:
        """A rectangle within the monitors' bounds, or all of them."""

    def grab_active_window(self) -> Capture | None:
        """Asked only where `Windows` does not tell. The picture has no known place on the screen."""

    def grab_when_black(self, rect: Rect, window: Window | None) -> Capture:
        """`grab` gave black: get the picture another way, or raise BlackCapture with the likeliest cause."""


class Windows(Protocol):
    def active(self) -> Window | None: ...

    def refresh(self, window: Window) -> Window | None:
        """The same window as it is now; None once it is closed."""

    def at(self, point: Point) -> Window | None:
        """The topmost window there."""

    def activate(self, window: Window) -> None:
        """Ask for it to be raised and focused."""


class Pointer(Protocol):
    def position(self) -> Point: ...

    def modifiers_held(self) -> bool: ...

    def click(self, point: Point, kind: Click) -> None:
        """One press and release. "double" is the second half of a double click."""


class Accessibility(Protocol):
    """Each answer is None if the program does not tell."""

    def check(self) -> None:
        """Raises DesktopError if no program can be asked."""

    def focused(self, window: Window) -> Rect | None: ...

    def picture_at(self, window: Window, point: Point) -> Rect | None: ...


class Platform(Protocol):
    NAME: str

    def keyboard(self, on_hotkey: OnHotkey, on_ctrl_tap: OnTap) -> Keyboard: ...

    def screen(self) -> Screen: ...

    def windows(self) -> Windows: ...

    def pointer(self) -> Pointer: ...

    def accessibility(self) -> Accessibility: ...

    def locked(self) -> bool: ...
