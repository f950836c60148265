"""Joins an unpacked Askew to the user's desktop, and parts them again. It runs on the package's own Python."""

import argparse
import contextlib
import ctypes
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
from PySide6.QtCore import QLibraryInfo

from askew.files import MEDIA_TYPES
from askew_ui import control
from askew_ui.desktop import autostart, launcher

HOME = Path(__file__).parent
DATA = platformdirs.user_data_path()
COMMAND = Path.home() / ".local/bin/askew"
ENTRY = DATA / "applications/askew.desktop"
ICON = DATA / "icons/hicolor/scalable/apps/askew.svg"
SCRIPT = f'#!/bin/sh\nexec {shlex.join(launcher.command())} "$@"\n'.encode(errors="surrogateescape")
MORE_OF_THE_ENTRY = f""" %F
GenericName=Picture reader
Comment=Read windows and pictures aloud
Categories=Utility;Accessibility;
Keywords=OCR;speech;blind;dyslexia;
MimeType={";".join(MEDIA_TYPES)};
"""


def install(start_at_login: bool) -> None:
    _write(ICON, (HOME / "askew.svg").read_bytes())
    _write(ENTRY, launcher.desktop_entry().rstrip() + MORE_OF_THE_ENTRY.encode())
    _refresh_file_types()
    if start_at_login or autostart.is_enabled():
        autostart.set_enabled(True)
    if _command_is_anothers():
        print(f"{COMMAND} belongs to another installation, and is left as it is.")
    else:
        _write(COMMAND, SCRIPT)
        COMMAND.chmod(0o755)
    try:
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
    except OSError as error:
        print(f"Askew's windows need a system library that is missing: {str(error).partition(':')[0]}.")
    name = "askew" if shutil.which("askew") == str(COMMAND) else shlex.quote(str(COMMAND))
    print(f"Askew is installed. Start it from the applications menu, or with: {name}")
    print(f"If it does not speak, run: {name} doctor")


def uninstall(purge: bool) -> None:
    with contextlib.suppress(control.ControlError):
        control.send("quit")
    autostart.set_enabled(False)
    for file in (ENTRY, ENTRY.with_stem(launcher.APP_ID), ICON, *([] if _command_is_anothers() else [COMMAND])):
        file.unlink(missing_ok=True)
    _refresh_file_types()
    if purge:
        for folder in (platformdirs.user_config_path("askew"), platformdirs.user_data_path("askew")):
            shutil.rmtree(folder, ignore_errors=True)
    shutil.rmtree(HOME)
    print("Askew is removed." if purge else "Askew is removed. Your settings and language packs are kept.")


def _command_is_anothers() -> bool:
    return COMMAND.exists() and COMMAND.read_bytes() != SCRIPT


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(content)


def _refresh_file_types() -> None:
    if shutil.which("update-desktop-database"):
        subprocess.run(["update-desktop-database", "--quiet", ENTRY.parent], check=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(sys.argv.pop(1))
    if parser.prog == "install":
        parser.add_argument("--start-at-login", action="store_true")
        install(parser.parse_args().start_at_login)
    else:
        parser.add_argument("--purge", action="store_true", help="delete the settings and language packs too")
        uninstall(parser.parse_args().purge)
