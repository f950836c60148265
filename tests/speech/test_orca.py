"""The real Orca."""

import time

import pytest

from askew_ui.commands import orca as command
from askew_ui.control.server import Refused, Server
from askew_ui.speech import Preferences, check_routes
from rig import start_accessibility_bus, start_session_bus, wait_for
from rig.orca import Orca
from speech.helpers import LONG, block

EDITOR = """from PySide6.QtWidgets import QApplication, QLineEdit
application, editor = QApplication([]), QLineEdit(accessibleName="Notes")
editor.textChanged.connect(lambda text: print("typed", text, flush=True))
editor.show()
application.exec()"""


@pytest.fixture
def desktop(sandbox, x11, service):
    start_session_bus(sandbox)
    start_accessibility_bus(sandbox)
    return x11


def test_speech_and_braille_go_through_orca_while_it_runs(sandbox, desktop, audio, service, make_speaker):
    speaker = make_speaker(Preferences(rate=420))
    with Orca(sandbox) as orca:
        wait_for(lambda: check_routes()[0].works)
        speaker.tell(block("Total <b>12</b> [[x]]"))
        assert speaker.screen_reader == "Orca"
        orca.wait_for_speech("Total <b>12</b> [x]]")
        orca.wait_for_braille("Total <b>12</b> [[x]]")
        service.wait_for("Total")
        assert sum("Total" in words for words in service.said()) == 1, "one voice"

        speaker.tell(LONG)
        audio.wait_for_sound(time.monotonic())
        speaker.stop()
        audio.wait_for_silence(0.5)

        orca.kill()
        speaker.tell("On my own")
        assert speaker.screen_reader is None and service.said()[-1] == "On my own"

        orca.start()
        wait_for(lambda: check_routes()[0].works)
        speaker.tell("Together again")
        orca.wait_for_speech("Together again")


def test_without_the_binding_we_give_way_to_orca(sandbox, desktop, audio, service, make_speaker):
    speaker = make_speaker()
    number = speaker.say(LONG)
    audio.wait_for_sound()
    with Orca(sandbox, binding=False):
        assert speaker.wait(60), "Orca's greeting cuts us off"
        assert not speaker.add("More", number) and not speaker.problems
        assert "askew orca" in check_routes()[0].advice
        assert speaker.tell("After you") == speaker.progress[-1].number


def test_keys_reach_the_app_and_not_the_window(sandbox, desktop):
    def handle(request):
        commands.append(request.command)
        if request.command == "menu":
            raise Refused("The screen is locked.")

    commands = []
    with Orca(sandbox) as orca, Server() as server:
        server.serve(handle)
        editor = sandbox.start("python", "-c", EDITOR)
        orca.wait_for_speech("Notes")
        desktop.key("Insert+g")
        wait_for(lambda: commands == ["window"], "Orca+G")
        desktop.key("Insert+shift+g")
        orca.wait_for_speech("The screen is locked.")
        desktop.key("x")
        wait_for(lambda: "typed" in sandbox.log(editor))
        assert "typed x\n" in sandbox.log(editor)


@pytest.mark.parametrize(
    "own", [b"", b"x = 1", b"\xef\xbb\xbfx = 1\r\n", b"# coding: latin-1\nif True:\n\tx = '\xe9'\n"]
)
def test_the_users_customisations_are_kept(own, tmp_path):
    path, real = tmp_path / "orca-customizations.py", tmp_path / "dotfile.py"
    real.write_bytes(own)
    path.symlink_to(real)
    command.install(tmp_path, 43)
    command.install(tmp_path, 43)
    assert real.read_bytes().startswith(own) and real.read_bytes().count(b"Askew: begin") == 1
    compile(real.read_bytes(), "customizations", "exec")
    command.remove(tmp_path)
    assert real.read_bytes() == own and sorted(tmp_path.iterdir()) == [real, path]


def test_lines_added_after_ours_survive_removal(tmp_path):
    path = tmp_path / "orca-customizations.py"
    path.write_text("x = 1")
    command.install(tmp_path, 46)
    path.write_text(path.read_text() + "y = 2\n")
    command.remove(tmp_path)
    assert path.read_text() == "x = 1\ny = 2\n"


def test_an_upgraded_orca_gets_an_extension_instead(tmp_path):
    command.install(tmp_path, 48)
    assert "--approve-extension askew" in command.install(tmp_path, 51)
    assert "class Askew(Extension)" in (tmp_path / "extensions/askew/__init__.py").read_text()
    assert (tmp_path / "extensions/askew/control/client.py").exists() and not (tmp_path / "askew_orca").exists()
