"""Slow checks of the packages in dist/, outside the default test run: `pytest installer/checks/test_linux.py`."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from rig import Sandbox


@pytest.fixture(scope="module")
def box():
    with Sandbox() as box:
        yield box


@pytest.fixture(scope="session")
def built():
    def newest(pattern):
        packages = list((Path(__file__).parents[2] / "dist").glob(pattern))
        assert packages, f"There is no dist/{pattern}; installer/build.py builds it."
        return max(packages, key=lambda package: package.stat().st_mtime)

    return newest


@pytest.fixture(scope="module")
def sign(box):
    """A picture that says "Platform twelve closes tonight", under a name that needs quoting."""
    picture = Image.new("RGB", (640, 200), "white")
    ImageDraw.Draw(picture).text(
        (320, 100), "Platform twelve closes tonight", "black", ImageFont.load_default(32), "mm"
    )
    path = box.home / "a sign é.png"
    picture.save(path)
    return path


@pytest.fixture(scope="session")
def every_import():
    """A program that fails if a package has lost a library that Askew loads late."""
    return (
        "import filelock, pi_heif, prism, pypdfium2, pyttsx3, ssl, yaml, zxingcpp, PySide6.QtWidgets, PySide6.QtSvg;"
        "from huggingface_hub import hf_hub_download, get_session; get_session();"
        "from askew.languages import Identifier; Identifier(['en', 'de']).warm_up()"
    )
