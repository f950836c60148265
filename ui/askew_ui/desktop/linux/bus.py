"""Calls over D-Bus."""

from typing import Any, Self

from jeepney import DBusAddress, DBusErrorResponse, MessageFlag, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

Target = tuple[str, str]
"""A bus name and an object path."""

DAEMON = ("org.freedesktop.DBus", "/org/freedesktop/DBus")


class BusError(Exception):
    """No bus, no such service, a refusal, or no answer in time."""


class Bus:
    def __init__(self, address: str = "SESSION", timeout: float = 1.0, start_services: bool = False) -> None:
        self._timeout = timeout
        self._flags = MessageFlag(0) if start_services else MessageFlag.no_auto_start
        try:
            self.connection: DBusConnection = open_dbus_connection(address, auth_timeout=5)
        except (KeyError, OSError, RuntimeError, ValueError) as error:
            raise BusError(error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def call(self, target: Target, method: str, signature: str | None = None, *arguments: Any) -> Any:
        """The first value of the reply. `method` is an interface's name, a dot, and a method's."""
        interface, _, member = method.rpartition(".")
        try:
            message = new_method_call(DBusAddress(target[1], target[0], interface), member, signature, arguments)
            message.header.flags = self._flags
            values = unwrap_msg(self.connection.send_and_get_reply(message, timeout=self._timeout))
        except (DBusErrorResponse, OSError, ValueError) as error:
            raise BusError(error) from error
        return values[0] if values else None

    def get(self, target: Target, name: str) -> Any:
        """A property, named like a method."""
        return self.call(target, "org.freedesktop.DBus.Properties.Get", "ss", *name.rsplit(".", 1))[1]
