"""Whether the screen is locked, by the desktop's screen saver or by logind."""

import contextlib

from askew_ui.desktop.linux.bus import DAEMON, Bus, BusError

# "auto" is the caller's session or, for a program that a user service started, that user's graphical one.
_SESSION = ("org.freedesktop.login1", "/org/freedesktop/login1/session/auto")
_SCREEN_SAVERS = {f"org.{maker}.ScreenSaver" for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")}


def is_locked() -> bool:
    return _screen_saver_is_active() or _logind_says_locked()


def _screen_saver_is_active() -> bool:
    with contextlib.suppress(BusError), Bus() as bus:
        for name in _SCREEN_SAVERS.intersection(bus.call(DAEMON, "org.freedesktop.DBus.ListNames")):
            # GNOME owns the freedesktop name too, but does not answer this there.
            with contextlib.suppress(BusError):
                if bus.call((name, "/" + name.replace(".", "/")), f"{name}.GetActive"):
                    return True
    return False


def _logind_says_locked() -> bool:
    with contextlib.suppress(BusError), Bus("SYSTEM") as bus:
        return bool(bus.get(_SESSION, "org.freedesktop.login1.Session.LockedHint"))
    return False
