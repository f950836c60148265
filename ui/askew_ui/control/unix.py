"""The channel on Linux and macOS: a socket in a folder that only its owner can enter."""

# Importing pathlib would slow every hotkey command down.
# ruff: noqa: PTH101, PTH103, PTH108

import contextlib
import fcntl
import io
import os
import select
import socket
import stat
import struct
import sys

from .wire import AlreadyRunning, ControlError, NotRunning, channel_name


def address() -> str:
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        folder = f"{runtime}/askew"
    else:
        folder = f"{(os.environ.get('TMPDIR') or '/tmp').rstrip('/')}/askew-{os.getuid()}"
    return f"{folder}/{channel_name()}.sock"


class Connection(io.RawIOBase):
    def __init__(self, peer: socket.socket, timeout: float) -> None:
        self._peer = peer
        peer.settimeout(timeout)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self._peer.recv_into(buffer)

    def send(self, data: bytes | bytearray | memoryview) -> None:
        if data:
            self._peer.sendall(data)

    def close(self) -> None:
        self._peer.close()
        super().close()


def connect(timeout: float) -> Connection:
    path = address()
    peer = socket.socket(socket.AF_UNIX)
    connection = Connection(peer, timeout)
    try:
        _require_own(path.rpartition("/")[0])
        peer.connect(path)
    except (FileNotFoundError, ConnectionRefusedError):
        raise NotRunning from None
    return connection


class Listener:
    def __init__(self) -> None:
        self._path = address()
        with contextlib.ExitStack() as undo:
            try:
                self._open(undo)
            except BlockingIOError:
                raise AlreadyRunning from None
            except OSError as error:
                raise ControlError(f"Askew cannot make {self._path}: {error.strerror or error}.") from error
            self._undo = undo.pop_all()

    def _open(self, undo: contextlib.ExitStack) -> None:
        folder = self._path.rpartition("/")[0]
        os.makedirs(folder, 0o700, exist_ok=True)
        _require_own(folder)
        os.chmod(folder, 0o700)
        # The kernel lets go of this lock when its holder dies, so it is never stale, and any socket found under it is.
        lock = os.open(self._path.removesuffix("sock") + "lock", os.O_CREAT | os.O_RDWR, 0o600)
        undo.callback(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        self._remove_socket()
        self._socket = undo.enter_context(socket.socket(socket.AF_UNIX))
        self._socket.bind(self._path)
        undo.callback(self._remove_socket)
        self._socket.listen(128)
        self._socket.setblocking(False)
        os.chmod(self._path, 0o600)
        self._alarm, self._sleeper = map(undo.enter_context, socket.socketpair())

    def accept(self, timeout: float) -> Connection | None:
        """The next caller; None after `interrupt`."""
        while self._sleeper not in select.select([self._socket, self._sleeper], [], [])[0]:
            with contextlib.suppress(BlockingIOError, ConnectionError):
                peer = self._socket.accept()[0]
                if _is_same_user(peer):
                    return Connection(peer, timeout)
                peer.close()
        return None

    def interrupt(self) -> None:
        self._alarm.close()

    def close(self) -> None:
        self._undo.close()

    def _remove_socket(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self._path)


def _require_own(folder: str) -> None:
    """In a shared temporary folder, somebody else may have been there first."""
    found = os.lstat(folder)
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        raise ControlError(f"{folder} is not a folder of your own, so Askew will not use it. Have it removed.")


def _is_same_user(peer: socket.socket) -> bool:
    if sys.platform != "linux":
        return True
    _, user, _ = struct.unpack("iII", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    return bool(user == os.getuid())
