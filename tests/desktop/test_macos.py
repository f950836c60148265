"""macOS. There is no private desktop there, so these only look, and ask for no permission."""

import sys

import pytest

from askew_ui.desktop import Desktop, Rect

pytestmark = pytest.mark.skipif(sys.platform != "darwin", reason="needs macOS")


def test_the_pointer_and_the_active_window_are_on_the_monitors():
    desktop = Desktop()
    screen = Rect.around(desktop.monitors())
    x, y = desktop.pointer()
    assert screen.left <= x <= screen.right and screen.top <= y <= screen.bottom
    window = desktop.active_window()
    assert window is None or (window.rect & screen).area


def test_a_capture_has_at_least_a_pixel_for_each_point():
    import Quartz

    if Desktop().locked() or not Quartz.CGPreflightScreenCaptureAccess():
        pytest.skip("needs an unlocked screen and the Screen Recording permission")
    capture = Desktop().capture_screen()
    assert capture.bounds.width >= capture.rect.width


def test_a_taken_key_is_announced_until_it_is_free(listen):
    owner, listener = listen(), listen()
    assert owner.bind(theirs="Cmd+Ctrl+Alt+Shift+O") == {}
    assert "is taken" in listener.bind(window="Cmd+Ctrl+Alt+Shift+O")["window"]
    owner.keyboard.close()
    assert listener.bind(window="Cmd+Ctrl+Alt+Shift+O") == {}
