"""Connections to the X server."""

import contextlib
import os
import threading
from collections.abc import Iterator

from Xlib import error
from Xlib.display import Display

from askew_ui.desktop.errors import DesktopError
from askew_ui.i18n import tr


def display_name() -> str:
    if name := os.environ.get("DISPLAY"):
        return name
    raise DesktopError(tr("There is no screen here, because DISPLAY is not set. Start Askew from your desktop."))


def connect() -> Display:
    name = display_name()
    try:
        # Unless it is told the transport, python-xlib falls back on TCP.
        display = Display(f"unix/{name}" if name.startswith(":") else name)
    except (error.DisplayError, error.ConnectionClosedError, OSError) as cause:
        raise lost() from cause
    # Windows close at any moment, and errors about them would otherwise be printed.
    display.set_error_handler(lambda *_: None)
    return display


def lost() -> DesktopError:
    return DesktopError(tr("The X server does not answer. Start Askew again from your desktop."))


class SharedConnection:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._display = connect()
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def use(self) -> Iterator[Display]:
        with self._lock:
            try:
                yield self._display
                # Every client is sent news of keyboard changes, which would pile up unread.
                while self._display.pending_events():
                    self._display.next_event()
            except (error.ConnectionClosedError, OSError) as cause:
                raise lost() from cause
