"""Private desktops for tests.

with Sandbox() as box:                      # its own HOME, TMPDIR, XDG folders and processes
    screen = X11(box)                       # Xvfb and openbox; sets box.env["DISPLAY"]
    start_session_bus(box)
    start_accessibility_bus(box)
    box.start("askew")
    screen.key("super+shift+o")
    wait_for(lambda: ..., "the first words")

The fixtures `sandbox` and `x11` make the first two for one test and put their environment into `os.environ`.
"""

from rig.bus import start_accessibility_bus, start_session_bus
from rig.sandbox import Sandbox, need, wait_for
from rig.x11 import X11

__all__ = ["X11", "Sandbox", "need", "start_accessibility_bus", "start_session_bus", "wait_for"]
