"""Hotkeys through the GlobalShortcuts portal. The desktop keeps the keys, and the user has the last word on them."""

import contextlib
import socket
import threading
from collections.abc import Mapping
from concurrent.futures import Future

from jeepney import HeaderFields, message_bus

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.keys import Hotkey
from askew_ui.desktop.linux.bus import BusError
from askew_ui.desktop.linux.keysyms import keysym_name
from askew_ui.desktop.protocols import OnHotkey, Problems
from askew_ui.desktop.wayland.portal import PORTAL, Declined, Portal, values_of
from askew_ui.i18n import tr

_INTERFACE = "org.freedesktop.portal.GlobalShortcuts"
_MODIFIERS = {"Super": "LOGO", "Ctrl": "CTRL", "Alt": "ALT", "Shift": "SHIFT"}


class PortalKeyboard:
    def __init__(self, on_hotkey: OnHotkey) -> None:
        self._on_hotkey = on_hotkey
        self._binding: _Binding | None = None

    def bind(self, keys: Mapping[str, Hotkey]) -> Future[Problems]:
        # A session can be bound only once.
        self.close()
        self._binding = _Binding(dict(keys), self._on_hotkey)
        return self._binding.outcome

    def watch_ctrl(self, watch: bool) -> None:
        """Wayland shows no keys to a program without the focus."""

    def close(self) -> None:
        if self._binding:
            self._binding.end()


class _Binding:
    """One set of keys, with a thread and a connection of its own. The portal forgets them when that closes."""

    def __init__(self, keys: dict[str, Hotkey], on_hotkey: OnHotkey) -> None:
        self.outcome: Future[Problems] = Future()
        self._keys, self._on_hotkey = keys, on_hotkey
        self._portal: Portal | None = None
        self._ended = False
        threading.Thread(target=self._run, name="hotkeys", daemon=True).start()

    def end(self) -> None:
        self._ended = True
        if self._portal:
            with contextlib.suppress(OSError):
                self._portal.connection.sock.shutdown(socket.SHUT_RDWR)

    def _run(self) -> None:
        cause = ""
        try:
            while self._keys and not self._ended:
                with Portal() as self._portal:
                    if not self._ended:
                        self._serve(self._portal)
        except Declined:
            cause = tr("The desktop did not allow Askew's keys.")
        except (BusError, OSError):
            cause = tr("This desktop does not let programs set their own keys.")
        # Keys that were replaced while the desktop was still asking about them need no complaint.
        self._report({} if self._ended else _by_hand(cause, self._keys))

    def _serve(self, portal: Portal) -> None:
        """Returns when the portal has been restarted, and knows the keys no more."""
        portal.introduce()
        portal.subscribe(interface=_INTERFACE, member="Activated")
        portal.subscribe(interface="org.freedesktop.DBus", member="NameOwnerChanged")
        self._report(self._bind(portal))
        while True:
            signal = portal.connection.receive()
            member = signal.header.fields.get(HeaderFields.member)
            if member == "Activated" and signal.body[1] in self._keys:
                self._on_hotkey(signal.body[1])
            elif member == "NameOwnerChanged" and signal.body[0] == PORTAL[0]:
                if signal.body[2]:
                    return
                # A portal that has crashed comes back only when somebody asks for it.
                portal.connection.send(message_bus.StartServiceByName(PORTAL[0]))

    def _bind(self, portal: Portal) -> Problems:
        options = {"session_handle_token": ("s", "askew")}
        session = portal.request("GlobalShortcuts.CreateSession", "a{sv}", options, patience=30)["session_handle"]
        wishes = [
            (name, {"description": ("s", f"Askew: {name}"), "preferred_trigger": ("s", _trigger(hotkey))})
            for name, hotkey in self._keys.items()
        ]
        signature = "oa(sa{sv})sa{sv}"
        results = portal.request("GlobalShortcuts.BindShortcuts", signature, session, wishes, "", {}, patience=None)
        bound = {name for name, facts in results.get("shortcuts", ()) if values_of(facts).get("trigger_description")}
        cause = tr("The desktop did not give Askew all its keys; they may be taken.")
        return _by_hand(cause, {name: hotkey for name, hotkey in self._keys.items() if name not in bound})

    def _report(self, problems: Problems) -> None:
        if not self.outcome.done():
            self.outcome.set_result(problems)


def _by_hand(cause: str, keys: dict[str, Hotkey]) -> Problems:
    """One message for all the keys, so that it is said once."""
    each = tr("{key} to run askew {command}")
    shortcuts = "; ".join(each.format(key=hotkey.spoken, command=name) for name, hotkey in keys.items())
    advice = tr("Add shortcuts in the desktop's keyboard settings: {shortcuts}.").format(shortcuts=shortcuts)
    return dict.fromkeys(keys, DesktopError(f"{cause} {advice}"))


def _trigger(hotkey: Hotkey) -> str:
    *modifiers, key = hotkey.names
    return "+".join([*(_MODIFIERS[name] for name in modifiers), keysym_name(key)])
