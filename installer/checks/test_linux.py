"""The life of the Linux package, in order: install, use, update, remove."""

import shutil
from pathlib import Path

import pytest

from rig import X11, start_session_bus, wait_for
from rig.audio import Audio, SpeechDispatcher


@pytest.fixture(scope="module")
def local(box):
    """~/.local in a home that needs quoting, of a user who has no Python but stray Python settings."""
    home = box.home / "Zoë's home"
    home.mkdir()
    box.env |= {"HOME": str(home), "XDG_DATA_HOME": f"{home}/.local/share", "XDG_CONFIG_HOME": f"{home}/.config"}
    box.env |= {"PATH": f"{home}/.local/bin:/usr/bin:/bin", "PYTHONHOME": "/nowhere", "PYTHONPATH": str(box.home)}
    box.env.pop("SUDO_USER", None)
    (box.home / "numpy.py").write_text("raise ImportError('not the package')")
    return home / ".local"


@pytest.fixture(scope="module")
def package(built):
    return built("askew-*-linux-*.sh")


def test_it_installs(box, local, package):
    assert "Askew is installed" in box.run("sh", package, "--start-at-login", timeout=300).stdout
    entry, autostart = local / "share/applications/askew.desktop", local.parent / ".config/autostart/askew.desktop"
    assert "application/pdf;" in entry.read_text()
    assert (local / "share/icons/hicolor/scalable/apps/askew.svg").exists()
    assert f"{local}/opt/askew/runtime/bin/python3" in autostart.read_text()
    if shutil.which("desktop-file-validate"):
        box.run("desktop-file-validate", entry, autostart)


def test_it_reads_with_its_own_python(box, local, sign, every_import):
    assert box.run("askew", "read", sign).stdout.strip() == "Platform twelve closes tonight"
    box.run(local / "opt/askew/runtime/bin/python3", "-c", every_import)


def test_a_key_speaks_the_window(box, local, sign):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(box.env, "PYTHONHOME", "")
        patch.setitem(box.env, "PYTHONPATH", "")
        screen = X11(box)
        start_session_bus(box)
        Audio(box)
        speech = SpeechDispatcher(box)
        screen.show(sign)
    app = box.start("askew")
    wait_for(lambda: speech.said() or app.poll() is not None, "the welcome")
    assert app.poll() is None, box.log(app)
    assert "PySide6/Qt/lib/libxcb-cursor" in Path(f"/proc/{app.pid}/maps").read_text()
    screen.key("super+shift+o")
    speech.wait_for("Platform twelve closes tonight")


def test_a_broken_download_changes_nothing(box, local, package):
    broken = box.home / "broken.sh"
    with package.open("rb") as whole:
        broken.write_bytes(whole.read(3_000_000))
    assert "download is incomplete" in box.run("sh", broken, check=False).stderr
    assert [folder.name for folder in (local / "opt").iterdir()] == ["askew"]
    box.run("askew", "--version")


def test_an_update_ends_the_app_and_drops_old_files(box, local, package):
    (local / "opt/askew/stale").touch()
    box.run("sh", package, timeout=300)
    assert not (local / "opt/askew/stale").exists()
    assert (local.parent / ".config/autostart/askew.desktop").exists()
    wait_for(lambda: box.run("askew", "status", check=False).returncode, "the app to end")


def test_it_leaves_only_the_settings(box, local):
    box.run(local / "opt/askew/uninstall")
    left = [
        path for path in local.parent.rglob("*") if "askew" in str(path.relative_to(local.parent)) and path.is_file()
    ]
    assert left == [local.parent / ".config/askew/settings.json"]
