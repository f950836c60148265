"""Where the monitors are, asked of the compositor itself. No portal tells."""

import itertools
import os
import socket
import struct
from collections.abc import Iterator
from pathlib import Path

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.shapes import Rect
from askew_ui.i18n import tr

# Wayland numbers the requests and events of each interface.
_DISPLAY = 1
_SYNC, _GET_REGISTRY = 0, 1
_BIND = _GLOBAL = 0
_GET_XDG_OUTPUT = 1
_POSITION, _SIZE = 0, 1


class Compositor:
    """Just enough of the wire protocol to bind a global object and hear what it says."""

    def __init__(self, connection: socket.socket) -> None:
        name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        connection.settimeout(5)
        connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        self._connection, self._incoming = connection, connection.makefile("rb")
        self._ids = itertools.count(_DISPLAY + 1)
        self._registry = self.create(_DISPLAY, _GET_REGISTRY)
        # The registry describes each global as its number, its interface's name, and a version.
        self._globals = [body[:-4] for _, event, body in self.events() if event == _GLOBAL]

    def bind_all(self, interface: bytes) -> list[int]:
        named = (each for each in self._globals if each[8:].rstrip(b"\0") == interface)
        return [self.create(self._registry, _BIND, before=each + struct.pack("=I", 1)) for each in named]

    def create(self, parent: int, request: int, before: bytes = b"", after: bytes = b"") -> int:
        """Send a request that makes an object, with the arguments that stand before and after the new id."""
        created = next(self._ids)
        body = before + struct.pack("=I", created) + after
        self._connection.sendall(struct.pack("=II", parent, (len(body) + 8) << 16 | request) + body)
        return created

    def events(self) -> Iterator[tuple[int, int, bytes]]:
        """The sender, number and arguments of each event that the requests so far have caused."""
        marker = self.create(_DISPLAY, _SYNC)
        while True:
            sender, size_and_event = struct.unpack("=II", self._incoming.read(8))
            body = self._incoming.read((size_and_event >> 16) - 8)
            if sender == marker:
                return
            yield sender, size_and_event & 0xFFFF, body


def monitors() -> list[Rect]:
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            compositor = Compositor(connection)
            outputs = [
                compositor.create(manager, _GET_XDG_OUTPUT, after=struct.pack("=I", output))
                for manager in compositor.bind_all(b"zxdg_output_manager_v1")
                for output in compositor.bind_all(b"wl_output")
            ]
            told = {(sender, event): body for sender, event, body in compositor.events()}
        found = [Rect(*struct.unpack("=4i", told[output, _POSITION] + told[output, _SIZE])) for output in outputs]
    except (OSError, KeyError, struct.error) as error:
        raise DesktopError(tr("The Wayland desktop does not answer. Start Askew again from your desktop.")) from error
    if not found:
        raise DesktopError(tr("The desktop reports no monitor. Switch one on, or open the lid."))
    return found
