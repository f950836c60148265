"""The disk image on a Mac. On Linux, the same layout and launcher around a Linux runtime."""

import plistlib
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def bundle(box, built):
    if sys.platform == "darwin":
        volume = box.root / "volume"
        box.run("hdiutil", "attach", "-nobrowse", "-mountpoint", volume, built("askew-*.dmg"), timeout=300)
        yield volume / "Askew.app"
        box.run("codesign", "--verify", volume / "Askew.app", timeout=300)
        box.run("hdiutil", "detach", volume)
        return
    sys.path.append(str(Path(__file__).parents[1]))
    from packages import linux, macos

    macos.lay_out(linux.TARGET, built("askew-*.whl"), box.root, box.root / "Askew.app")
    macos.compile_launcher(box.root / "conda", box.root / "Askew.app", f"-Wl,-rpath,{box.root}/conda/lib")
    yield (box.root / "Askew.app").rename(box.home / "Moved here.app")


def test_the_launcher_reads(box, bundle, sign, every_import):
    properties = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
    program = bundle / "Contents/MacOS" / properties["CFBundleExecutable"]
    assert (bundle / "Contents/Resources" / properties["CFBundleIconFile"]).exists()
    assert box.run(program, "read", sign).stdout.strip() == "Platform twelve closes tonight"
    box.run(bundle / "Contents/Resources/runtime/bin/python3", "-B", "-c", every_import)


def test_no_link_dangles(bundle):
    """codesign refuses a bundle with one."""
    assert [path for path in bundle.rglob("*") if not path.exists()] == []
