"""A picture of part of the screen, and the way back from its pixels to the screen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.shapes import Point, Rect, Window
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew.geometry import Pixels

_DARKEST_VISIBLE = 4


@dataclass(frozen=True, slots=True, eq=False)
class Capture:
    pixels: Pixels
    """Device pixels, ready for the reader."""
    rect: Rect
    """What they show, in screen coordinates."""
    window: Window | None = None
    """The window that they belong to, as it then was."""
    note: str = ""
    """To be said first, when this is not quite what was asked for: "Part of the window is off the screen."."""

    @property
    def bounds(self) -> Rect:
        """The whole picture, in its own pixels."""
        return Rect(0, 0, self.pixels.shape[1], self.pixels.shape[0])

    @property
    def is_black(self) -> bool:
        # A few rows settle it for nearly every picture.
        return all(rows.max() < _DARKEST_VISIBLE for rows in (self.pixels[::64], self.pixels))

    def to_screen(self, point: Point) -> Point:
        return self.bounds.map_point(point, self.rect)

    def to_picture(self, point: Point) -> Point:
        return self.rect.map_point(point, self.bounds)

    def crop(self, area: Rect) -> Capture:
        """The part within `area`, which is in the picture's own pixels."""
        area &= self.bounds
        rect = self.bounds.map_rect(area, self.rect)
        if not rect.area:
            raise DesktopError(tr("That area is empty."))
        return replace(self, pixels=self.pixels[area.top : area.bottom, area.left : area.right].copy(), rect=rect)

    def within(self, rect: Rect) -> Capture:
        """The part within `rect`, which is in screen coordinates."""
        return self.crop(self.rect.map_rect(rect, self.bounds))
