"""The pointer, and the modifiers that would change a click's meaning."""

import Quartz

from askew_ui.desktop.macos.permissions import require_accessibility
from askew_ui.desktop.protocols import Click
from askew_ui.desktop.shapes import Point

_MODIFIERS = (
    Quartz.kCGEventFlagMaskShift
    | Quartz.kCGEventFlagMaskControl
    | Quartz.kCGEventFlagMaskAlternate
    | Quartz.kCGEventFlagMaskCommand
)
_LEFT = (Quartz.kCGMouseButtonLeft, Quartz.kCGEventLeftMouseDown, Quartz.kCGEventLeftMouseUp)
_RIGHT = (Quartz.kCGMouseButtonRight, Quartz.kCGEventRightMouseDown, Quartz.kCGEventRightMouseUp)


def held_modifiers() -> int:
    return int(Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState) & _MODIFIERS)


class Mouse:
    def position(self) -> Point:
        x, y = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        return x, y

    def modifiers_held(self) -> bool:
        return bool(held_modifiers())

    def click(self, point: Point, kind: Click) -> None:
        require_accessibility()
        button, down, up = _RIGHT if kind == "right" else _LEFT
        # A double click is one whose events say so, however quickly they come.
        steps = [(down, 2), (up, 2)] if kind == "double" else [(Quartz.kCGEventMouseMoved, 0), (down, 1), (up, 1)]
        for action, count in steps:
            event = Quartz.CGEventCreateMouseEvent(None, action, point, button)
            Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, count)
            Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
