"""The caller's end. It is on the path from a key to the first word, so it imports next to nothing."""

import contextlib
import io
import sys

from .wire import LONGEST_REPLY, ControlError, Refused, encode, read_message

if sys.platform == "win32":
    from .pipe import connect
else:
    from .unix import connect


def send(command: str, *, pixels: bytes | bytearray | memoryview = b"", timeout: float = 30, **fields: object) -> dict:
    """The app's reply. Raises NotRunning, Refused with the app's reason, or ControlError."""
    try:
        with connect(timeout) as connection:
            # A request can be refused before all of it is sent, and the reason is still there to be read.
            with contextlib.suppress(ConnectionError):
                connection.send(encode({"command": command} | fields))
                connection.send(pixels)
            answers = io.BufferedReader(connection)
            if not answers.peek(1):
                raise ControlError("Askew stopped before it answered.")
            reply = read_message(answers, LONGEST_REPLY)
    except TimeoutError:
        raise ControlError("Askew does not answer. End it and start it again.") from None
    except OSError as error:
        raise ControlError(f"Askew cannot be reached: {error.strerror or error}.") from error
    if reply.get("ok") is not True:
        raise Refused(str(reply.get("error")))
    return reply
