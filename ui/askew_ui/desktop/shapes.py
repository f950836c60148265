"""Places on the screen."""

import math
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        return cls(round(left), round(top), max(0, round(right) - round(left)), max(0, round(bottom) - round(top)))

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*(rect.edges for rect in rects), strict=True)
        return cls.from_edges(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def from_qt_screen(cls, geometry: tuple[int, int, int, int], pixel_ratio: float) -> "Rect":
        """The monitor that a QScreen's `geometry().getRect()` and `devicePixelRatio()` stand for.

        Qt scales a monitor's size, but leaves its corner where the system has it.
        """
        left, top, width, height = geometry
        in_points = sys.platform == "darwin" or bool(os.environ.get("WAYLAND_DISPLAY"))
        scale = 1 if in_points else pixel_ratio
        return cls(left, top, round(width * scale), round(height * scale))

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    @property
    def area(self) -> int:
        return max(0, self.width) * max(0, self.height)

    def __and__(self, other: "Rect") -> "Rect":
        """The part that both cover; its area is 0 if there is none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rect.from_edges(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def map_point(self, point: Point, onto: "Rect") -> Point:
        """The point that stands in `onto` where `point` stands in this rectangle."""
        x = onto.left + (point[0] - self.left) * onto.width / self.width
        y = onto.top + (point[1] - self.top) * onto.height / self.height
        return x, y

    def map_rect(self, rect: "Rect", onto: "Rect") -> "Rect":
        start, end = self.map_point((rect.left, rect.top), onto), self.map_point((rect.right, rect.bottom), onto)
        return Rect.from_edges(*start, *end)

    def part(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        """A part given in fractions: `part(0, 2 / 3, 1, 1)` is the bottom third."""
        xs = [self.left + fraction * self.width for fraction in (left, right)]
        ys = [self.top + fraction * self.height for fraction in (top, bottom)]
        return Rect.from_edges(xs[0], ys[0], xs[1], ys[1])


def pixel_at(point: Point) -> tuple[int, int]:
    return math.floor(point[0]), math.floor(point[1])


@dataclass(frozen=True, slots=True)
class Window:
    """A top-level window as it was at one moment. Two with the same `id` are the same window."""

    id: int
    pid: int
    """0 if unknown."""
    application: str
    """The same in every run of a program, so regions can be remembered under it."""
    title: str
    rect: Rect
    hidden: bool = False
    """Minimised, or on another workspace."""

    @property
    def is_ours(self) -> bool:
        return self.pid == os.getpid()

    def goes_with(self, other: "Window") -> bool:
        """Whether both are one program's. Its menus are windows of their own."""
        return self.id == other.id or self.pid == other.pid != 0
