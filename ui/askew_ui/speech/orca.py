"""Orca. From version 49 it has a service of its own; before that, the binding of `askew orca` gives it one."""

import contextlib
import os
from pathlib import Path

from askew_ui.desktop.linux.bus import DAEMON, Bus, BusError
from askew_ui.i18n import tr
from askew_ui.speech.braille import BrailleMessage
from askew_ui.speech.orca_binding import SERVICE, SERVICE_PATH
from askew_ui.speech.route import Absent, Route, Style, Turn, Unavailable
from askew_ui.speech.sentences import inert, punctuated

_OWN_SERVICES = {"org.gnome.Orca.Service", "org.gnome.Orca1.Service"}


def has_own_service() -> bool:
    """Asked first, so that people without it never pay for loading prismatoid."""
    return not _OWN_SERVICES.isdisjoint(_names_on_the_bus())


def is_running() -> bool:
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if process.stat().st_uid == os.getuid() and (process / "comm").read_bytes() == b"orca\n":
                return True
    return False


def _names_on_the_bus() -> list[str]:
    with contextlib.suppress(BusError), Bus() as bus:
        return bus.call(DAEMON, "org.freedesktop.DBus.ListNames")
    return []


class BoundOrca(Route):
    name = "Orca"
    is_screen_reader = True

    def __init__(self) -> None:
        self._braille = BrailleMessage()

    def connect(self) -> None:
        if SERVICE not in _names_on_the_bus():
            raise Absent

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        self._call("Present", "ss", punctuated(inert(text)), self._braille.add(text))

    def silence(self) -> None:
        self._braille.clear()
        with contextlib.suppress(Unavailable):
            self._call("Silence", None)

    def close(self) -> None:
        """Nothing is held open."""

    def _call(self, method: str, signature: str | None, *arguments: str) -> None:
        try:
            with Bus(timeout=3) as bus:
                bus.call((SERVICE, SERVICE_PATH), f"{SERVICE}.{method}", signature, *arguments)
        except BusError as error:
            raise Unavailable(tr("{name} does not answer.").format(name=self.name)) from error
