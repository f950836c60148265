"""Starting Askew when the user logs in. The installers use the same places, so either can undo the other."""

import contextlib
import os
import sys
from pathlib import Path

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.launcher import command, desktop_entry
from askew_ui.i18n import tr

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "Askew"


def is_enabled() -> bool:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False
    return _file().exists()


def set_enabled(enabled: bool) -> None:
    try:
        if sys.platform == "win32":
            _set_run_key(enabled)
        elif enabled:
            _file().parent.mkdir(parents=True, exist_ok=True)
            _file().write_bytes(_launch_agent() if sys.platform == "darwin" else desktop_entry())
        else:
            _file().unlink(missing_ok=True)
    except OSError as error:
        raise DesktopError(tr("Start at login cannot be changed: {cause}.").format(cause=error.strerror)) from error


def _file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents/askew.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "autostart/askew.desktop"


def _launch_agent() -> bytes:
    import plistlib

    return plistlib.dumps({"Label": "askew", "ProgramArguments": command(), "RunAtLoad": True})


def _set_run_key(enabled: bool) -> None:
    if sys.platform == "win32":
        import subprocess
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            if enabled:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(command()))
            elif is_enabled():
                winreg.DeleteValue(key, _NAME)
