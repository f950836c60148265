"""Installing with pip, into an environment of its own outside the checkout."""

import os
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_a_working_reader(box, built, sign, source):
    """`git` installs what is committed."""
    environment = box.home / source
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    requirement = built("askew-*.whl") if source == "wheel" else f"git+{Path(__file__).parents[2].as_uri()}"
    box.run(sys.executable, "-m", "venv", environment, timeout=300)
    # pip's own settings and cache are in the real home.
    box.run(programs / "pip", "install", "--no-compile", requirement, env={"HOME": str(Path.home())}, timeout=900)
    assert box.run(programs / "askew", "read", sign).stdout.strip() == "Platform twelve closes tonight"
    assert "general: Chinese" in box.run(programs / "askew", "packs", "list").stdout
