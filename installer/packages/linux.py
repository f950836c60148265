"""The Linux package: one shell script with an archive behind it, which installs for one user on any distribution."""

import platform
import shutil
import tarfile
from pathlib import Path

from packages.project import ICON, INSTALLER, VERSION
from packages.runtime import Target, assemble

MACHINE = platform.machine()
# Qt needs these small libraries on X11, and many desktops come without them.
_XCB_HELPERS = ("xcb-util-cursor", "xcb-util-keysyms", "xcb-util-wm")
TARGET = Target("linux-64" if MACHINE == "x86_64" else f"linux-{MACHINE}", f"{MACHINE}-manylinux_2_34", _XCB_HELPERS)


def build(wheel: Path, work: Path, quick: bool) -> Path:
    home, package = work / "askew", work / f"askew-{VERSION}-linux-{MACHINE}.sh"
    site = assemble(TARGET, wheel, work, home)
    for library in list(home.glob("runtime/lib/libxcb-*")):
        library.rename(site / "PySide6/Qt/lib" / library.name)
    shutil.copy(ICON, home / "askew.svg")
    for name in ("integrate.py", "uninstall"):
        shutil.copy(INSTALLER / "linux" / name, home)
    with package.open("wb") as file:
        file.write((INSTALLER / "linux/install.sh").read_bytes().replace(b"@MACHINE@", MACHINE.encode()))
        with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1 if quick else 9) as archive:
            archive.add(home, ".", filter=lambda entry: entry.replace(uid=0, gid=0, uname="", gname="", deep=False))
    package.chmod(0o755)
    return package
