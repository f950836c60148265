"""Askew's app on a desktop of its own, worked by keys and judged by ear.

with Desk() as desk:
    desk.start()
    desk.show("Seven apples")
    with desk.hearing("Seven apples"):
        desk.screen.key(WINDOW)
"""

import contextlib
import itertools
import json
import sys
from pathlib import Path

from PIL import Image

from askew_ui import control
from rig.audio import Audio, SpeechDispatcher
from rig.bus import start_accessibility_bus, start_session_bus
from rig.documents import lettering
from rig.sandbox import Sandbox, wait_for
from rig.wayland import Sway
from rig.x11 import X11

WINDOW, CLIPBOARD, MENU = "super+shift+o", "super+shift+i", "super+shift+u"
QUICK = {"rate": 600, "welcomed": True, "offered_second_opinion": True, "languages": ["en"]}


def page(*placed, size=(640, 360), height=28, ground="white", ink="black"):
    """A picture with each (x, y, text), or (x, y, text, ink, ground), on it."""
    image = Image.new("RGB", size, ground)
    for x, y, text, *colours in placed:
        own_ink, own_ground = colours or (ink, ground)
        extent = (
            round(0.66 * height * max(map(len, text.split("\n")))) + 16,
            height * 3 // 2 * len(text.split("\n")) + 4,
        )
        image.paste(lettering(text, extent, height, own_ink, own_ground, at=(8, 4)), (x - 8, y - 4))
    return image


class Desk:
    def __init__(self, size=(1280, 800), log_words=True, accessible=False, wayland=False):
        self._closing = contextlib.ExitStack()
        self.box = self._closing.enter_context(Sandbox())
        try:
            self.screen = self._closing.enter_context(Sway(self.box)) if wayland else X11(self.box, size)
            self.bus = start_session_bus(self.box)
            if accessible:
                start_accessibility_bus(self.box)
            self.audio = Audio(self.box)
            self.voice = SpeechDispatcher(self.box, log_words)
        except BaseException:
            self._closing.close()
            raise
        self.settings_file = self.box.home / ".config/askew/settings.json"
        self.app = self.viewer = None
        self._numbers = itertools.count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.close()

    def start(self, settings=QUICK, under=(), env=None, wait=True):
        """`settings` replace the file unless they are None. `under` is a program to run the app, such as strace."""
        if settings is not None:
            self.settings_file.parent.mkdir(parents=True, exist_ok=True)
            self.settings_file.write_text(json.dumps(settings))
        self.app = self.box.start(*under, sys.executable, "-P", "-m", "askew_ui", env=env)
        if wait:
            wait_for(self.is_ready, "the app to be ready")

    def is_ready(self):
        assert self.app.poll() is None, self.box.log(self.app)
        with contextlib.suppress(control.NotRunning):
            return self.send("status")["ready"]
        return False

    def quit(self):
        self.send("quit")
        assert self.app.wait(30) == 0, self.box.log(self.app)

    def send(self, command, **fields):
        with self.box.entered():
            return control.send(command, **fields)

    def settle(self):
        """Wait until nothing is being read or said."""
        wait_for(lambda: not any(map(self.send("status").get, ("reading", "speaking"))), "the app to finish")

    def settings(self):
        return json.loads(self.settings_file.read_text())

    def save(self, picture, name=None):
        """A file for a picture, or for a picture of a text."""
        path = self.box.root / (name or f"{next(self._numbers)}.png")
        (page((30, 30, picture)) if isinstance(picture, str) else picture).save(path)
        return path

    def show(self, picture, **options):
        """In the other program's window, which becomes the active one."""
        path = picture if hasattr(picture, "exists") else self.save(picture)
        if self.viewer:
            self.viewer.change(path)
            self.screen.activate(self.viewer.window)
        else:
            self.viewer = self.screen.show(path, **options)
        return self.viewer

    def close_viewer(self):
        if self.viewer:
            self.box.end(self.viewer.process)
            self.viewer = None

    def title(self):
        return self.screen.xdotool("getactivewindow", "getwindowname", check=False)

    def wait_for_title(self, title):
        try:
            wait_for(lambda: self.title().startswith(title))
        except AssertionError:
            raise AssertionError(f"{self.title()!r} is active, not {title!r}\n{self.box.log(self.app)}") from None

    def enter(self, text):
        self.screen.type(text)
        self.screen.key("Return")

    def close_windows(self):
        wait_for(lambda: "Askew" not in self.title() or self.screen.key("Escape"), "our windows to close")

    def menu(self, *keys):
        """Open the command menu and press these. A word that starts with a capital is a title to wait for."""
        self.screen.key(MENU)
        self.wait_for_title("Askew commands")
        for key in keys:
            self.wait_for_title(key) if key[0].isupper() else self.screen.key(key)

    def said(self, after=0):
        return " ".join(self.voice.said()[after:])

    @contextlib.contextmanager
    def hearing(self, *phrases):
        """Afterwards, wait for each phrase, in any case. Gives a function for all that was said meanwhile."""
        mark = len(self.voice.said())
        yield lambda: self.said(mark)
        for phrase in phrases:
            try:
                wait_for(lambda phrase=phrase: phrase.lower() in self.said(mark).lower())
            except AssertionError:
                raise AssertionError(f"{phrase!r} is not in {self.said(mark)!r}\n{self.box.log(self.app)}") from None

    def read(self, picture, *phrases):
        """Show it, press the hotkey, and hear it out. Gives what was said."""
        self.show(picture)
        with self.hearing(*phrases) as said:
            self.screen.key(WINDOW)
        self.settle()
        return said()

    def view(self):
        """Open Askew's window on the last reading."""
        self.menu("v")
        wait_for(lambda: self.title().endswith("Askew") and not self.title().startswith("Askew commands"), "the window")

    def press(self, key, *phrases):
        """Press a key and wait for these phrases. Gives what was said."""
        with self.hearing(*phrases) as said:
            self.screen.key(key)
        return said()

    @contextlib.contextmanager
    def dragging(self, data, kind="text/uri-list", to=(600, 300)):
        """Drag these bytes out of another program and hold them over Askew's window. The caller lets go."""
        payload = self.box.root / "payload"
        payload.write_bytes(data)
        self.send("show")
        wait_for(lambda: self.title().endswith("Askew"), "our window")
        self.screen.xdotool("windowmove", self.screen.active(), 150, 0)
        source = self.box.start(sys.executable, "-P", Path(__file__).with_name("drag_source.py"), kind, payload)
        self.screen.activate(self.screen.window("^Source$"))
        self.screen.xdotool("mousemove", 60, 720, "mousedown", 1, "mousemove", 70, 710)
        wait_for(lambda: "dragging" in self.box.log(source), "the drag to begin")
        self.screen.xdotool("mousemove", to[0] - 5, to[1], "sleep", 0.05, "mousemove", *to)
        wait_for(lambda: "accepted" in self.box.log(source), "our window to accept the drag")
        yield
        self.box.end(source)

    def pasted(self):
        return self.box.run("xclip", "-selection", "clipboard", "-o", check=False).stdout

    def screenshot(self):
        import mss

        with mss.MSS(display=self.box.env["DISPLAY"]) as session:
            shot = session.grab(session.monitors[0])
        return Image.frombytes("RGB", shot.size, shot.rgb)
