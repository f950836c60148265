import pytest

from askew_ui.desktop import Desktop, DesktopError
from rig import need, wait_for

END = {"end": "Ctrl+Shift+F11"}


def heard(listener, x11):
    x11.key("ctrl+shift+F11")
    return listener.until("end")


def test_a_hotkey_is_heard_once_and_does_not_reach_the_focused_program(x11, listen, picture):
    viewer, listener = x11.show(picture), listen()
    assert listener.bind(window="Super+Shift+O", digit="Ctrl+Shift+1", **END) == {}
    x11.key("super+shift+o", "shift+super+o", "ctrl+shift+1", "super+ctrl+shift+o", "z")
    assert heard(listener, x11) == ["window", "window", "digit"]
    wait_for(lambda: "Z" in viewer.events("key"))
    assert [key for key in viewer.events("key") if key in ("O", "1", "!")] == ["O"]
    assert x11.active() == viewer.window


def test_locks_and_a_held_key_change_nothing(x11, listen):
    listener = listen()
    listener.bind(window="Super+Shift+O", **END)
    x11.key("Num_Lock", "super+shift+o", "Caps_Lock", "super+shift+o")
    x11.xdotool("keydown", "super+shift+o", "sleep", 1, "keyup", "o", "keyup", "super+shift")
    assert heard(listener, x11) == ["window"] * 3


def test_a_taken_key_is_announced_and_works_once_it_is_free(x11, listen):
    owner, listener = listen(), listen()
    owner.bind(theirs="Super+Shift+O")
    keys = {"window": "Super+Shift+O", "menu": "Super+Shift+U", **END}
    assert listener.bind(**keys) == {
        "window": "Super Shift O is taken by another program. Choose another key in Askew's settings."
    }
    x11.key("super+shift+o", "super+shift+u")
    assert heard(listener, x11) == ["menu"]
    owner.keyboard.close()
    assert listener.bind(**keys) == {}
    x11.key("super+shift+o")
    assert heard(listener, x11) == ["window"]


def test_binding_again_frees_the_old_keys(x11, listen):
    listener = listen()
    listener.bind(window="Super+Shift+O", menu="Super+Shift+U")
    listener.bind(window="Super+Shift+U", **END)
    x11.key("super+shift+o", "super+shift+u")
    assert heard(listener, x11) == ["window"]
    assert listen().bind(theirs="Super+Shift+O") == {}


@pytest.mark.parametrize(("layout", "key_code"), [("de", 32), ("pl", 32), ("ru", 32), ("us -variant dvorak", 39)])
def test_a_hotkey_follows_a_change_of_layout(x11, listen, layout, key_code):
    need("setxkbmap")
    listener = listen()
    x11.key("shift")
    listener.bind(window="Super+Shift+O", **END)
    x11.box.run("setxkbmap", *layout.split())
    wait_for(lambda: x11.key(f"super+shift+{key_code}") or heard(listener, x11) == ["window"], "the key")


def test_only_a_lone_ctrl_is_a_tap_and_only_while_it_is_watched(x11, listen, picture):
    viewer, listener = x11.show(picture), listen()
    listener.bind(**END)
    x11.key("Control_L")
    assert heard(listener, x11) == []
    listener.keyboard.watch_ctrl(True)
    listener.bind(**END)
    x11.key("ctrl+c", "Shift_L", "Control_L", "105")
    x11.xdotool("keydown", "ctrl", "click", 4, "keyup", "ctrl")
    assert heard(listener, x11) == ["tap", "tap"]
    wait_for(lambda: "C" in viewer.events("key"), "Ctrl+C to reach the program")


def test_a_lost_x_server_is_named(x11, listen):
    listener, desktop = listen(), Desktop()
    desktop.pointer()
    x11.box.end(x11.server)
    assert "does not answer" in listener.bind(window="Super+Shift+O")["window"]
    with pytest.raises(DesktopError, match="does not answer"):
        desktop.pointer()
    with pytest.raises(DesktopError, match="cannot be captured"):
        desktop.capture_screen()
