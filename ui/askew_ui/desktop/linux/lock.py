"""Whether the screen is locked, by the desktop's screen saver, by logind, or by a locker that tells neither."""

import contextlib
import os
from pathlib import Path

from askew_ui.desktop.linux.bus import DAEMON, Bus, BusError

# "auto" is the caller's session or, for a program that a user service started, that user's graphical one.
_SESSION = ("org.freedesktop.login1", "/org/freedesktop/login1/session/auto")
_SCREEN_SAVERS = {f"org.{maker}.ScreenSaver" for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")}
# These run only for as long as the screen is locked.
_LOCKERS = {b"gtklock\n", b"hyprlock\n", b"i3lock\n", b"swaylock\n", b"waylock\n", b"xsecurelock\n"}


def is_locked() -> bool:
    return _screen_saver_is_active() or _logind_says_locked() or _locker_runs()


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


def _locker_runs() -> bool:
    variable = "WAYLAND_DISPLAY" if os.environ.get("WAYLAND_DISPLAY") else "DISPLAY"
    our_screen = os.fsencode(f"{variable}={os.environ.get(variable)}")
    with contextlib.suppress(FileNotFoundError), os.scandir("/proc") as processes:
        for process in processes:
            with contextlib.suppress(OSError):
                if process.name.isdigit() and process.stat().st_uid == os.getuid():
                    with open(f"{process.path}/comm", "rb", buffering=0) as name:  # noqa: PTH123
                        is_locker = name.read(32) in _LOCKERS
                    if is_locker and our_screen in Path(process, "environ").read_bytes().split(b"\0"):
                        return True
    return False
