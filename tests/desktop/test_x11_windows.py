import sys

import cv2
import numpy as np
import pytest

from askew_ui.desktop import BlackCapture, Desktop, DesktopError, Rect, WindowClosed, WindowCovered
from rig import need, wait_for


def move(x11, viewer, x, y):
    desktop = Desktop()
    before = desktop.active_window().rect
    x11.xdotool("windowmove", viewer.window, x, y)
    wait_for(lambda: desktop.active_window().rect != before, "the window to move")


def set_monitors(x11, **monitors):
    need("xrandr")
    for number, (name, (x, y, width, height)) in enumerate(monitors.items()):
        x11.box.run("xrandr", "--setmonitor", name, f"{width}/100x{height}/100+{x}+{y}", "none" if number else "screen")


@pytest.mark.parametrize("scale", ["1", "1.25", "1.5", "2"])
def test_captures_and_clicks_are_exact_at_any_scale(x11, picture, pixels, scale):
    viewer, desktop = x11.show(picture, at=(700, 300), env={"QT_SCALE_FACTOR": scale}), Desktop()
    wait_for(lambda: np.array_equal(desktop.capture_window().pixels, pixels), "the picture", despite=BlackCapture)
    capture = desktop.capture_window()
    assert (capture.window.title, capture.window.pid, capture.note) == ("Picture", viewer.process.pid, "")
    assert capture.window.application == "viewer"

    part = capture.crop(Rect(100, 60, 200, 100))
    desktop.click(part, (20, 30))
    desktop.click(part, (80, 30), "right")
    desktop.click(part, (140, 60), "double")
    assert wait_for(lambda: viewer.events("double")) == ["240 120"]
    assert (viewer.events("left")[0], viewer.events("right")) == ("120 90", ["180 90"])
    assert desktop.pointer() == part.to_screen((140, 60))


def test_a_window_across_two_monitors_and_one_that_is_unplugged(x11, picture, pixels):
    set_monitors(x11, left=(0, 0, 640, 800), right=(640, 0, 640, 600))
    x11.show(picture, at=(500, 100))
    desktop = Desktop()
    assert sorted(desktop.monitors()) == [(0, 0, 640, 800), (640, 0, 640, 600)]
    wait_for(lambda: np.array_equal(desktop.capture_window().pixels, pixels), "the picture", despite=BlackCapture)
    before = desktop.capture_window()

    x11.box.run("xrandr", "--delmonitor", "right")
    after = desktop.capture_window()
    assert after.note == "Part of it is off the screen."
    assert np.array_equal(after.pixels, pixels[:, : 640 - after.rect.left])
    assert desktop.capture_screen().rect == (0, 0, 640, 800)
    with pytest.raises(DesktopError, match="no longer on the screen"):
        desktop.click(before, (300, 10))
    with pytest.raises(DesktopError, match="off the screen"):
        desktop.capture_rect(Rect(700, 0, 50, 50))


def test_a_black_capture_has_words_of_its_own(x11, picture, pixels):
    cv2.imwrite(str(picture), pixels * 0)
    x11.show(picture)
    with pytest.raises(BlackCapture, match="all black"):
        Desktop().capture_window()


def test_with_no_active_window_the_whole_screen_is_read_and_that_is_said(x11):
    need("xsetroot")
    x11.box.run("xsetroot", "-solid", "#102030")
    capture = Desktop().capture_window()
    assert (capture.rect, capture.window) == ((0, 0, 1280, 800), None)
    assert capture.pixels[0, 0].tolist() == [0x30, 0x20, 0x10]
    assert capture.note.startswith("No window is active")


def test_a_recapture_follows_its_window_until_it_is_hidden_or_closed(x11, picture, pixels):
    viewer, desktop = x11.show(picture), Desktop()
    subtitles = desktop.capture_window().crop(Rect(0, 160, 360, 80))
    move(x11, viewer, 600, 400)
    wait_for(
        lambda: np.array_equal(desktop.recapture(subtitles).pixels, pixels[160:]), "the same area", despite=BlackCapture
    )

    def failure():
        try:
            desktop.recapture(subtitles)
        except DesktopError as error:
            return error

    cover = x11.show(picture, at=(620, 450), title="Mail")
    assert isinstance(wait_for(failure), WindowCovered)
    x11.box.end(cover.process)
    wait_for(lambda: not failure(), "the window to be uncovered")
    x11.xdotool("windowminimize", viewer.window)
    wait_for(lambda: "minimised" in str(failure()))
    x11.box.end(viewer.process)
    wait_for(lambda: isinstance(failure(), WindowClosed))


def test_a_click_brings_its_window_forward_first(x11, picture):
    viewer, desktop = x11.show(picture), Desktop()
    capture = desktop.capture_window()
    cover = x11.show(picture, at=(120, 120), title="Result")
    desktop.click(capture, (200, 100))
    assert wait_for(lambda: viewer.events("left")) == ["200 100"]
    assert not cover.events("left")


def test_nothing_is_clicked_with_a_key_held_or_in_a_window_that_moved_or_closed(x11, picture, impatient):
    viewer, desktop = x11.show(picture), Desktop()
    capture, pointer = desktop.capture_window(), desktop.pointer()
    x11.xdotool("keydown", "shift")
    with pytest.raises(DesktopError, match="held down"):
        desktop.click(capture, (200, 100))
    x11.xdotool("keyup", "shift")
    move(x11, viewer, 130, 130)
    with pytest.raises(DesktopError, match="has moved"):
        desktop.click(capture, (200, 100))
    x11.box.end(viewer.process)
    wait_for(lambda: not desktop.active_window())
    with pytest.raises(WindowClosed):
        desktop.click(capture, (200, 100))
    assert desktop.pointer() == pointer


def test_nothing_is_clicked_through_a_window_that_stays_on_top(x11, picture, impatient):
    viewer, desktop = x11.show(picture), Desktop()
    capture, pointer = desktop.capture_window(), desktop.pointer()
    cover = x11.show(picture, at=(200, 150), title="Above")
    x11.keep_above(cover.window)
    x11.activate(viewer.window)
    with pytest.raises(DesktopError, match="in the way"):
        desktop.click(capture, (300, 200))
    assert desktop.pointer() == pointer


def test_a_left_handed_mouse_still_clicks_left(x11, picture):
    from Xlib.display import Display

    viewer, desktop, display = x11.show(picture), Desktop(), Display()
    x11.xdotool("mousemove", 5, 5)
    display.set_pointer_mapping([3, 2, 1, *display.get_pointer_mapping()[3:]])
    display.close()
    desktop.click(desktop.capture_window(), (30, 40))
    assert wait_for(lambda: viewer.events("left") or viewer.events("right")) == viewer.events("left") == ["30 40"]


@pytest.mark.skipif(sys.platform != "linux", reason="about X11")
def test_no_display_is_named(sandbox):
    desktop = Desktop()
    desktop.warm_up()
    with pytest.raises(DesktopError, match="DISPLAY is not set"):
        desktop.capture_window()
