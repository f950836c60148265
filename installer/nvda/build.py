"""Builds the NVDA add-on: `python installer/nvda/build.py FOLDER`. It needs only the standard library."""

import argparse
import tomllib
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().with_name("addon")
ROOT = SOURCE.parents[2]
CONTROL = "globalPlugins/askew/control"


def version() -> str:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def build(target: Path) -> Path:
    """Write the add-on to the file `target`."""
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.*") if path.suffix != ".pyc"}
    files |= {f"{CONTROL}/{path.name}": path for path in (ROOT / "ui/askew_ui/control").glob("*.py")}
    files[f"{CONTROL}/LICENSE.txt"] = ROOT / "LICENSE"
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.ini", files.pop("manifest.ini").read_text("utf-8").format(version=version()))
        for name, path in sorted(files.items()):
            archive.writestr(name, path.read_bytes())
    return target


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the NVDA add-on.")
    parser.add_argument("folder", type=Path)
    print(build(parser.parse_args().folder / f"askew-{version()}.nvda-addon"))
