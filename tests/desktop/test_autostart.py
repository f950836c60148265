import plistlib
import sys

import pytest

from askew_ui.desktop import DesktopError, autostart
from askew_ui.desktop.launcher import command
from rig import need, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps it in the registry")


def test_it_is_switched_on_and_off(sandbox):
    for wanted in (False, True, True, False):
        autostart.set_enabled(wanted)
        assert autostart.is_enabled() == wanted


@pytest.mark.parametrize("folder", ["Zoë's programs", 'a "b" $HOME `c` \\d'])
def test_the_desktop_can_start_the_entry_from_any_folder(sandbox, monkeypatch, folder):
    need("gio")
    python, started = sandbox.home / folder / "python", sandbox.home / "started"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\necho "$@" > {started}\n')
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    autostart.set_enabled(True)
    sandbox.run("gio", "launch", sandbox.home / ".config/autostart/askew.desktop")
    assert wait_for(lambda: started.exists() and started.read_text()) == "-P -m askew_ui\n"


def test_a_mac_gets_a_launch_agent(sandbox, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    autostart.set_enabled(True)
    agent = plistlib.loads((sandbox.home / "Library/LaunchAgents/askew.plist").read_bytes())
    assert agent["RunAtLoad"]
    assert agent["ProgramArguments"] == [sys.executable, "-P", "-m", "askew_ui"]

    program = sandbox.home / "Askew.app/Contents/MacOS/Askew"
    program.parent.mkdir(parents=True)
    program.touch()
    monkeypatch.setattr(sys, "executable", f"{sandbox.home}/Askew.app/Contents/Resources/runtime/bin/python3")
    assert command() == [str(program)]


def test_a_failure_is_named(sandbox):
    for folder in (".config", "Library"):
        (sandbox.home / folder).touch()
    with pytest.raises(DesktopError, match="Not a directory"):
        autostart.set_enabled(True)
