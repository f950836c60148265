"""What every package takes from the checkout."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parents[2]
INSTALLER = ROOT / "installer"
ICON = ROOT / "ui/askew_ui/app/icon.svg"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
UV = (sys.executable, "-m", "uv", "--quiet")


def run(program: str | Path, *arguments: object) -> None:
    if not shutil.which(program):
        sys.exit(f"This build needs {program}; see docs/install.md.")
    subprocess.run([program, *map(str, arguments)], check=True)


def build_wheel(folder: Path) -> Path:
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("askew-*.whl"))


def save_icon(path: Path) -> None:
    """In the format that the suffix names, with every size that the format holds."""
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    picture: Image.Image = ImageQt.fromqimage(reader.read())
    picture.save(path)
