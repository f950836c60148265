"""The channel on Windows: a named pipe that only its owner can open, and never from another computer."""

import _winapi
import contextlib
import ctypes
import io
import time
from ctypes import wintypes

from .owner import OwnerOnly, owner_of, session_number, user_id
from .wire import AlreadyRunning, ControlError, NotRunning, channel_name

_BUFFER = 1 << 16
_LARGEST_TRANSFER = 1 << 20
_REJECT_REMOTE_CLIENTS = 0x8
_NO_IMPERSONATION = 0x100000
"""SECURITY_SQOS_PRESENT with SECURITY_ANONYMOUS: whoever holds the pipe cannot act in the caller's name."""

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateEventW.restype = _kernel.CreateMutexW.restype = wintypes.HANDLE


def address() -> str:
    # Pipes are named machine-wide, but the app belongs to one desktop.
    return rf"\\.\pipe\askew-{user_id()}-{session_number()}-{channel_name()}"


class Connection(io.RawIOBase):
    def __init__(self, handle: int, timeout: float) -> None:
        self._handle, self._timeout = handle, timeout

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            reading, _ = _winapi.ReadFile(self._handle, min(len(buffer), _LARGEST_TRANSFER), overlapped=True)
            count = self._finish(reading)
        except BrokenPipeError:
            return 0
        buffer[:count] = reading.getbuffer() or b""
        return count

    def send(self, data: bytes | bytearray | memoryview) -> None:
        rest = memoryview(data).cast("B")
        while rest:
            writing, _ = _winapi.WriteFile(self._handle, rest[:_LARGEST_TRANSFER], overlapped=True)
            rest = rest[self._finish(writing) :]

    def close(self) -> None:
        # Unlike DisconnectNamedPipe, this leaves what was sent for the other end to read.
        if not self.closed:
            _winapi.CloseHandle(self._handle)
        super().close()

    def _finish(self, transfer: "_winapi.Overlapped") -> int:
        if _winapi.WaitForSingleObject(transfer.event, round(self._timeout * 1000)) == _winapi.WAIT_TIMEOUT:
            _abandon(transfer)
            raise TimeoutError
        return transfer.GetOverlappedResult(True)[0]


def connect(timeout: float) -> Connection:
    handle = _open(address(), time.monotonic() + timeout)
    connection = Connection(handle, timeout)
    if owner_of(handle) != user_id():
        connection.close()
        raise _not_ours()
    # Windows lets only the program in front, or one that it started, hand the front to another.
    app = wintypes.ULONG()
    if _kernel.GetNamedPipeServerProcessId(wintypes.HANDLE(handle), ctypes.byref(app)):
        ctypes.WinDLL("user32").AllowSetForegroundWindow(app)
    return connection


def _open(name: str, deadline: float) -> int:
    access, flags = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, _winapi.FILE_FLAG_OVERLAPPED | _NO_IMPERSONATION
    while time.monotonic() < deadline:
        try:
            return _winapi.CreateFile(name, access, 0, _winapi.NULL, _winapi.OPEN_EXISTING, flags, _winapi.NULL)
        except FileNotFoundError:
            raise NotRunning from None
        except PermissionError:
            raise _not_ours() from None
        except OSError as error:
            if error.winerror != _winapi.ERROR_PIPE_BUSY:
                raise
        with contextlib.suppress(OSError):
            _winapi.WaitNamedPipe(name, 100)
    raise TimeoutError


def _not_ours() -> ControlError:
    return ControlError("Another user holds Askew's channel, so Askew will not use it. Restart the computer.")


class Listener:
    """The pipe, and the mutex that makes this app the only one, end with their process, so nothing is ever stale."""

    def __init__(self) -> None:
        self._name, self._security = address(), OwnerOnly()
        self._waiting, self._alarm = 0, _kernel.CreateEventW(None, True, False, None)
        self._claim = _kernel.CreateMutexW(ctypes.byref(self._security), False, self._name.rpartition("\\")[2])
        if ctypes.get_last_error() == _winapi.ERROR_ALREADY_EXISTS:
            self.close()
            raise AlreadyRunning
        try:
            self._waiting = self._instance(_winapi.FILE_FLAG_FIRST_PIPE_INSTANCE)
        except OSError as error:
            self.close()
            raise ControlError(f"Askew cannot make its channel: {error.strerror}.") from error

    def accept(self, timeout: float) -> Connection | None:
        """The next caller; None after `interrupt`."""
        # A caller may have come and gone already. What it sent is still there to be read.
        with contextlib.suppress(BrokenPipeError):
            connecting = _winapi.ConnectNamedPipe(self._waiting, overlapped=True)
            if _winapi.WaitForMultipleObjects([self._alarm, connecting.event], False, _winapi.INFINITE) == 0:
                _abandon(connecting)
                return None
        taken, self._waiting = self._waiting, self._instance()
        return Connection(taken, timeout)

    def interrupt(self) -> None:
        _kernel.SetEvent(wintypes.HANDLE(self._alarm))

    def close(self) -> None:
        for handle in filter(None, (self._waiting, self._alarm, self._claim)):
            _winapi.CloseHandle(handle)
        self._waiting = self._alarm = self._claim = 0

    def _instance(self, flags: int = 0) -> int:
        flags |= _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_OVERLAPPED
        most, security = _winapi.PIPE_UNLIMITED_INSTANCES, ctypes.addressof(self._security)
        return _winapi.CreateNamedPipe(self._name, flags, _REJECT_REMOTE_CLIENTS, most, _BUFFER, _BUFFER, 0, security)


def _abandon(operation: "_winapi.Overlapped") -> None:
    # The system may use the operation's memory until it has answered the cancellation.
    with contextlib.suppress(OSError):
        operation.cancel()
        operation.GetOverlappedResult(True)
