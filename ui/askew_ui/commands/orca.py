"""`askew orca`: give Orca keys for Askew, and let Askew speak and braille through it."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from askew_ui import control
from askew_ui.speech import orca_binding

_LOADER = b"""
# Askew: begin. The command `askew orca --remove` takes this part out again.
try:
    import os as _os, sys as _sys
    _sys.path.append(_os.path.dirname(__file__))
    __import__("askew_orca.classic").classic.install()
except Exception:
    __import__("traceback").print_exc()
# Askew: end.
"""
_ANY_LOADER = re.compile(rb"(\r?\n)?# Askew: begin\..*?# Askew: end\.(\r?\n)?", re.DOTALL)
_KEYS = "Orca+G then reads the active window, and Orca+Shift+G opens Askew's menu."


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="askew orca", description="Add Askew's keys, speech and braille to Orca.")
    parser.add_argument("--remove", action="store_true", help="take them out again")
    removing = parser.parse_args(arguments).remove
    folder = platformdirs.user_data_path("orca", appauthor=False)
    try:
        if removing:
            remove(folder)
            print("Askew is out of Orca's settings. Restart Orca to finish.")
        elif (version := _orca_version()) is None:
            print("Orca is not installed, or does not start.", file=sys.stderr)
            return 1
        else:
            print(install(folder, version))
    except OSError as error:
        print(f"Orca's settings in {folder} cannot be changed: {error.strerror or error}.", file=sys.stderr)
        return 1
    return 0


def install(folder: Path, version: int) -> str:
    """Gives what to tell the user."""
    remove(folder)
    if version >= orca_binding.FIRST_WITH_EXTENSIONS:
        _copy(folder / "extensions/askew", {"extension.py": "__init__.py", "keys.py": "keys.py"})
        return f"Run the command orca --approve-extension askew, and restart Orca. {_KEYS}"
    if version > orca_binding.LAST_WITH_SCRIPT_KEYS:
        return f"Orca {version} speaks for Askew as it is, but takes no added keys. Use Askew's own hotkeys."
    _copy(folder / "askew_orca", {name: name for name in ("__init__.py", "classic.py", "keys.py")})
    _rewrite_customizations(folder, _LOADER)
    return f"Restart Orca. {_KEYS} Your own customisations are kept."


def remove(folder: Path) -> None:
    _rewrite_customizations(folder, b"")
    for ours in folder / "askew_orca", folder / "extensions/askew":
        if ours.exists():
            shutil.rmtree(ours)


def _orca_version() -> int | None:
    try:
        printed = subprocess.run(["orca", "--version"], capture_output=True, timeout=60, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"(\d+)\.", printed)
    return int(found[1]) if found else None


def _copy(package: Path, names: dict[str, str]) -> None:
    shutil.copytree(Path(control.__file__).parent, package / "control", ignore=shutil.ignore_patterns("__pycache__"))
    for source, target in names.items():
        shutil.copyfile(Path(orca_binding.__file__).with_name(source), package / target)
    launcher = [sys.executable, "-P", "-m", "askew_ui"]
    (package / "launcher.json").write_text(json.dumps(launcher))


def _rewrite_customizations(folder: Path, loader: bytes) -> None:
    """Every byte of the user's own stays as it is, also behind a link or on a full disk."""
    path = (folder / "orca-customizations.py").resolve()
    before = path.read_bytes() if path.exists() else b""
    after = _ANY_LOADER.sub(lambda ours: (ours[2] or b"") if ours.end() < len(before) else b"", before) + loader
    if after == before:
        return
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(after)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
