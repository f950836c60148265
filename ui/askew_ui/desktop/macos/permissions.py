"""The two permissions that macOS asks for. Without them it gives a wrong result rather than an error."""

import HIServices
import Quartz

from askew_ui.desktop.errors import DesktopError
from askew_ui.i18n import tr


def require_screen_recording() -> None:
    """Without it a capture shows the wallpaper and the menu bar, and no windows."""
    if not (Quartz.CGPreflightScreenCaptureAccess() or Quartz.CGRequestScreenCaptureAccess()):
        message = tr(
            "Askew needs permission to see the screen. Open System Settings, Privacy and Security, Screen Recording. "
            "Switch Askew on, then start it again."
        )
        raise DesktopError(message)


def require_accessibility() -> None:
    """Without it clicks are dropped."""
    if not HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True}):
        message = tr(
            "Askew needs permission to click and to find objects in other programs. Open System Settings, "
            "Privacy and Security, Accessibility, and switch Askew on."
        )
        raise DesktopError(message)
