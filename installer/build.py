#!/usr/bin/env python3
"""Build a package of Askew into dist/. docs/install.md says what each one needs."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from packages import linux, macos, windows
from packages.project import ROOT, build_wheel

BUILDERS = {"windows": windows.build, "linux": linux.build, "macos": macos.build}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=["wheel", *BUILDERS])
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a rehearsal")
    options = parser.parse_args()
    dist, scratch = ROOT / "dist", ROOT / "build"
    dist.mkdir(exist_ok=True)
    scratch.mkdir(exist_ok=True)
    # Not in the shared temporary folder: OpenSSL looks for its settings where it was first unpacked.
    with tempfile.TemporaryDirectory(dir=scratch) as work:
        try:
            package = build_wheel(Path(work))
            if options.package != "wheel":
                package = BUILDERS[options.package](package, Path(work), options.quick)
        except subprocess.CalledProcessError as error:
            sys.exit(str(error))
        built = Path(shutil.move(package, dist / package.name))
    print(f"Built {built}, {built.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
