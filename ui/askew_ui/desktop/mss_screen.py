"""Capture through mss, which serves X11, Windows and macOS."""

import contextlib
from collections.abc import Iterator

import cv2
import mss
import numpy as np

from askew_ui.desktop.capture import Capture
from askew_ui.desktop.errors import BlackCapture, DesktopError
from askew_ui.desktop.shapes import Rect, Window
from askew_ui.i18n import tr


class MssScreen:
    def monitors(self) -> list[Rect]:
        with _session() as session:
            # The first is all the others together.
            found = session.monitors[1:] or session.monitors
        return [Rect(each["left"], each["top"], each["width"], each["height"]) for each in found]

    def grab(self, rect: Rect | None) -> Capture:
        rect = rect or Rect.around(self.monitors())
        with _session() as session:
            shot = session.grab(rect.edges)
        return from_bgra(shot.raw, shot.width, rect)

    def grab_active_window(self) -> Capture | None:
        return None

    def grab_when_black(self, rect: Rect, window: Window | None) -> Capture:
        raise BlackCapture.unexplained()


def from_bgra(data: bytes | bytearray, width: int, rect: Rect) -> Capture:
    return Capture(cv2.cvtColor(np.frombuffer(data, np.uint8).reshape(-1, width, 4), cv2.COLOR_BGRA2BGR), rect)


@contextlib.contextmanager
def _session() -> Iterator[mss.MSS]:
    # A kept session would miss changes of monitor, belong to one thread on Windows, and hold on to the last capture.
    try:
        with mss.MSS() as session:
            yield session
    except (mss.ScreenShotError, OSError) as error:
        raise DesktopError(tr("The screen cannot be captured: {cause}.").format(cause=error)) from error
