"""The real Orca, by keys alone. Every assertion is on what it said or put on the braille display."""

import pytest

from rig import wait_for
from rig.app import QUICK, WINDOW, Desk, page
from rig.orca import Orca


@pytest.fixture(scope="module")
def both():
    with Desk(accessible=True) as desk, Orca(desk.box) as orca:
        desk.start(QUICK)
        orca.wait_for_speech("Askew is ready.")
        yield desk, orca


def press(desk, orca, key, speech, braille=None):
    mark = orca.mark()
    desk.screen.key(key)
    orca.wait_for_speech(speech, mark)
    if braille:
        orca.wait_for_braille(braille, mark)
    return mark


def test_change_the_voice_read_walk_and_click(both):
    desk, orca = both
    viewer = desk.show(
        page((30, 30, "The printer is ready"), (30, 150, "Choose a button"), (200, 280, "Start printing"))
    )

    press(desk, orca, "super+shift+u", "Read the window", "Read the window")
    press(desk, orca, "Down", "Read the screen", "Read the screen")
    press(desk, orca, "e", "Speech")
    press(desk, orca, "Tab", "English")
    press(desk, orca, "Tab", "Voice", "The usual voice")
    wait_for(lambda: desk.screen.key("Down") or desk.settings().get("voices"), "another voice to be chosen")
    press(desk, orca, "Tab", "Preview")
    with desk.hearing("1, 2, 3, 4, 5"):
        desk.screen.key("space")
    desk.screen.key("Escape")
    wait_for(lambda: desk.screen.active() == viewer.window, "the other program to have the keyboard")

    with desk.hearing("The printer is ready") as said:
        press(desk, orca, WINDOW, "The printer is ready", "Start printing")
    assert said().count("The printer is ready") == 1, "two voices"
    assert desk.screen.active() == viewer.window

    press(desk, orca, "super+shift+u", "Read the window")
    press(desk, orca, "v", "The printer is ready", "The printer is ready")
    press(desk, orca, "Down", "Choose a button", "Choose a button")
    press(desk, orca, "Down", "Start printing", "Start printing")
    desk.screen.xdotool("keydown", "ctrl")
    press(desk, orca, "Right", "Start")
    press(desk, orca, "Right", "printing")
    desk.screen.xdotool("keyup", "ctrl")
    press(desk, orca, "Return", "Clicked printing.", "Clicked printing.")
    x, y = map(int, wait_for(lambda: viewer.events("left"), "the click")[0].split())
    assert 280 < x < 395 and 280 < y < 315
    desk.settle()


FORM = """
from PySide6.QtWidgets import *
application, window = QApplication(["form"]), QWidget(windowTitle="Form", styleSheet="font-size: 28px")
column = QVBoxLayout(window)
for control in (QLabel("Elsewhere"), QPushButton("Painted words", accessibleName="Unhelpful")):
    column.addWidget(control)
window.show()
application.exec()"""


def test_the_focused_object_is_found_through_at_spi(both):
    desk, orca = both
    mark = orca.mark()
    form = desk.box.start("python", "-c", FORM)
    orca.wait_for_speech("Unhelpful", mark)
    press(desk, orca, "super+shift+u", "Read the window")
    press(desk, orca, "f", "Painted words")
    desk.settle()
    desk.send("copy")
    assert desk.pasted() == "Painted words"
    desk.box.end(form)


def test_8_read_in_braille_at_leisure(both):
    desk, orca = both
    desk.show(page((30, 30, "A line to pan through"), (30, 150, "And one below it")))
    desk.menu("e", "Settings")
    desk.screen.key("ctrl+Tab", "ctrl+Tab", "ctrl+Tab")
    press(desk, orca, "alt+w", "Open the window after every reading")
    wait_for(lambda: desk.settings().get("show_results"), "the setting")
    desk.close_windows()
    desk.screen.activate(desk.viewer.window)

    mark = press(desk, orca, WINDOW, "A line to pan through", "A line to pan through")
    desk.settle()
    assert desk.title() == "Picture — Askew"
    assert "And one below it" not in " ".join(orca.speech(mark)), "the text was spoken as well as shown"
    press(desk, orca, "Down", "And one below it", "And one below it")
    press(desk, orca, "ctrl+i", "9 words.")
    press(desk, orca, "Tab", "9 words.", "9 words.")


def test_our_own_voice_takes_over_when_the_screen_reader_dies(both):
    desk, orca = both
    desk.screen.copy(b"On and on it goes. " * 3)
    press(desk, orca, "super+shift+i", "On and on it goes.")
    orca.kill()
    desk.close_windows()
    desk.read("Still being heard", "Still being heard")
