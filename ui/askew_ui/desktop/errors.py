"""Why something cannot be done on this desktop."""

from collections.abc import Callable
from typing import TypeVar

from askew_ui.i18n import tr

T = TypeVar("T")


class DesktopError(Exception):
    """Its text is ready to speak: the cause, then how to mend it."""


class BlackCapture(DesktopError):
    """The capture worked, but every pixel is black."""

    @classmethod
    def unexplained(cls) -> "BlackCapture":
        return cls(tr("The capture is all black. The screen may be asleep, or the program may forbid captures."))


class ScreenLocked(DesktopError):
    """Nothing may be read or spoken now, not even this."""


class WindowClosed(DesktopError):
    """The window that was read is gone for good."""


def first_working(*ways: Callable[[], T]) -> T:
    """The result of the first way that works. If none does, the first one's reason stands."""
    reasons = []
    for way in ways:
        try:
            return way()
        except DesktopError as reason:
            reasons.append(reason)
    raise reasons[0]
