"""Top-level windows, from the window server's list."""

from typing import Any

import AppKit
import Quartz

from askew_ui.desktop.macos import ax
from askew_ui.desktop.shapes import Point, Rect, Window

_ORDINARY, _MODAL_PANEL, _DOCK, _POP_UP_MENU = 0, 8, 20, 101
_SMALLEST_SIDE = 50
"""Points. Programs keep smaller windows in front for tooltips and for parts of a full-screen title bar."""


class ListedWindows:
    def active(self) -> Window | None:
        program = AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()
        for window, level in _shown() if program else ():
            is_large = min(window.rect.width, window.rect.height) >= _SMALLEST_SIDE
            if window.pid == program.processIdentifier() and level in (_ORDINARY, _MODAL_PANEL) and is_large:
                return window
        return None

    def refresh(self, window: Window) -> Window | None:
        listed = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionAll, Quartz.kCGNullWindowID) or ()
        return next((_describe(facts) for facts in listed if facts[Quartz.kCGWindowNumber] == window.id), None)

    def at(self, point: Point) -> Window | None:
        # The Dock, notifications and VoiceOver's cursor have see-through windows as large as the screen.
        solid = (window for window, level in _shown() if level < _DOCK or level == _POP_UP_MENU)
        return next((window for window in solid if window.rect.holds(point)), None)

    def activate(self, window: Window) -> None:
        if program := AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window.pid):
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)
        ax.raise_window(window)


def _shown() -> list[tuple[Window, int]]:
    """From the top down, each with its level."""
    options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    listed = Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or ()
    return [(_describe(facts), facts[Quartz.kCGWindowLayer]) for facts in listed if facts[Quartz.kCGWindowAlpha]]


def _describe(facts: Any) -> Window:
    x, y, width, height = (facts[Quartz.kCGWindowBounds][name] for name in ("X", "Y", "Width", "Height"))
    return Window(
        id=int(facts[Quartz.kCGWindowNumber]),
        pid=int(facts[Quartz.kCGWindowOwnerPID]),
        application=str(facts.get(Quartz.kCGWindowOwnerName, "")),
        title=str(facts.get(Quartz.kCGWindowName, "")),
        rect=Rect.from_edges(x, y, x + width, y + height),
        hidden=not facts.get(Quartz.kCGWindowIsOnscreen),
    )
