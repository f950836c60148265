#!/usr/bin/env python3
"""Set Askew up from a clone, then start it or test it.

    python3 installer/bootstrap.py start [ARGUMENTS OF askew]
    python3 installer/bootstrap.py test [ARGUMENTS OF pytest]

Python packages go into .venv. Where there is apt, missing system packages are installed too, through sudo if need be.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# One exact release, so that pip takes a CPU build wherever it is offered one, rather than the newest CUDA build.
TORCH = "torch==2.13.0"


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True)


def debian_packages(testing: bool) -> list:
    """The names in debian-packages.txt. Those under "# Tests" are needed only for testing."""
    to_run, _, to_test = (ROOT / "installer" / "debian-packages.txt").read_text("utf-8").partition("\n# Tests")
    lines = (f"{to_run}\n#{to_test}" if testing else to_run).splitlines()
    return [name for line in lines for name in line.partition("#")[0].split()]


def install_system_packages(names: list) -> None:
    if sys.platform != "linux":
        return
    if not shutil.which("apt-get"):
        print("There is no apt here. If something is missing, installer/debian-packages.txt says what is needed.")
        return
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package} ${Provides}\n"]
    known = subprocess.run(query, capture_output=True, text=True, check=True).stdout.replace(",", " ").splitlines()
    present = {name for line in known if line.startswith("installed ") for name in line.split()}
    if missing := [name for name in names if name not in present]:
        print("Installing system packages:", *missing, flush=True)
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
        run(*apt, "update")
        run(*apt, "-o", "DPkg::Lock::Timeout=300", "install", "--yes", "--no-install-recommends", *missing)


def install_python_packages(testing: bool) -> None:
    """Does nothing while the requirements are those of the last time, so that later starts are quick and offline."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{TORCH}".encode())
    stamp = VENV / ("ready-to-test" if testing else "ready-to-start")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing Python packages into .venv. This takes a few minutes.", flush=True)
    run(sys.executable, "-m", "venv", VENV)
    install = [PYTHON, "-m", "pip", "install", "--quiet"]
    if testing:
        # Most of these modules are never imported, and compiling them takes longer than installing them.
        run(*install, "--no-compile", TORCH, "--editable", f"{ROOT}[test,train]")
    else:
        run(*install, "--editable", ROOT)
    stamp.write_text(wanted.hexdigest())


def test(arguments: list) -> int:
    """Runs every check even if an earlier one fails."""
    environment = dict(os.environ, PATH=f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", ORT_DISABLE_TELEMETRY="1")
    failed = []
    # The types are checked as on Linux everywhere, so that one verdict holds for all systems.
    for check in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy", "--platform=linux"],
        ["pytest", *arguments],
    ):
        print("$", *check, flush=True)
        if subprocess.call([str(PYTHON), "-m", *check], cwd=ROOT, env=environment):
            failed.append(" ".join(check))
    if failed:
        print("Failed:", ", ".join(failed))
    return int(bool(failed))


def main() -> int:
    command, *arguments = sys.argv[1:] or [""]
    if command not in ("start", "test"):
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets an old Python.
        sys.exit("Askew needs Python 3.11 or later.")
    testing = command == "test"
    try:
        if sys.base_prefix == "/usr":
            install_system_packages(["python3-venv"])  # Debian leaves part of venv out of its Python.
        with ThreadPoolExecutor() as pool:
            python_packages = pool.submit(install_python_packages, testing)
            install_system_packages(debian_packages(testing))
            python_packages.result()
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"Set-up failed. {error}")
    return test(arguments) if testing else subprocess.call([str(PROGRAMS / "askew"), *arguments])


if __name__ == "__main__":
    sys.exit(main())
