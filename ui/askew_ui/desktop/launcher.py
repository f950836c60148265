"""How the system starts this copy of Askew, and the name that it knows it by."""

import os
import re
import sys
from pathlib import Path

APP_ID = "app.askew.Askew"
"""Wayland's portals keep permissions and shortcuts under it, and GNOME refuses a name without a dot.

Give it to `QGuiApplication.setDesktopFileName`: GNOME asks for a permission only while that app has the focus.
"""


def command() -> list[str]:
    # A Mac's permissions belong to the bundle's own program, not to the Python inside it.
    contents, inside_bundle, _ = sys.executable.partition("/Resources/runtime/")
    if inside_bundle and Path(contents, "MacOS/Askew").exists():
        return [f"{contents}/MacOS/Askew"]
    windowless = Path(sys.executable).with_name("pythonw.exe")
    return [str(windowless) if windowless.exists() else sys.executable, "-P", "-m", "askew_ui"]


def desktop_entry() -> bytes:
    # The format escapes twice: once inside quotes, and once more as a string.
    words = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command())
    line = " ".join(words).replace("\\", "\\\\").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=Askew\nIcon=askew\nExec={line}\n")
