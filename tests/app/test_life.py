"""Starting, being hindered, and leaving no trace."""

import json
import re
import time

from rig import Sandbox, need, wait_for
from rig.app import CLIPBOARD, QUICK, WINDOW, Desk, page
from rig.audio import forbid_speech_dispatcher
from rig.documents import encoded, lettering, pdf
from rig.service import Service


def test_the_first_start_teaches_three_keys_and_stands_in_nobodys_way(fresh):
    viewer = fresh.show("The very first picture")
    with fresh.hearing("Welcome to Askew.", "Super Shift O reads the window"):
        fresh.start(settings=None)
    assert fresh.screen.active() == viewer.window
    fresh.press(WINDOW, "The very first picture")
    wait_for(fresh.settings_file.exists, "the settings")

    fresh.box.end(fresh.app)  # With SIGKILL, so its socket and lock stay behind.
    with fresh.hearing("Askew is ready.") as said:
        fresh.start(settings=None)
    assert "Welcome" not in said()
    with fresh.hearing("Askew is closing."):
        fresh.menu("q")
    assert fresh.app.wait(30) == 0


def test_damaged_settings_and_a_taken_key_are_announced(fresh):
    from askew_ui.desktop import Desktop, Hotkey

    fresh.settings_file.parent.mkdir(parents=True)
    fresh.settings_file.write_text(damaged := json.dumps(QUICK | {"volume": "loud"}))
    with fresh.box.entered():
        rival = Desktop().keyboard(print, print)
        rival.bind({"mine": Hotkey.parse("Super+Shift+O")}).result(60)
    try:
        with fresh.hearing("volume must be a whole number", "kept aside", "Super Shift O is taken"):
            fresh.start(settings=None)
    finally:
        rival.close()
    assert fresh.settings_file.with_name("settings-damaged-1.json").read_text() == damaged
    assert fresh.settings()["rate"] == QUICK["rate"]
    assert "taken" in fresh.send("status")["hotkeys"]["window"]

    fresh.menu("e", "Settings")
    fresh.screen.key("ctrl+Tab", "ctrl+Tab", "alt+k", "ctrl+a")
    with fresh.hearing("Control Shift F9 is set."):
        fresh.enter("ctrl+shift+f9")
    fresh.show("With the new key")
    fresh.press("ctrl+shift+F9", "With the new key")


def test_with_no_voice_the_text_is_shown(fresh):
    fresh.voice.kill()
    fresh.audio.kill()
    forbid_speech_dispatcher(fresh.box)
    fresh.start()
    fresh.wait_for_title("Welcome")
    fresh.close_windows()
    fresh.show("Seen and not heard")
    fresh.screen.key(WINDOW)
    fresh.wait_for_title("Picture — Askew")
    assert (0xFF, 0xE9, 0xA8) in {colour for _, colour in fresh.screenshot().getcolors(1 << 24)}, "no warning shows"


def test_the_next_request_works_after_speech_sound_or_monitors_go(fresh):
    fresh.start()
    fresh.show("Here again")
    fresh.screen.copy(b"On and on it goes. " * 100)

    def restart_sound():
        fresh.audio.kill()
        fresh.audio.start()

    def restart_speech():
        fresh.voice.kill()
        fresh.voice.start()

    def split_the_screen():
        fresh.box.run("xrandr", "--setmonitor", "left", "400/100x800/100+0+0", "screen")
        fresh.box.run("xrandr", "--setmonitor", "right", "880/100x800/100+400+0", "none")

    for mishap in (restart_speech, restart_sound, split_the_screen):
        start = time.monotonic()
        fresh.screen.key(CLIPBOARD)
        fresh.audio.wait_for_sound(start)
        mishap()
        fresh.send("stop")
        fresh.audio.wait_for_silence(0.3)
        fresh.screen.activate(fresh.viewer.window)
        start = time.monotonic()
        fresh.screen.key(WINDOW)
        fresh.audio.wait_for_sound(start)
        fresh.settle()
        fresh.send("copy")
        assert fresh.pasted().lower() == "here again", mishap.__name__
        fresh.screen.copy(b"On and on it goes. " * 100)


