"""A connection to Speech Dispatcher, in its protocol SSIP."""

import contextlib
import os
import queue
import socket
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MARK, BEGIN, END, CANCELLED = 700, 701, 702, 703
LOST = 0
ANSWER_SECONDS = 3.0


class Message(NamedTuple):
    code: int
    data: list[str]


class Declined(OSError):
    """The service answered a command with an error."""


def socket_path() -> Path:
    """A network address in SPEECHD_ADDRESS is not followed: what was read stays on this computer."""
    method, _, path = os.environ.get("SPEECHD_ADDRESS", "").partition(":")
    if method == "unix_socket" and path:
        return Path(path)
    folder = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(folder, "speech-dispatcher/speechd.sock")


def has_sound() -> bool:
    """Whether PulseAudio, PipeWire or ALSA can play. Started without, the service hangs for good, and Orca with it."""
    server = os.environ.get("PULSE_SERVER") or f"{os.environ.get('XDG_RUNTIME_DIR')}/pulse/native"
    with socket.socket(socket.AF_UNIX) as probe, contextlib.suppress(OSError):
        probe.connect(server.removeprefix("unix:"))
        return True
    try:
        return _run("aplay", "-traw") == 0
    except FileNotFoundError:
        return False


def spawn() -> None:
    """Start the service as its own clients do. Raises FileNotFoundError if it is not installed."""
    program = os.environ.get("SPEECHD_CMD") or "speech-dispatcher"
    _run(program, "--spawn", "--communication-method", "unix_socket", "--socket-path", str(socket_path()))


def _run(*command: str) -> int | None:
    quiet = subprocess.DEVNULL
    with contextlib.suppress(subprocess.TimeoutExpired):
        return subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=10, check=False).returncode
    return None


class Connection:
    """Methods raise OSError. `on_event` is called from another thread, at the last with the code LOST."""

    def __init__(self, on_event: Callable[[Message], None]) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.connect(str(socket_path()))
        except OSError:
            self._socket.close()
            raise
        self.lost = False
        self._replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(on_event,), name="ssip", daemon=True).start()

    def ask(self, line: str, seconds: float = ANSWER_SECONDS) -> list[str]:
        """Send one command, and give the data of its reply."""
        return self._exchange(_one_line(line), seconds)

    def speak(self, ssml: str) -> str:
        """Gives the message's id. One line that starts with a tag cannot be the lone dot that ends a message."""
        self.ask("SPEAK")
        return self._exchange(f"<speak>{_one_line(ssml)}</speak>\r\n.", ANSWER_SECONDS)[0]

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _exchange(self, text: str, seconds: float) -> list[str]:
        if self.lost:
            raise ConnectionResetError
        self._socket.sendall(text.encode() + b"\r\n")
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            self.lost = True
            raise TimeoutError from None
        if reply.code == LOST:
            raise ConnectionResetError
        if reply.code >= 300:
            raise Declined(reply.code)
        return reply.data

    def _listen(self, on_event: Callable[[Message], None]) -> None:
        data: list[str] = []
        with contextlib.suppress(OSError, ValueError), self._socket.makefile("rb") as lines:
            for line in lines:
                if line[3:4] == b"-":
                    data.append(line[4:].decode(errors="replace").rstrip("\r\n"))
                    continue
                message, data = Message(int(line[:3]), data), []
                (on_event if message.code >= MARK else self._replies.put)(message)
        self.lost = True
        self._replies.put(Message(LOST, []))
        on_event(Message(LOST, []))


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
