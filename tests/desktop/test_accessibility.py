import sys
from pathlib import Path

import numpy as np
import pytest

from askew_ui.desktop import BlackCapture, Desktop
from rig import need, start_accessibility_bus, start_session_bus, wait_for

RED, GREEN = (0, 0, 255), (0, 255, 0)


def area_of(capture, colour):
    return (capture.pixels == colour).all(axis=2).sum()


def start_form(box, desktop, env=None, python=sys.executable, script="qt_form.py"):
    start_accessibility_bus(box)
    box.start(python, Path(__file__).with_name(script), env=env)
    wait_for(
        lambda: desktop.active_window() and area_of(desktop.capture_window(), RED), "the form", despite=BlackCapture
    )


def assert_only(colour, part, whole):
    """Give or take a line of pixels, and a text cursor."""
    assert area_of(part, colour) > 0.9 * max(area_of(whole, colour), part.bounds.area)


def assert_objects_are_found(desktop):
    wait_for(lambda: not desktop.capture_focus().note, "the form to tell its focus")
    whole = desktop.capture_window()
    assert_only(GREEN, desktop.capture_focus(), whole)
    red, green = (np.argwhere((whole.pixels == colour).all(axis=2)).mean(axis=0)[::-1] for colour in (RED, GREEN))
    assert_only(RED, desktop.capture_picture_at(whole.to_screen(red)), whole)
    assert desktop.capture_picture_at(whole.to_screen(green)) is None


@pytest.mark.parametrize("scale", ["1", "1.5"])
def test_the_focused_object_and_the_picture_at_a_place(x11, scale):
    start_session_bus(x11.box)
    desktop = Desktop()
    start_form(x11.box, desktop, {"QT_SCALE_FACTOR": scale})
    assert_objects_are_found(desktop)


@pytest.mark.parametrize("scale", ["1", "2"])
def test_objects_in_a_gtk_program(x11, scale):
    # Orca brings GTK for the system's Python.
    need("orca", "/usr/bin/python3")
    start_session_bus(x11.box)
    desktop = Desktop()
    start_form(x11.box, desktop, {"GDK_SCALE": scale}, "/usr/bin/python3", "gtk_form.py")
    assert_objects_are_found(desktop)


def test_objects_on_wayland_where_programs_do_not_know_their_own_place(sway):
    start_session_bus(sway.box)
    sway.start_portals()
    sway.plug_in_a_keyboard()
    desktop = Desktop()
    start_form(sway.box, desktop)
    assert_objects_are_found(desktop)


def test_a_program_that_tells_nothing_gives_its_window_and_that_is_said(x11, picture):
    x11.show(picture)
    desktop = Desktop()
    capture = desktop.capture_focus()
    assert capture.rect == capture.window.rect
    assert "whole window" in capture.note
    assert desktop.capture_picture_at(capture.to_screen((50, 50))) is None
