import sys

import pytest

from askew_ui.desktop import DesktopError, Hotkey
from askew_ui.desktop.keys import CtrlTap


@pytest.mark.parametrize("text", ["Super+Shift+O", "shift + win + o", " SHIFT+Meta+O ", "Cmd+Shift+o"])
def test_a_key_is_understood_however_it_is_written(text):
    assert Hotkey.parse(text) == Hotkey(frozenset({"Super", "Shift"}), "O")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a key") for text in ("", "Ctrl+", "Ctrl+Shift", "Hyper+O", "Ctrl+O+P", "Ctrl+F25")),
        *((text, "needed for typing") for text in ("O", "Shift+O", "Escape", "Space")),
    ],
)
def test_a_key_that_cannot_serve_is_refused(text, cause):
    with pytest.raises(DesktopError, match=cause):
        Hotkey.parse(text)


@pytest.mark.parametrize(
    ("system", "spoken"),
    [("linux", "Super Control O"), ("win32", "Windows Control O"), ("darwin", "Command Control O")],
)
def test_keys_are_named_as_on_this_systems_keyboards(monkeypatch, system, spoken):
    hotkey = Hotkey.parse("Ctrl+Super+O")
    monkeypatch.setattr(sys, "platform", system)
    assert hotkey.spoken == spoken
    assert Hotkey.parse(str(hotkey)) == hotkey


def test_qt_swaps_control_and_command_on_a_mac(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert Hotkey.from_qt("Ctrl+Shift+O") == Hotkey.parse("Command+Shift+O")
    assert Hotkey.from_qt("Meta+Shift+O") == Hotkey.parse("Control+Shift+O")


@pytest.mark.parametrize(("events", "taps"), [("v^", 1), ("vvv^", 1), ("vx^", 0), ("vxv^", 0), ("^", 0), ("vx^v^", 1)])
def test_a_tap_is_ctrl_down_and_up_with_nothing_between(events, taps):
    heard = []
    tap = CtrlTap(lambda: heard.append("tap"))
    for event in events:
        {"v": tap.ctrl_down, "^": tap.ctrl_up, "x": tap.other_input}[event]()
    assert len(heard) == taps
