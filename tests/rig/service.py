"""A stand-in for a D-Bus service that cannot be had here, such as GNOME's."""

import contextlib
import socket
import threading

from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection


class Service:
    """Owns `name` on the sandbox's bus. Each of `methods` takes the call and gives a signature and values, or None."""

    def __init__(self, box, name, **methods):
        self._methods = methods
        self.calls = []
        self._connection = open_dbus_connection(box.env["DBUS_SESSION_BUS_ADDRESS"], auth_timeout=60)
        self._connection.send_and_get_reply(message_bus.RequestName(name))
        # It ends with the bus.
        threading.Thread(target=self._serve, daemon=True).start()

    def emit(self, path, signal, signature, *values):
        interface, _, member = signal.rpartition(".")
        self._connection.send(new_signal(DBusAddress(path, interface=interface), member, signature, values))

    def close(self):
        self._connection.sock.shutdown(socket.SHUT_RDWR)

    def _serve(self):
        with contextlib.suppress(OSError), self._connection:
            while call := self._connection.receive():
                if call.header.message_type == MessageType.method_call:
                    member = call.header.fields[HeaderFields.member]
                    self.calls.append((member, call.body))
                    answer = self._methods[member](call) if member in self._methods else None
                    unknown = new_error(call, "org.freedesktop.DBus.Error.UnknownMethod")
                    self._connection.send(new_method_return(call, answer[0], answer[1:]) if answer else unknown)
