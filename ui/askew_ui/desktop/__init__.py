"""Everything that differs between X11, Wayland, Windows and macOS, behind one `Desktop`. No Qt.

Whatever cannot be done raises `DesktopError`, whose text is ready to speak: the cause, then how to mend it.

"Screen coordinates" are those that the system's pointer uses: device pixels on X11 and Windows, points on macOS and
Wayland. They may be negative. A `Capture` holds device pixels, and it alone converts between the two.
"""

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.desktop import Desktop
from askew_ui.desktop.errors import BlackCapture, DesktopError, ScreenLocked, WindowClosed, WindowCovered
from askew_ui.desktop.keys import Hotkey
from askew_ui.desktop.launcher import APP_ID
from askew_ui.desktop.protocols import Click, Keyboard
from askew_ui.desktop.shapes import Point, Rect, Window

__all__ = [
    "APP_ID",
    "BlackCapture",
    "Capture",
    "Click",
    "Desktop",
    "DesktopError",
    "Hotkey",
    "Keyboard",
    "Point",
    "Rect",
    "ScreenLocked",
    "Window",
    "WindowClosed",
    "WindowCovered",
]
