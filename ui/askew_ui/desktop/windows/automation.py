"""Where objects are, by UI Automation. Their names and text are never asked for."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from ctypes.wintypes import POINT
from typing import Any

from askew_ui.desktop.shapes import Point, Rect, Window, pixel_at
from askew_ui.desktop.windows.toplevel import rect_of

_IMAGE = 50006
_SEARCH_SECONDS = 5.0


class Automation:
    def __init__(self) -> None:
        # A client must call from a thread that owns no windows, and a COM object stays with its thread.
        self._thread = ThreadPoolExecutor(1, "automation")
        self._client: Any = None

    def check(self) -> None:
        """UI Automation is part of Windows and needs no permission."""

    def focused(self, window: Window) -> Rect | None:
        def find(client: Any) -> Any:
            element = client.GetFocusedElement()
            # A program that tells nothing has only its window to offer.
            return element if element and element.CurrentNativeWindowHandle != window.id else None

        return self._ask(find)

    def picture_at(self, window: Window, point: Point) -> Rect | None:
        def find(client: Any) -> Any:
            element = client.ElementFromPoint(POINT(*pixel_at(point)))
            return element if element and element.CurrentControlType == _IMAGE else None

        return self._ask(find)

    def _ask(self, find: Callable[[Any], Any]) -> Rect | None:
        try:
            return self._thread.submit(self._locate, find).result(_SEARCH_SECONDS)
        except TimeoutError:
            return None

    def _locate(self, find: Callable[[Any], Any]) -> Rect | None:
        import comtypes
        import comtypes.client

        try:
            if self._client is None:
                comtypes.CoInitializeEx()
                library = comtypes.client.GetModule("UIAutomationCore.dll")
                self._client = comtypes.client.CreateObject(library.CUIAutomation, interface=library.IUIAutomation)
            element = find(self._client)
            rect = rect_of(element.CurrentBoundingRectangle) if element else None
        except (comtypes.COMError, OSError):
            return None
        return rect if rect and rect.area else None
