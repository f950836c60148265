import json
import shutil

import pytest

from askew_models.runtime import WEIGHTS
from askew_ui import settings
from askew_ui.commands import doctor
from askew_ui.control.server import Server
from rig import start_accessibility_bus, start_session_bus
from rig.audio import Audio, SpeechDispatcher, forbid_speech_dispatcher


@pytest.fixture
def examine(monkeypatch, capsys):
    checks = doctor.CHECKS

    def examine(*parts):
        monkeypatch.setattr(doctor, "CHECKS", {part: checks[part] for part in parts})
        return doctor.run([]), capsys.readouterr().out.splitlines()

    return examine


def save_settings(text):
    settings.default_path().parent.mkdir(parents=True)
    settings.default_path().write_text(text)


def test_a_sound_desktop_is_called_sound_aloud(x11, picture):
    box = x11.box
    start_session_bus(box)
    start_accessibility_bus(box)
    Audio(box)
    voice = SpeechDispatcher(box)
    x11.show(picture)
    report = box.run("askew", "doctor", "--speak", check=False)
    if "restart Orca" in report.stdout:
        pytest.skip("an Orca outside the sandbox is running")
    lines = report.stdout.splitlines()
    assert (report.returncode, lines[-1]) == (0, "No problems found."), report.stdout
    assert "Fine: Capture. X11, 1280 by 800 pixels on 1 monitor." in lines
    assert "Fine: Hotkeys. Super Shift O is for window." in lines
    assert "Fine: Models. A test line was read correctly." in lines
    assert [line.split(".")[0] for line in lines if line.startswith("Note")] == ["Note: Hotkeys", "Note: Speech"]
    voice.wait_for("No problems found")


def test_a_black_screen_a_taken_key_and_a_bad_key_are_each_named(x11, listen, examine):
    save_settings(json.dumps({"hotkeys": {"menu": "Shift+U"}}))
    listen().bind(theirs="Super+Shift+O")
    status, lines = examine("Capture", "Hotkeys")
    problems = [line for line in lines if line.startswith("Problem")]
    assert (status, lines[-1]) == (1, "3 problems found.")
    for cause, problem in zip(("all black", "needed for typing", "Super Shift O is taken"), problems, strict=True):
        assert cause in problem
    assert "Fine: Hotkeys. Super Shift I is for clipboard." in lines


def test_a_running_app_is_asked_about_its_keys(sandbox, examine):
    with Server() as app:
        app.serve(lambda request: {"hotkeys": {"window": "", "clipboard": "", "menu": "That key is taken."}})
        _, lines = examine("Hotkeys")
    assert [line.partition(":")[0] for line in lines[:-1]] == ["Fine", "Fine", "Problem"]


def test_no_display_and_no_sound(x11, examine):
    forbid_speech_dispatcher(x11.box)
    del x11.box.env["DISPLAY"]
    with x11.box.entered():
        _, lines = examine("Display", "Capture", "Speech")
    report = "\n".join(lines)
    assert "Problem: Display. Askew cannot open its windows" in report
    assert "Problem: Capture. There is no screen here" in report
    assert "Problem: Speech. Askew has no working voice. " in report


def test_the_limits_of_wayland_are_explained(sway, picture, examine):
    start_session_bus(sway.box)
    sway.start_portals()
    sway.show(picture)
    report = "\n".join(examine("Display", "Capture", "Clipboard", "Hotkeys")[1])
    assert "Fine: Display." in report
    assert "Fine: Capture. Wayland, 1280 by 800" in report
    assert "Note: Capture. Wayland does not tell programs where the pointer is." in report
    assert "Fine: Clipboard." in report
    assert "to run askew window;" in report


def test_damaged_settings_are_named_and_left_alone(sandbox, examine):
    save_settings("{\n,")
    status, lines = examine("Settings")
    assert status == 1
    assert "damaged at line 2" in lines[0]
    assert settings.default_path().read_text() == "{\n,"


def test_a_damaged_model_does_not_end_the_other_checks(sandbox, examine, monkeypatch, tmp_path):
    import askew

    weights = shutil.copytree(WEIGHTS, tmp_path / "weights")
    (weights / "recognizer.onnx").write_bytes(b"cut short")
    monkeypatch.setattr(askew, "read", lambda picture: askew.Reader(weights=weights))
    _, lines = examine("Models", "Settings")
    assert lines[0].startswith("Problem: Models.")
    assert lines[0].endswith("Install Askew again.")
    assert lines[1].startswith("Fine: Settings.")
