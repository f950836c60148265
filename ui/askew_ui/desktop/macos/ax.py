"""Where objects are, by the accessibility API. Their names and text are never asked for."""

from typing import Any

import HIServices

from askew_ui.desktop.macos.permissions import require_accessibility
from askew_ui.desktop.shapes import Point, Rect, Window

_SEARCH_SECONDS = 3.0


class AxObjects:
    def check(self) -> None:
        require_accessibility()

    def focused(self, window: Window) -> Rect | None:
        require_accessibility()
        return _rect(_attribute(_program(window), "AXFocusedUIElement"))

    def picture_at(self, window: Window, point: Point) -> Rect | None:
        _, element = HIServices.AXUIElementCopyElementAtPosition(_program(window), *point, None)
        return _rect(element) if _attribute(element, "AXRole") == "AXImage" else None


def raise_window(window: Window) -> None:
    """Does nothing without the permission. No public call links a listed window to its element, but its place does."""
    program = _program(window)
    HIServices.AXUIElementSetAttributeValue(program, "AXFrontmost", True)
    for element in _attribute(program, "AXWindows") or ():
        if _rect(element) == window.rect:
            HIServices.AXUIElementPerformAction(element, "AXRaise")
            return


def _program(window: Window) -> Any:
    element = HIServices.AXUIElementCreateApplication(window.pid)
    HIServices.AXUIElementSetMessagingTimeout(element, _SEARCH_SECONDS)
    return element


def _attribute(element: Any, name: str) -> Any:
    if element is None:
        return None
    error, value = HIServices.AXUIElementCopyAttributeValue(element, name, None)
    return None if error else value


def _rect(element: Any) -> Rect | None:
    position, size = _attribute(element, "AXPosition"), _attribute(element, "AXSize")
    if position is None or size is None:
        return None
    _, (x, y) = HIServices.AXValueGetValue(position, HIServices.kAXValueCGPointType, None)
    _, (width, height) = HIServices.AXValueGetValue(size, HIServices.kAXValueCGSizeType, None)
    rect = Rect.from_edges(x, y, x + width, y + height)
    return rect if rect.area else None
