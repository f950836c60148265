"""What sway's portals cannot show: a refusal, a hang, newer interfaces, and shortcuts. Stand-ins play those parts."""

import numpy as np
import pytest

pytest.importorskip("jeepney")

from jeepney import HeaderFields

from askew_ui.desktop import APP_ID, Desktop, DesktopError
from rig import need, start_session_bus, wait_for
from rig.bus import wait_for_name
from rig.service import Service

PORTAL, PORTAL_PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
SHORTCUTS = "org.freedesktop.impl.portal.GlobalShortcuts"
STAND_IN = "org.freedesktop.impl.portal.desktop.test"


@pytest.fixture
def bus(sandbox, monkeypatch):
    start_session_bus(sandbox)
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")


def screenshot_portal(box, refusal=0, file=None, targets=0):
    def screenshot(call):
        caller = call.header.fields[HeaderFields.sender][1:].replace(".", "_")
        request = f"{PORTAL_PATH}/request/{caller}/{call.body[1]['handle_token'][1]}"
        if refusal or file:
            results = {"uri": ("s", file.as_uri())} if file else {}
            portal.emit(request, "org.freedesktop.portal.Request.Response", "ua{sv}", refusal, results)
        return "o", request

    portal = Service(box, PORTAL, Screenshot=screenshot, Get=lambda call: ("v", ("u", targets)))
    return portal


def test_no_portal(sandbox, bus):
    with pytest.raises(DesktopError, match="Install xdg-desktop-portal"):
        Desktop().capture_window()


def test_a_refusal_says_how_to_allow_it(sandbox, bus):
    screenshot_portal(sandbox, refusal=2)
    with pytest.raises(DesktopError, match="choose Allow"):
        Desktop().capture_window()


def test_a_portal_that_hangs_is_told_to_give_up(sandbox, bus, monkeypatch):
    monkeypatch.setattr("askew_ui.desktop.wayland.screenshot.PATIENCE", 0.05)
    portal = screenshot_portal(sandbox)
    with pytest.raises(DesktopError, match="did not deliver"):
        Desktop().capture_window()
    assert portal.calls[-1][0] == "Close"


def test_a_damaged_screenshot_is_named_and_removed(sandbox, bus, picture):
    picture.write_bytes(b"")
    screenshot_portal(sandbox, file=picture)
    with pytest.raises(DesktopError, match="damaged"):
        Desktop().capture_window()
    assert not picture.exists()


def test_a_new_portal_is_told_our_name_and_gives_the_active_window(sandbox, bus, picture, pixels):
    file = picture.rename(picture.with_name("Bildschirmfoto für #1.png"))
    portal = screenshot_portal(sandbox, file=file, targets=1 | 8)
    capture = Desktop().capture_window()
    assert np.array_equal(capture.pixels, pixels)
    assert not capture.note
    assert not file.exists()
    (register, name), (_, (_, options)) = portal.calls[-2:]
    assert (register, name, options["target"]) == ("Register", (APP_ID, {}), ("u", 8))
    assert (sandbox.home / f".local/share/applications/{APP_ID}.desktop").exists()
    with pytest.raises(DesktopError, match="does not let programs"):
        Desktop().click(capture, (5, 5))


class ShortcutsDesktop:
    """The real portal, in front of a desktop that has given Super+Shift+I to something else."""

    def __init__(self, box, refusal=0):
        need("/usr/libexec/xdg-desktop-portal")
        self.box, self.refusal, self.sessions = box, refusal, []
        (box.root / "test.portal").write_text(f"[portal]\nDBusName={STAND_IN}\nInterfaces={SHORTCUTS};\nUseIn=test\n")
        (box.root / "portals.conf").write_text("[preferred]\ndefault=test\n")
        self.service = Service(
            box,
            STAND_IN,
            GetAll=lambda call: ("a{sv}", {"version": ("u", 1)}),
            CreateSession=lambda call: ("ua{sv}", 0, {}),
            BindShortcuts=self._bind,
        )
        self.start_portal()

    def start_portal(self):
        folder = {"XDG_DESKTOP_PORTAL_DIR": str(self.box.root), "XDG_CURRENT_DESKTOP": "test"}
        self.portal = self.box.start("/usr/libexec/xdg-desktop-portal", env=folder)
        wait_for_name(self.box, PORTAL)

    def press(self, name, session=-1):
        self.service.emit(PORTAL_PATH, f"{SHORTCUTS}.Activated", "osta{sv}", self.sessions[session], name, 0, {})

    def _bind(self, call):
        self.triggers = {name: wish["preferred_trigger"][1] for name, wish in call.body[2]}
        self.sessions.append(call.body[1])
        granted = {name: trigger for name, trigger in self.triggers.items() if trigger != "LOGO+SHIFT+i"}
        bound = [(name, {"trigger_description": ("s", trigger)}) for name, trigger in granted.items()]
        return "ua{sv}", self.refusal, {"shortcuts": ("a(sa{sv})", bound)}


def test_shortcuts_are_bound_heard_and_replaced(sandbox, bus, listen):
    desktop, listener = ShortcutsDesktop(sandbox), listen()
    problems = listener.bind(window="Super+Shift+O", clipboard="Super+Shift+I", end="Ctrl+Alt+PageUp")
    assert desktop.triggers == {"window": "LOGO+SHIFT+o", "clipboard": "LOGO+SHIFT+i", "end": "CTRL+ALT+Prior"}
    assert list(problems) == ["clipboard"]
    assert "may be taken" in problems["clipboard"]
    desktop.press("window")
    desktop.press("end")
    assert listener.until("end") == ["window"]

    assert listener.bind(window="Super+Shift+P", end="Ctrl+F1") == {}
    desktop.press("window", session=0)
    desktop.press("end")
    assert listener.until("end") == []


def test_shortcuts_come_back_after_the_portal_is_restarted(sandbox, bus, listen):
    desktop, listener = ShortcutsDesktop(sandbox), listen()
    assert listener.bind(end="Ctrl+F1") == {}
    sandbox.end(desktop.portal)
    desktop.start_portal()
    wait_for(lambda: len(desktop.sessions) == 2, "the keys to be bound again")
    desktop.press("end")
    assert listener.until("end") == []


def test_shortcuts_that_the_user_declined(sandbox, bus, listen):
    ShortcutsDesktop(sandbox, refusal=1)
    assert "did not allow" in listen().bind(window="Super+Shift+O")["window"]
