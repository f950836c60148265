"""Top-level windows, as the window manager describes them."""

from collections.abc import Callable
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage
from Xlib.xobject.drawable import Window as XWindow

from askew_ui.desktop.shapes import Point, Rect, Window, pixel_at
from askew_ui.desktop.x11.connection import SharedConnection

_ON_THE_USERS_BEHALF = 2
"""The source that task bars give. Requests from plain applications are refused as focus stealing."""


class EwmhWindows:
    def __init__(self) -> None:
        self._connection = SharedConnection()

    def active(self) -> Window | None:
        return self._describe(_active)

    def refresh(self, window: Window) -> Window | None:
        return self._describe(lambda display: display.create_resource_object("window", window.id))

    def at(self, point: Point) -> Window | None:
        return self._describe(lambda display: _topmost(display, *pixel_at(point)))

    def activate(self, window: Window) -> None:
        with self._connection.use() as display:
            root = display.screen().root
            target = display.create_resource_object("window", window.id)
            if not _is_managed(display):
                target.configure(stack_mode=X.Above)
                target.set_input_focus(X.RevertToParent, X.CurrentTime)
            else:
                data = (32, [_ON_THE_USERS_BEHALF, X.CurrentTime, 0, 0, 0])
                message = ClientMessage(window=target, client_type=display.get_atom("_NET_ACTIVE_WINDOW"), data=data)
                root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            display.sync()

    def _describe(self, find: Callable[[Display], XWindow | None]) -> Window | None:
        with self._connection.use() as display:
            try:
                window = find(display)
                return _description(display, window) if window else None
            except (error.BadWindow, error.BadDrawable):
                return None


def _is_managed(display: Display) -> bool:
    return _property(display, display.screen().root, "_NET_SUPPORTING_WM_CHECK") is not None


def _active(display: Display) -> XWindow | None:
    if not _is_managed(display):
        focus = display.get_input_focus().focus
        return None if isinstance(focus, int) else focus
    named = _property(display, display.screen().root, "_NET_ACTIVE_WINDOW")
    return display.create_resource_object("window", named[0]) if named and named[0] else None


def _topmost(display: Display, x: int, y: int) -> XWindow | None:
    root = display.screen().root
    outermost = window = root.translate_coords(root, x, y).child
    # A managed window sits inside its frame. Menus and tooltips have none.
    while window and _property(display, window, "WM_STATE") is None:
        window = window.translate_coords(root, x, y).child
    return window or outermost or None


def _description(display: Display, window: XWindow) -> Window:
    size = window.get_geometry()
    corner = display.screen().root.translate_coords(window, 0, 0)
    # Programs that draw their own frame draw a see-through shadow around it.
    shadow = _property(display, window, "_GTK_FRAME_EXTENTS")
    left, right, top, bottom = shadow if shadow and len(shadow) == 4 else (0, 0, 0, 0)
    rect = Rect.from_edges(
        corner.x + left, corner.y + top, corner.x + size.width - right, corner.y + size.height - bottom
    )
    minimised = display.get_atom("_NET_WM_STATE_HIDDEN") in list(_property(display, window, "_NET_WM_STATE") or ())
    return Window(
        id=window.id,
        pid=(_property(display, window, "_NET_WM_PID") or [0])[0],
        application=_text(display, window, "WM_CLASS", "latin-1").rstrip("\0").rpartition("\0")[2],
        title=_text(display, window, "_NET_WM_NAME", "utf-8") or _text(display, window, "WM_NAME", "latin-1"),
        rect=rect,
        hidden=minimised or window.get_attributes().map_state != X.IsViewable,
    )


def _property(display: Display, window: XWindow, name: str) -> Any:
    found = window.get_full_property(display.get_atom(name), X.AnyPropertyType, sizehint=256)
    return found.value if found else None


def _text(display: Display, window: XWindow, name: str, encoding: str) -> str:
    return bytes(_property(display, window, name) or b"").decode(encoding, "replace")
