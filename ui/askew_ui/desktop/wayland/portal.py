"""Requests to the desktop portal, whose answers come later as signals, perhaps after it has asked the user."""

import contextlib
import itertools
import os
from pathlib import Path
from typing import Any

from jeepney import MatchRule

from askew_ui.desktop.launcher import APP_ID, desktop_entry
from askew_ui.desktop.linux.bus import DAEMON, Bus, BusError

PORTAL = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
_REQUEST = "org.freedesktop.portal.Request"
_STARTING_SECONDS = 25.0
_numbers = itertools.count()


class Declined(Exception):
    """The user or the desktop said no."""


class Portal(Bus):
    """Raises BusError where there is no such portal."""

    def __init__(self) -> None:
        super().__init__(timeout=_STARTING_SECONDS, start_services=True)

    def introduce(self) -> None:
        """Must come before any request. Old portals have no registry, and need none."""
        _publish_entry()
        with contextlib.suppress(BusError):
            self.call(PORTAL, "org.freedesktop.host.portal.Registry.Register", "sa{sv}", APP_ID, {})

    def subscribe(self, **rule: str) -> None:
        self.call(DAEMON, "org.freedesktop.DBus.AddMatch", "s", MatchRule(type="signal", **rule).serialise())

    def request(self, method: str, signature: str, *arguments: Any, patience: float | None) -> dict[str, Any]:
        """The results of a method whose last argument is its options. Raises Declined or TimeoutError."""
        token = f"askew{next(_numbers)}"
        path = f"{PORTAL[1]}/request/{self.connection.unique_name[1:].replace('.', '_')}/{token}"
        self.subscribe(interface=_REQUEST, path=path)
        with self.connection.filter(MatchRule(interface=_REQUEST, member="Response", path=path)) as answers:
            options = arguments[-1] | {"handle_token": ("s", token)}
            self.call(PORTAL, f"org.freedesktop.portal.{method}", signature, *arguments[:-1], options)
            try:
                refusal, results = self.connection.recv_until_filtered(answers, timeout=patience).body
            except TimeoutError:
                with contextlib.suppress(BusError):
                    self.call((PORTAL[0], path), f"{_REQUEST}.Close")
                raise
            except OSError as error:
                raise BusError(error) from error
        if refusal:
            raise Declined
        return values_of(results)


def values_of(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}


def _publish_entry() -> None:
    """The portal accepts a name only if it finds a desktop entry for it. This one stays out of the menus."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    path, entry = data / f"applications/{APP_ID}.desktop", desktop_entry() + b"NoDisplay=true\n"
    with contextlib.suppress(OSError):
        if not path.exists() or path.read_bytes() != entry:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(entry)