def test_nothing_is_read_or_said_while_the_screen_is_locked(fresh):
    from askew_ui.control import Refused

    locked = False
    Service(fresh.box, "org.freedesktop.ScreenSaver", GetActive=lambda call: ("b", locked))
    fresh.start()
    fresh.read("Before the lock", "Before the lock")
    fresh.show("Behind the lock")
    fresh.screen.copy(b"Behind the lock")
    with fresh.hearing() as said:
        locked = True
        fresh.screen.key(WINDOW, CLIPBOARD, "super+shift+u")
        for command in ("repeat", "show", "screen", "history"):
            try:
                fresh.send(command)
            except Refused as reason:
                assert "locked" in str(reason)
        fresh.settle()
    assert said() == "" and fresh.title() == "Picture"
    locked = False
    with fresh.hearing("Before the lock"):
        fresh.send("repeat")


def test_a_whole_run_opens_no_network_connection_and_writes_nothing_that_it_read(fresh):
    need("strace")
    trace, book = fresh.box.logs / "trace", fresh.box.root / "book.pdf"
    book.write_bytes(pdf(["Marmalade", "Marmalade"]))
    calls = "socket,connect,bind,open,openat,creat"
    fresh.start(
        under=("strace", "--seccomp-bpf", "-fqq", "-e", f"trace={calls}", "-o", trace),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    fresh.read(page((30, 30, "Marmalade")), "Marmalade")
    fresh.screen.copy(encoded(lettering("Marmalade")), "image/png")
    fresh.press(CLIPBOARD, "Marmalade")
    with fresh.hearing("Finished reading 2 pages."):
        fresh.send("open", paths=[str(book)])
    fresh.screen.key("ctrl+f")
    with fresh.hearing("Marmalade"):
        fresh.enter("Marmalade")
    with fresh.hearing("Looking again.", "Marmalade"):
        fresh.screen.key("ctrl+l")
    fresh.quit()

    calls = trace.read_text()
    assert "AF_UNIX" in calls and "AF_INET" not in calls
    written = set(re.findall(r'"([^"]+)", [A-Z_|]*O_(?:WRONLY|RDWR|CREAT)', calls))
    harmless = r"^/dev/|^/proc/|/fontconfig/|/\.config/askew/settings|/askew[^/]*/[^/]*\.lock$"
    assert not [path for path in written if not re.search(harmless, path)]
    kept = [path for folder in (fresh.box.home, fresh.box.tmp, fresh.box.runtime) for path in folder.rglob("*")]
    assert not [path for path in kept if path.is_file() and b"armalade" in path.read_bytes()]
    assert "armalade" not in fresh.box.log(fresh.app)


def test_on_wayland_commands_stand_in_for_hotkeys():
    with Desk(wayland=True) as desk:
        desk.screen.plug_in_a_keyboard()
        desk.screen.start_portals()
        with desk.hearing("askew window"):
            desk.start(QUICK | {"welcomed": False})
        desk.show("Under another compositor")
        with desk.hearing("Under another compositor"):
            desk.send("window")
        desk.screen.copy(encoded(lettering()), "image/png")
        with desk.hearing("Seven apples"):
            desk.send("clipboard")
        with desk.hearing("Askew commands."):
            desk.send("menu")
        wait_for(
            lambda: (
                desk.box.run("swaymsg", '[title="Askew commands" con_id=__focused__] nop', check=False).returncode == 0
            )
        )
        with desk.hearing("Under another compositor"):
            desk.box.run("wtype", "-s", 200, "w")
        desk.quit()


def test_files_that_macos_hands_over_one_by_one_are_read_together(sandbox):
    finder = """
from PySide6.QtGui import QFileOpenEvent
from askew_ui.app.open_with import OpeningApplication
qt = OpeningApplication()
qt.opened.connect(lambda paths: print(*(path.name for path in paths)) or qt.exit())
for name in ("/a.png", "/b.pdf"):
    qt.sendEvent(qt, QFileOpenEvent(name))
qt.exec()"""
    assert sandbox.run("python", "-c", finder).stdout == "a.png b.pdf\n"


def test_without_a_desktop_the_app_says_so():
    with Sandbox() as box:
        done = box.run("python", "-m", "askew_ui", env={"QT_QPA_PLATFORM": ""}, check=False)
    assert done.returncode == 1 and "needs a desktop" in done.stderr
