"""Capture at the display's full resolution."""

import mss.darwin
import Quartz

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import BlackCapture
from askew_ui.desktop.macos.permissions import require_screen_recording
from askew_ui.desktop.mss_screen import MssScreen
from askew_ui.desktop.shapes import Rect, Window
from askew_ui.i18n import tr

_MOST_DISPLAYS = 32

# By default mss asks for one pixel to a point, which loses small text.
mss.darwin.IMAGE_OPTIONS = 0


class RetinaScreen(MssScreen):
    def monitors(self) -> list[Rect]:
        # mss turns the bounds of a rotated display a second time.
        _, displays, _ = Quartz.CGGetActiveDisplayList(_MOST_DISPLAYS, None, None)
        bounds = map(Quartz.CGDisplayBounds, displays or [Quartz.CGMainDisplayID()])
        return [Rect.from_edges(x, y, x + width, y + height) for (x, y), (width, height) in bounds]

    def grab(self, rect: Rect | None) -> Capture:
        require_screen_recording()
        return super().grab(rect)

    def grab_when_black(self, rect: Rect, window: Window | None) -> Capture:
        message = tr(
            "The capture is all black. VoiceOver's screen curtain may be on, or the program may forbid captures."
        )
        raise BlackCapture(message)
