"""The per-user Windows installer. It is built on Linux, whose NSIS can make a 64-bit one."""

import io
import shutil
import zipfile
from importlib.resources import files
from pathlib import Path

from askew.files import EXTENSIONS
from nvda.build import build as build_add_on
from packages.project import INSTALLER, VERSION, run, save_icon
from packages.runtime import Target, assemble

# Later releases of Qt need a library that Wine lacks, and what is shipped should be what was tested.
TARGET = Target("win-64", "x86_64-pc-windows-msvc", pins=("PySide6-Essentials==6.9.*",))


def build(wheel: Path, work: Path, quick: bool) -> Path:
    home, package = work / "Askew", work / f"askew-{VERSION}-windows-x64.exe"
    assemble(TARGET, wheel, work, home)
    (home / "bin").mkdir()
    (home / "bin/askew.exe").write_bytes(_console_program())
    save_icon(home / "askew.ico")
    shutil.copy(INSTALLER / "windows/user_path.py", home / "runtime")
    build_add_on(home / "askew.nvda-addon")
    (work / "file-types.nsh").write_text("".join(f"!insertmacro ${{EACH}} {suffix}\n" for suffix in EXTENSIONS))
    settings = {
        "VERSION": VERSION,
        "HOME": home,
        "FILE_TYPES": work / "file-types.nsh",
        "PACKAGE": package,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    run(
        "makensis",
        "-V2",
        "-WX",
        *(f"-D{name}={value}" for name, value in settings.items()),
        INSTALLER / "windows/askew.nsi",
    )
    return package


def _console_program() -> bytes:
    """The launcher that pip makes, pointed at the Python beside it wherever it is installed."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "import askew_ui.__main__\n")
    return (
        (files("distlib") / "t64.exe").read_bytes() + b"#!<launcher_dir>\\..\\runtime\\python.exe\n" + script.getvalue()
    )
