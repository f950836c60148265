"""Windows and clicks on sway, by its own socket. Wayland itself offers neither, so elsewhere these fail."""

import json
import os
import socket
import struct
from collections.abc import Iterator
from typing import Any

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.protocols import Click
from askew_ui.desktop.shapes import Point, Rect, Window, pixel_at
from askew_ui.desktop.wayland.outputs import monitors
from askew_ui.i18n import tr

_HEADER = struct.Struct("=6sII")
_RUN_COMMAND, _GET_TREE = 0, 4
_Node = dict[str, Any]


class SwayWindows:
    def active(self) -> Window | None:
        return next((_describe(view) for view in _views() if view["focused"]), None)

    def refresh(self, window: Window) -> Window | None:
        return next((_describe(view) for view in _views() if view["id"] == window.id), None)

    def at(self, point: Point) -> Window | None:
        shown = (window for window in map(_describe, _views()) if not window.hidden)
        return next((window for window in shown if window.rect.holds(point)), None)

    def activate(self, window: Window) -> None:
        _ask(_RUN_COMMAND, f"[con_id={window.id}] focus")


class SwayPointer:
    def position(self) -> Point:
        raise DesktopError(tr("Wayland does not tell programs where the pointer is. Read the window or a region."))

    def modifiers_held(self) -> bool:
        """Wayland does not tell."""
        return False

    def click(self, point: Point, kind: Click) -> None:
        x, y = pixel_at(point)
        # Sway counts the pointer's place from the corner of all monitors together.
        corner = Rect.around(monitors())
        button = "button3" if kind == "right" else "button1"
        steps = (f"set {x - corner.left} {y - corner.top}", f"press {button}", f"release {button}")
        results = _ask(_RUN_COMMAND, ";".join(f"seat - cursor {step}" for step in steps))
        if not all(result["success"] for result in results):
            raise DesktopError(tr("The desktop refused the click."))


def _views() -> Iterator[_Node]:
    """From the top down."""
    return _views_in(_ask(_GET_TREE))


def _views_in(node: _Node) -> Iterator[_Node]:
    if "pid" in node:
        yield node
    for child in (*reversed(node.get("floating_nodes", [])), *node.get("nodes", [])):
        yield from _views_in(child)


def _describe(view: _Node) -> Window:
    frame, inside = view["rect"], view["window_rect"]
    rect = Rect(frame["x"] + inside["x"], frame["y"] + inside["y"], inside["width"], inside["height"])
    application = view.get("app_id") or view.get("window_properties", {}).get("class") or ""
    return Window(view["id"], view["pid"], application, view.get("name") or "", rect, not view.get("visible"))


def _ask(kind: int, payload: str = "") -> Any:
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(5)
            connection.connect(os.environ["SWAYSOCK"])
            connection.sendall(_HEADER.pack(b"i3-ipc", len(payload), kind) + payload.encode())
            with connection.makefile("rb") as reply:
                _, length, _ = _HEADER.unpack(reply.read(_HEADER.size))
                # A window's title may be any bytes.
                return json.loads(reply.read(length).decode(errors="replace"))
    except (KeyError, OSError, struct.error) as error:
        message = tr(
            "This Wayland desktop does not let programs follow other windows or click in them. "
            "That works on X11 and on sway."
        )
        raise DesktopError(message) from error
