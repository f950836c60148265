"""What both ends agree on: a message is one line of JSON, and pixels may follow a request."""

import io
import json
import os

VERSION = 1
LONGEST_REQUEST = 1 << 20
LONGEST_REPLY = 1 << 27
MOST_PIXELS = 80_000_000
"""Two 8K screens."""


class ControlError(Exception):
    """Its text is ready to speak."""


class NotRunning(ControlError):
    def __init__(self) -> None:
        super().__init__("Askew is not running.")


class AlreadyRunning(ControlError):
    def __init__(self) -> None:
        super().__init__("Askew is already running.")


class Refused(ControlError):
    """The app will not or cannot do what was asked. A handler raises this to say why."""


def channel_name() -> str:
    """ASKEW_CHANNEL lets a second copy, such as one under test, run beside the user's own."""
    return os.environ.get("ASKEW_CHANNEL") or "control"


def encode(message: dict) -> bytes:
    return json.dumps({"version": VERSION} | message, separators=(",", ":")).encode("ascii") + b"\n"


def read_message(stream: io.BufferedIOBase, longest: int) -> dict:
    line = stream.readline(longest + 1)
    if len(line) > longest:
        raise Refused(f"The message is longer than {longest} bytes.")
    if not line.endswith(b"\n"):
        raise Refused("The message was cut short.")
    try:
        message = json.loads(line.decode("utf-8"))
    except (ValueError, RecursionError):
        raise Refused("The message is not JSON.") from None
    if not isinstance(message, dict):
        raise Refused("The message is not a JSON object.")
    if type(message.get("version")) is not int or message["version"] != VERSION:
        raise Refused(f"The two ends differ in version; this one speaks {VERSION}. Update Askew and its plug-ins.")
    return message
