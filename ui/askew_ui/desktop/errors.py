"""Why something cannot be done on this desktop."""

from askew_ui.i18n import tr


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


class WindowCovered(DesktopError):
    """The window that was read is behind another for now."""
