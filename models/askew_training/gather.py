"""Fetch the raw material for synthesis: Debian's packages, and Google Fonts families as npm packages."""

import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from askew_training.browser import render_pages
from askew_training.synth.material import write_index

PACKAGES = Path(__file__).with_name("packages.toml")
FAMILIES = Path(__file__).with_name("google_fonts.txt")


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


def _unpack_family(fonts: Path, name: str) -> None:
    if (target := fonts / f"google-{name}").exists():
        return
    with tempfile.TemporaryDirectory(dir=fonts.parent) as scratch:
        subprocess.run(["npm", "pack", "--silent", f"@expo-google-fonts/{name}"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            wanted = [each for each in archive if each.name.endswith((".ttf", "LICENSE_FONT"))]
            archive.extractall(scratch, wanted, filter="data")
        Path(scratch, "package").rename(target)


def unpack_families(folder: Path) -> None:
    """Unpack each family's fonts and licence beside Debian's. No code of a package is kept or run."""
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(partial(_unpack_family, folder / "fonts"), FAMILIES.read_text("utf-8").split()))


def gather(folder: Path, real: Path) -> None:
    """Fill a folder with all that `Material` reads."""
    unpack_packages(folder)
    unpack_families(folder)
    write_index(folder)
    for name in ("photos", "street"):
        shutil.copytree(real / name, folder / name, dirs_exist_ok=True)
    render_pages(folder, folder / "pages", 240, seed=1, held_out=False)
    render_pages(folder, folder / "pages-held-out", 30, seed=2, held_out=True)
