"""The app's end. Holding it is what makes an app the only one running.

try:
    server = Server()        # first thing: callers now wait their turn instead of starting a second app
except AlreadyRunning:
    send("show")
...
server.serve(handle)
"""

import contextlib
import io
import logging
import sys
import threading
import traceback
from collections.abc import Callable

from .request import Request, read_request
from .wire import AlreadyRunning, Refused, encode

if sys.platform == "win32":
    from .pipe import Connection, Listener
else:
    from .unix import Connection, Listener

__all__ = ["AlreadyRunning", "Handler", "Refused", "Request", "Server"]

Handler = Callable[[Request], dict | None]
"""Gives the reply's extra fields, or raises Refused. Each call has a thread of its own and may take its time."""

SILENCE = 10.0
"""Seconds after which a caller that sends or takes nothing is dropped."""
MOST_CALLERS = 32

_log = logging.getLogger(__name__)


class Server:
    def __init__(self) -> None:
        """Raises AlreadyRunning, or ControlError if there is no safe place for the channel."""
        self._listener = Listener()
        self._places = threading.BoundedSemaphore(MOST_CALLERS)
        self._accepting: threading.Thread | None = None
        self._callers: list[threading.Thread] = []

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def serve(self, handler: Handler) -> None:
        """Start answering, in the background."""
        self._accepting = threading.Thread(target=self._accept, args=(handler,), name="control", daemon=True)
        self._accepting.start()

    def close(self) -> None:
        self._listener.interrupt()
        if self._accepting:
            self._accepting.join()
        self._listener.close()
        # The reply to "quit" should get out before the process ends.
        for caller in self._callers:
            caller.join(0.1)

    def _accept(self, handler: Handler) -> None:
        while connection := self._listener.accept(SILENCE):
            if not self._places.acquire(blocking=False):
                with contextlib.suppress(OSError), connection:
                    connection.send(_refusal("Askew is busy. Try again in a moment."))
                continue
            caller = threading.Thread(target=self._answer, args=(connection, handler), name="caller", daemon=True)
            self._callers = [*filter(threading.Thread.is_alive, self._callers), caller]
            caller.start()

    def _answer(self, connection: Connection, handler: Handler) -> None:
        with contextlib.suppress(OSError), connection:
            try:
                incoming = io.BufferedReader(connection)
                reply = _reply(handler, read_request(incoming))
            except Refused as reason:
                reply = _refusal(str(reason))
            finally:
                self._places.release()
            connection.send(reply)


def _reply(handler: Handler, request: Request) -> bytes:
    try:
        return encode({"ok": True} | (handler(request) or {}))
    except Refused:
        raise
    except Exception as error:
        # Where it failed, but not its message, which may quote what was read.
        _log.error(
            "%s in %s\n%s", type(error).__name__, request.command, "".join(traceback.format_tb(error.__traceback__))
        )
        raise Refused(f"Askew could not do that, because of a fault of its own: {type(error).__name__}.") from None


def _refusal(reason: str) -> bytes:
    return encode({"ok": False, "error": reason})
