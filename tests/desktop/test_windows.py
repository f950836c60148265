"""Windows, or Wine. There is no private desktop there: these open a window, press keys and move the real pointer."""

import ctypes
import sys

import numpy as np
import pytest

from askew_ui.desktop import BlackCapture, Desktop, Rect, WindowClosed, autostart
from rig import wait_for
from rig.x11 import Viewer

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
real_windows = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Wine has no UI Automation client, and cannot print another program's window",
)

CTRL, SHIFT, WINDOWS, F9, F11 = 0x11, 0x10, 0x5B, 0x78, 0x7A
END = {"end": "Ctrl+Shift+F11"}


def press(*keys):
    for key, flags in [*((key, 0) for key in keys), *((key, 2) for key in reversed(keys))]:
        ctypes.windll.user32.keybd_event(key, ctypes.windll.user32.MapVirtualKeyW(key, 0), flags, None)


def heard(listener):
    press(CTRL, SHIFT, F11)
    return listener.until("end")


@pytest.fixture
def viewer(sandbox, picture):
    from askew_ui.desktop.windows.toplevel import shown_windows

    viewer = Viewer(sandbox, picture, title="Askew's test")
    (viewer.window,) = wait_for(lambda: [window for window in shown_windows() if window.title == "Askew's test"])
    Desktop().focus(viewer.window)
    return viewer


def place_of(pixels, capture):
    """Where the picture stands in a capture, which has the window's frame too."""
    for y, x in np.argwhere((capture.pixels == pixels[0, 0]).all(axis=2)):
        # Windows 11 rounds the lower corners.
        if np.array_equal(capture.pixels[y : y + 200, x : x + 360], pixels[:200]):
            return int(x), int(y)
    return None


def test_a_hotkey_is_heard_and_does_not_reach_the_focused_program(viewer, listen):
    listener = listen()
    assert listener.bind(window="Super+Shift+O", **END) == {}
    press(WINDOWS, SHIFT, ord("O"))
    press(ord("Z"))
    assert heard(listener) == ["window"]
    wait_for(lambda: "Z" in viewer.events("key"))
    assert "O" not in viewer.events("key")


def test_a_taken_key_is_announced_until_it_is_free(listen):
    owner, listener = listen(), listen()
    assert owner.bind(theirs="Ctrl+Shift+F9") == {}
    assert "Control Shift F9 is taken" in listener.bind(window="Ctrl+Shift+F9")["window"]
    owner.keyboard.close()
    assert listener.bind(window="Ctrl+Shift+F9", comma="Ctrl+Shift+,") == {}


def test_only_a_lone_ctrl_is_a_tap(viewer, listen):
    listener = listen()
    listener.keyboard.watch_ctrl(True)
    listener.bind(**END)
    press(CTRL, F9)
    press(CTRL)
    # A hotkey overtakes other input that is still waiting.
    assert listener.until("tap") == []
    assert heard(listener) == []


def test_the_active_window_is_captured_and_clicked_exactly(viewer, pixels):
    desktop = Desktop()
    assert not desktop.locked()
    x, y = wait_for(lambda: place_of(pixels, desktop.capture_window()), "the picture", despite=BlackCapture)
    capture = desktop.capture_window()
    assert (capture.window.title, capture.window.application) == ("Askew's test", "python")
    assert desktop.recapture(capture).rect == capture.rect
    desktop.click(capture, (x + 120, y + 90), "right")
    desktop.click(capture, (x + 240, y + 120), "double")
    assert wait_for(lambda: viewer.events("double")) == ["240 120"]
    assert viewer.events("right") == ["120 90"]

    viewer.process.stdin.close()
    wait_for(lambda: getattr(desktop.active_window(), "id", None) != capture.window.id, "the window to close")
    viewer.process.wait()
    with pytest.raises(WindowClosed):
        desktop.recapture(capture)


@pytest.fixture
def curtain(monkeypatch):
    """What a screen curtain does to an ordinary capture."""
    from askew_ui.desktop.mss_screen import MssScreen

    def grab(screen, rect, grab=MssScreen.grab):
        capture = grab(screen, rect)
        capture.pixels[:] = 0
        return capture

    monkeypatch.setattr(MssScreen, "grab", grab)


def test_a_curtain_that_cannot_be_seen_through_is_named(viewer, curtain, monkeypatch):
    monkeypatch.setattr("askew_ui.desktop.windows.curtain._picture_of", lambda handle: None)
    with pytest.raises(BlackCapture, match="screen curtain"):
        Desktop().capture_window()


def test_the_screen_is_put_together_from_its_windows(curtain):
    from askew_ui.desktop.windows.api import user

    topmost, visible_popup, white, black = 0x8, 0x90000000, 0x6, 0x4
    windows = [
        user.CreateWindowExW(topmost, "STATIC", None, visible_popup | colour, *place, None, None, None, None)
        for colour, place in ((white, (100, 100, 200, 100)), (black, (250, 150, 100, 100)))
    ]
    try:
        for window in windows:
            user.UpdateWindow(ctypes.c_void_p(window))
        # A thread that takes no messages counts as hung, and its windows are left out.
        message = ctypes.create_string_buffer(64)
        while user.PeekMessageW(message, None, 0, 0, 1):
            user.DispatchMessageW(message)
        user.BringWindowToTop(ctypes.c_void_p(windows[1]))
        capture = Desktop().capture_rect(Rect(200, 120, 100, 80))
    finally:
        for window in windows:
            user.DestroyWindow(window)
    expected = np.ones((80, 100), bool)
    expected[30:, 50:] = False
    assert np.array_equal(capture.pixels[..., 0] > 200, expected)


@real_windows
def test_a_window_is_read_under_a_curtain(viewer, curtain, pixels):
    desktop = Desktop()
    wait_for(lambda: place_of(pixels, desktop.capture_window()), "the picture", despite=BlackCapture)
    assert place_of(pixels, desktop.capture_screen())


@real_windows
def test_the_focused_object_is_within_its_window(viewer):
    capture = Desktop().capture_focus()
    assert capture.rect & capture.window.rect == capture.rect


def test_start_at_login(monkeypatch):
    monkeypatch.setattr(autostart, "_NAME", "Askew's test")
    for wanted in (False, True, True, False):
        autostart.set_enabled(wanted)
        assert autostart.is_enabled() == wanted
