"""Capture through the Screenshot portal, which hands over a file."""

import contextlib
import os
import threading
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

import cv2
import numpy as np

from askew.geometry import Pixels
from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import BlackCapture, DesktopError
from askew_ui.desktop.linux.bus import BusError
from askew_ui.desktop.shapes import Rect, Window
from askew_ui.desktop.wayland import outputs
from askew_ui.desktop.wayland.portal import PORTAL, Declined, Portal
from askew_ui.i18n import tr

PATIENCE = 45.0
"""Seconds. The first time, the user has a question to hear and answer."""
_ACTIVE_WINDOW = 8


class PortalScreen:
    def __init__(self) -> None:
        # Some portals write every screenshot to the same file.
        self._one_at_a_time = threading.Lock()

    def monitors(self) -> list[Rect]:
        return outputs.monitors()

    def grab(self, rect: Rect | None) -> Capture:
        whole = Capture(self._take({}), Rect.around(self.monitors()))
        return whole.within(rect) if rect else whole

    def grab_active_window(self) -> Capture | None:
        with contextlib.suppress(BusError), Portal() as portal:
            if portal.get(PORTAL, "org.freedesktop.portal.Screenshot.AvailableTargets") & _ACTIVE_WINDOW:
                pixels = self._take({"target": ("u", _ACTIVE_WINDOW)})
                return Capture(pixels, Rect(0, 0, pixels.shape[1], pixels.shape[0]))
        return None

    def grab_when_black(self, rect: Rect, window: Window | None) -> Capture:
        raise BlackCapture.unexplained()

    def _take(self, options: dict) -> Pixels:
        try:
            with self._one_at_a_time, Portal() as portal:
                portal.introduce()
                options = options | {"interactive": ("b", False)}
                results = portal.request("Screenshot.Screenshot", "sa{sv}", "", options, patience=PATIENCE)
                return _consume(results.get("uri", ""))
        except BusError as error:
            message = tr(
                "This Wayland desktop has no working screenshot portal. Install xdg-desktop-portal and the back end "
                "for your desktop, then log in again."
            )
            raise DesktopError(message) from error
        except Declined:
            message = tr(
                "The desktop refused the screenshot. Open Askew's window, read the screen from there, and choose "
                "Allow. If you are not asked, allow screenshots for Askew in the desktop's settings."
            )
            raise DesktopError(message) from None
        except TimeoutError:
            message = tr("The desktop did not deliver a screenshot. It may be waiting for you to answer a question.")
            raise DesktopError(message) from None


def _consume(uri: str) -> Pixels:
    """The picture in the portal's file, which is then gone: it may lie in a shared folder, or among the user's own."""
    path = Path(os.fsdecode(unquote_to_bytes(urlsplit(uri).path)))
    try:
        data = path.read_bytes()
        path.unlink()
    except OSError as error:
        message = tr("The desktop's screenshot file cannot be read and removed: {cause}.")
        raise DesktopError(message.format(cause=error.strerror)) from error
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if pixels is None:
        raise DesktopError(tr("The desktop's screenshot file is damaged. The disk may be full."))
    return np.asarray(pixels, np.uint8)
