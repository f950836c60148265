"""An X server with a window manager, and hands to work it."""

import subprocess
import sys
from pathlib import Path

from rig.sandbox import need, wait_for

# No key bindings, so that every key reaches the programs under test.
_OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <theme><animateIconify>no</animateIconify></theme>
  <desktops><number>2</number></desktops>
  <mouse><context name="Client">
    <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
  </context></mouse>
</openbox_config>"""


class X11:
    def __init__(self, box, size=(1280, 800)):
        need("Xvfb", "openbox", "xdotool")
        self.box = box
        screen = ("-screen", "0", f"{size[0]}x{size[1]}x24", "-dpi", "96")
        self.server = box.start(
            "Xvfb", "-displayfd", "1", *screen, "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE
        )
        number = self.server.stdout.readline().decode().strip()
        assert number, box.log(self.server)
        box.env |= {"DISPLAY": f":{number}", "XDG_SESSION_TYPE": "x11", "QT_QPA_PLATFORM": "xcb"}
        config, ready = box.root / "openbox.xml", box.root / "openbox.ready"
        config.write_text(_OPENBOX)
        self.manager = box.start("openbox", "--sm-disable", "--config-file", config, "--startup", f"touch {ready}")
        wait_for(ready.exists, "openbox")

    def xdotool(self, *words, check=True):
        return self.box.run("xdotool", *words, check=check).stdout.strip()

    def key(self, *chords):
        """Press keys in turn: `key("super+shift+o", "Tab")`."""
        self.xdotool("key", *chords)

    def type(self, text):
        self.xdotool("type", "--", text)

    def window(self, title):
        """The id of a visible window whose title matches this regular expression, once there is one."""
        search = ("search", "--onlyvisible", "--name", title)
        return int(wait_for(lambda: self.xdotool(*search, check=False), f"a window named {title}").split()[0])

    def active(self):
        """The id of the active window, or 0."""
        return int(self.xdotool("getactivewindow", check=False) or 0)

    def activate(self, window):
        self.xdotool("windowactivate", window)
        wait_for(lambda: self.active() == window, "the window to become active")

    def keep_above(self, window):
        from Xlib import X
        from Xlib.display import Display
        from Xlib.protocol.event import ClientMessage

        display = Display(self.box.env["DISPLAY"])
        state, above, add = display.get_atom("_NET_WM_STATE"), display.get_atom("_NET_WM_STATE_ABOVE"), 1
        message = ClientMessage(window=window, client_type=state, data=(32, [add, above, 0, 0, 0]))
        display.screen().root.send_event(message, event_mask=X.SubstructureRedirectMask)
        display.sync()
        display.close()

    def drag(self, start, end):
        """In steps, because a single jump drops nothing."""
        self.xdotool("mousemove", *start, "mousedown", 1)
        for step in range(1, 9):
            x, y = (a + (b - a) * step // 8 for a, b in zip(start, end, strict=True))
            self.xdotool("mousemove", x, y, "sleep", 0.05)
        self.xdotool("mouseup", 1)

    def copy(self, data, kind="UTF8_STRING"):
        """Offer these bytes on the clipboard as `kind`, such as image/png or text/uri-list."""
        need("xclip")
        source = self.box.root / "clipboard"
        source.write_bytes(data)
        selection = ("-selection", "clipboard", "-t", kind)
        owner = self.box.start("xclip", "-quiet", *selection, "-i", source)
        paste = ("xclip", *selection, "-o")
        wait_for(lambda: self.box.run(*paste, check=False, encoding=None).stdout == data, "the clipboard")
        return owner

    def start_tray(self):
        need("trayer")
        tray = self.box.start("trayer", "--edge", "top", "--align", "right", "--widthtype", "pixel", "--width", 100)
        self.window("^panel$")
        return tray

    def show(self, picture, at=(100, 100), title="Picture", env=None):
        """Another program, showing a picture file in the active window."""
        viewer = Viewer(self.box, picture, at, title, env)
        viewer.window = self.window(f"^{title}$")
        self.activate(viewer.window)
        return viewer


class Viewer:
    """Drives `viewer.py`. Its window is the picture, pixel for pixel, whatever QT_SCALE_FACTOR is."""

    def __init__(self, box, picture, at=(100, 100), title="Picture", env=None, python=sys.executable):
        self.box = box
        self._shown = 0
        script = Path(__file__).with_name("viewer.py")
        self.process = box.start(python, "-P", script, title, *at, env=env, stdin=subprocess.PIPE, bufsize=0)
        self.change(picture)

    def change(self, picture):
        """Show another picture, and wait until it is painted."""
        self._shown += 1
        self.process.stdin.write(f"{picture}\n".encode())
        wait_for(lambda: len(self.events("shown")) >= self._shown, "the picture to be painted")

    def events(self, kind):
        """What followed `kind` in each report: "key" gives ["O"]; "left", "double" and "right" give ["x y"]."""
        lines = (line.partition(" ") for line in self.box.log(self.process).splitlines())
        return [rest for first, _, rest in lines if first == kind]
