import pytest

pytest.importorskip("jeepney")

from askew_ui.desktop import Desktop, ScreenLocked
from rig import need, start_session_bus, wait_for
from rig.service import Service


def test_nothing_is_captured_or_clicked_under_a_real_locker(x11, picture, monkeypatch):
    need("i3lock")
    x11.show(picture)
    desktop = Desktop()
    capture = desktop.capture_window()
    locker = x11.box.start("i3lock", "--nofork")
    wait_for(desktop.locked, "the lock")
    attempts = (desktop.capture_window, desktop.capture_screen, desktop.capture_focus)
    for attempt in (*attempts, lambda: desktop.recapture(capture), lambda: desktop.click(capture, (5, 5))):
        with pytest.raises(ScreenLocked):
            attempt()

    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("DISPLAY", "another")
        assert not desktop.locked()
    x11.box.end(locker)
    wait_for(lambda: not desktop.locked(), "the lock to go")


@pytest.mark.parametrize("name", ["org.gnome.ScreenSaver", "org.freedesktop.ScreenSaver", "org.freedesktop.login1"])
def test_the_desktops_word_is_taken_each_time(sandbox, name):
    start_session_bus(sandbox)
    desktop, locked = Desktop(), False
    Service(sandbox, name, GetActive=lambda call: ("b", locked), Get=lambda call: ("v", ("b", locked)))
    assert not desktop.locked()
    locked = True
    wait_for(desktop.locked, "the lock")
