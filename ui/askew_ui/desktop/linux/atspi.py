"""Where objects are, by AT-SPI. Names and text are never asked for, beyond window titles."""

import contextlib
import time
from collections.abc import Callable, Iterator

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.linux.bus import DAEMON, Bus, BusError, Target
from askew_ui.desktop.shapes import Point, Rect, Window, pixel_at
from askew_ui.i18n import tr

_ACCESSIBLE, _COMPONENT = "org.a11y.atspi.Accessible", "org.a11y.atspi.Component"
_REGISTRY = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
_NOBODY = "/org/a11y/atspi/null"
_ACTIVE, _FOCUSED, _SHOWING, _MANAGES_DESCENDANTS = (1 << bit for bit in (1, 12, 25, 31))
_PICTURE_ROLES = {"animation": 3, "canvas": 6, "drawing area": 18, "icon": 26, "image": 27, "chart": 80, "video": 107}
_SCREEN_COORDINATES = 0
_SEARCH_SECONDS = 3.0
_DEEPEST = 100


class Atspi:
    def check(self) -> None:
        try:
            with _connect():
                return
        except BusError as error:
            message = tr(
                "The accessibility service does not run, so Askew cannot find the focused object or the picture under "
                "the pointer. Install at-spi2-core, then log in again."
            )
            raise DesktopError(message) from error

    def focused(self, window: Window) -> Rect | None:
        return _ask(window, lambda tree: tree.focused())

    def picture_at(self, window: Window, point: Point) -> Rect | None:
        return _ask(window, lambda tree: tree.picture_at(point))


def _ask(window: Window, question: Callable[["_Tree"], Rect | None]) -> Rect | None:
    with contextlib.suppress(BusError), _connect() as bus:
        if (frame := _frame_of(bus, window)) and _extents(bus, frame).area and window.rect.area:
            return question(_Tree(bus, frame, window.rect))
    return None


def _connect() -> Bus:
    with Bus() as session:
        address = session.call(("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus.GetAddress")
    return Bus(address, timeout=_SEARCH_SECONDS)


def _frame_of(bus: Bus, window: Window) -> Target | None:
    """Only the window's own program is asked anything, so another that hangs does no harm."""
    frames = []
    for application in bus.call(_REGISTRY, f"{_ACCESSIBLE}.GetChildren"):
        with contextlib.suppress(BusError):
            if bus.call(DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", application[0]) == window.pid:
                frames += bus.call(application, f"{_ACCESSIBLE}.GetChildren")

    def likeness(frame: Target) -> tuple[bool, bool]:
        return bus.get(frame, f"{_ACCESSIBLE}.Name") == window.title, bool(_states(bus, frame) & _ACTIVE)

    return max(frames, key=likeness, default=None)


def _states(bus: Bus, node: Target) -> int:
    return int(bus.call(node, f"{_ACCESSIBLE}.GetState")[0])


def _extents(bus: Bus, node: Target) -> Rect:
    return Rect(*bus.call(node, f"{_COMPONENT}.GetExtents", "u", _SCREEN_COORDINATES))


class _Tree:
    """One window's objects, in screen coordinates."""

    def __init__(self, bus: Bus, frame: Target, rect: Rect) -> None:
        self._bus, self._frame = bus, frame
        # Qt and scaled GTK count in logical pixels; GTK 4, and everything on Wayland, from the window's corner. The
        # window is known in both systems, which gives the conversion. If the program merely counts the title bar or
        # a shadow as part of its window, there is nothing to convert.
        claimed = _extents(bus, frame)
        self._ours = rect
        self._theirs = rect if claimed & rect == rect else claimed

    def focused(self) -> Rect | None:
        node = self._focused_by_collection() or self._focused_by_search()
        return self._rect(node) if node else None

    def picture_at(self, point: Point) -> Rect | None:
        x, y = pixel_at(self._ours.map_point(point, self._theirs))
        for node in reversed(list(self._path_to(x, y))):
            if self._bus.call(node, f"{_ACCESSIBLE}.GetRole") in _PICTURE_ROLES.values():
                return self._rect(node)
        return None

    def _rect(self, node: Target) -> Rect | None:
        rect = self._theirs.map_rect(_extents(self._bus, node), self._ours)
        return rect if rect.area else None

    def _path_to(self, x: int, y: int) -> Iterator[Target]:
        node = self._frame
        for _ in range(_DEEPEST):
            child = self._bus.call(node, f"{_COMPONENT}.GetAccessibleAtPoint", "iiu", x, y, _SCREEN_COORDINATES)
            if child[1] == _NOBODY or child == node:
                return
            yield (node := child)

    def _focused_by_collection(self) -> Target | None:
        """Browsers and GTK 3 search their own tree in one call, however large the page."""
        match_all, in_tree_order = 1, 1
        rule: tuple = ([_FOCUSED, 0], match_all, {}, match_all, [0] * 4, match_all, [], match_all, False)
        with contextlib.suppress(BusError):
            method, signature = "org.a11y.atspi.Collection.GetMatches", "(aiia{ss}iaiiasib)uib"
            found = self._bus.call(self._frame, method, signature, rule, in_tree_order, 0, True)
            # An item of a closed list claims the focus too. One that is scrolled away is still the best answer.
            return max(reversed(found), key=lambda node: _states(self._bus, node) & _SHOWING, default=None)
        return None

    def _focused_by_search(self) -> Target | None:
        deadline = time.monotonic() + _SEARCH_SECONDS
        found, waiting = None, [self._frame]
        while waiting and time.monotonic() < deadline:
            node = waiting.pop()
            with contextlib.suppress(BusError):
                states = _states(self._bus, node)
                if not states & _SHOWING:
                    continue
                if states & _FOCUSED:
                    # A list has the focus, and so may one of its items.
                    found, waiting = node, []
                if not states & _MANAGES_DESCENDANTS:
                    waiting += self._bus.call(node, f"{_ACCESSIBLE}.GetChildren")
        return found
