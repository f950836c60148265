"""Private desktops for tests.

with Sandbox() as box:                      # its own HOME, TMPDIR, XDG folders and processes
    screen = X11(box)                       # Xvfb and openbox; sets box.env["DISPLAY"]
    start_session_bus(box)
    start_accessibility_bus(box)
    box.start("askew")
    screen.key("super+shift+o")
    wait_for(lambda: ..., "the first words")

The fixtures `sandbox` and `x11` make the first two for one test and put their environment into `os.environ`.
The fixture `sway` does the same for Wayland.
"""

from rig.bus import start_accessibility_bus, start_session_bus
from rig.sandbox import Sandbox, need, wait_for
from rig.wayland import Sway
from rig.x11 import X11

__all__ = ["X11", "Sandbox", "Sway", "need", "start_accessibility_bus", "start_session_bus", "wait_for"]
