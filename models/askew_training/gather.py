"""Fetch the raw material for synthesis from Debian's archive."""

import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from askew_training.browser import render_pages
from askew_training.synth.material import write_index

PACKAGES = Path(__file__).with_name("packages.toml")


def unpack_packages(folder: Path) -> None:
    """Unpack each package into folder/GROUP/NAME, installing nothing."""
    for group, names in tomllib.loads(PACKAGES.read_text("utf-8")).items():
        (folder / group).mkdir(parents=True, exist_ok=True)
        for name in names.split():
            if (folder / group / name).exists():
                continue
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                subprocess.run(["apt-get", "download", "-qq", name], cwd=scratch, check=True)
                subprocess.run(["dpkg", "-x", next(Path(scratch).glob("*.deb")), "files"], cwd=scratch, check=True)
                Path(scratch, "files").rename(folder / group / name)


def gather(folder: Path, real: Path) -> None:
    """Fill a folder with all that `Material` reads."""
    unpack_packages(folder)
    write_index(folder)
    for name in ("photos", "street"):
        shutil.copytree(real / name, folder / name, dirs_exist_ok=True)
    render_pages(folder, folder / "pages", 240, seed=1, held_out=False)
    render_pages(folder, folder / "pages-held-out", 30, seed=2, held_out=True)
