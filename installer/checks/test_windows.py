"""The life of the Windows installer, in order: under Wine, or on a Windows machine that exists only for CI."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest

from rig import X11, need, wait_for

WINDOWS = r"HKCU\Software\Microsoft\Windows\CurrentVersion"
LONG_PATH = ";".join(rf"%USERPROFILE%\tool{number}" for number in range(80))
# Windows+Shift+O can be registered only while Askew does not hold it.
HOTKEY_IS_FREE = "import ctypes; print(ctypes.windll.user32.RegisterHotKey(None, 1, 12, ord('O')))"


class Windows:
    def __init__(self, box, profile, screen=None):
        self.box, self.screen, self.wine = box, screen, ["wine"] if screen else []
        self.home = profile / "AppData/Local/Programs/Askew"
        self.askew, self.python = self.home / "bin/askew.exe", self.home / "runtime/python.exe"
        self.shortcut = profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Askew.lnk"

    def run(self, *command, **options):
        return self.box.run(*self.wine, *command, stdin=subprocess.DEVNULL, errors="replace", timeout=600, **options)

    def start(self, *command, **options):
        # Under Wine, Python cannot start with a Linux file as its output.
        return self.box.start(*self.wine, *command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    def wait_until_ready(self):
        ready = "from askew_ui.control import send; assert send('status')['ready']"
        wait_for(lambda: self.run(self.python, "-c", ready, check=False).returncode == 0, "the app to be ready")

    def registry(self, key, *options):
        return self.run("reg", "query", key, *options, check=False).stdout

    def hotkey_is_free(self):
        return self.run(self.python, "-c", HOTKEY_IS_FREE).stdout.strip() == "1"


@pytest.fixture(scope="module")
def windows(box):
    if os.name == "nt":
        if not os.environ.get("CI"):
            pytest.skip("it would replace this user's Askew and PATH")
        yield Windows(box, Path.home())
        return
    need("wine")
    screen = X11(box)
    absent = "winedbg.exe=d;mscoree,mshtml=;winemenubuilder.exe=d"
    box.env = {name: value for name, value in box.env.items() if not name.startswith(("WIN_PD", "ASKEW_PACKS"))}
    box.env |= {"WINEPREFIX": str(box.root / "wine"), "WINEARCH": "win64", "WINEDEBUG": "-all"}
    # Wine's C runtime lacks functions that NumPy needs, and Qt's Windows plug-in asks for settings that Wine lacks.
    box.env |= {"WINEDLLOVERRIDES": f"{absent};ucrtbase=n,b", "WINEQT_QPA_PLATFORM": "offscreen"}
    (box.root / "wine").mkdir()
    box.start("wineserver", "--foreground", "--persistent")
    assert box.start("wine", "winecfg", "-v", "win10").wait(600) == 0
    [profile] = (user for user in (box.root / "wine/drive_c/users").iterdir() if user.name != "Public")
    yield Windows(box, profile, screen)
    box.run("wineserver", "--kill", check=False)


def test_it_installs_silently(windows, built):
    windows.run("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", LONG_PATH, "/f")
    windows.run(built("askew-*-windows-*.exe"), "/S", "/STARTUP")
    assert windows.shortcut.exists()
    assert r'pythonw.exe" -P -m askew_ui' in windows.registry(rf"{WINDOWS}\Run", "/v", "Askew")
    assert "Askew.Picture" in windows.registry(r"HKCU\Software\Classes\.pdf\OpenWithProgids")
    assert 'askew_ui open "%1"' in windows.registry(r"HKCU\Software\Classes\Askew.Picture\shell\open\command")
    assert f"{LONG_PATH};C:" in windows.registry(r"HKCU\Environment", "/v", "Path")
    assert "manifest.ini" in zipfile.ZipFile(windows.home / "askew.nvda-addon").namelist()


def test_it_reads(windows, sign, every_import):
    assert windows.run(windows.askew, "read", sign.name).stdout.strip() == "Platform twelve closes tonight"
    windows.run(windows.python, "-c", every_import)


def test_the_start_menu_starts_an_app_that_takes_its_hotkey(windows):
    assert windows.hotkey_is_free()
    windows.start("cmd", "/c", "start", windows.shortcut.name, cwd=windows.shortcut.parent)
    windows.wait_until_ready()
    assert not windows.hotkey_is_free()


def test_an_update_ends_the_app_and_keeps_the_choices(windows, built):
    (windows.home / "runtime/stale").touch()
    windows.run(built("askew-*-windows-*.exe"), "/S")
    assert not (windows.home / "runtime/stale").exists()
    assert windows.hotkey_is_free()
    assert "askew_ui" in windows.registry(rf"{WINDOWS}\Run", "/v", "Askew")
    assert windows.registry(r"HKCU\Environment", "/v", "Path").count("Askew") == 1


def test_it_uninstalls_without_a_trace(windows):
    windows.run(windows.home / "uninstall.exe", "/S", "/PURGE")
    wait_for(lambda: not windows.home.exists() and not (windows.home.parents[1] / "askew").exists(), "the files to go")
    assert not windows.shortcut.exists()
    assert windows.registry(r"HKCU\Environment", "/v", "Path").strip().endswith(LONG_PATH)
    for key in (r"HKCU\Software\Classes", rf"{WINDOWS}\Run", rf"{WINDOWS}\Uninstall", rf"{WINDOWS}\App Paths"):
        assert "Askew" not in windows.registry(key, "/s")


def test_it_installs_by_keyboard(windows, built):
    if not windows.screen:
        pytest.skip("the keys come from xdotool")
    setup = windows.start(built("askew-*-windows-*.exe"))
    windows.screen.activate(windows.screen.window("Askew Setup"))
    windows.screen.key("alt+s", "Return")
    wait_for(lambda: "Askew" in windows.registry(r"HKCU\Environment", "/v", "Path"), "the installation", 300)
    wait_for(lambda: setup.poll() is not None or windows.screen.key("Return"), "the last page to close")
    assert "askew_ui" in windows.registry(rf"{WINDOWS}\Run", "/v", "Askew")
    windows.wait_until_ready()
