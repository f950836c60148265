"""What geometry alone says about a block, before its lines are recognised."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .shapes import Cluster, boxes_of

Role = Literal["title", "lead", "text", "items", "grid"]
"""Large type; a lone line just over a paragraph; running text; evenly spaced short lines; rows of cells."""


@dataclass(frozen=True, slots=True)
class Cell:
    """Lines that are read one after the other. Running text is a single cell."""

    lines: Sequence[Cluster]
    column: int = 0


class Group:
    """The lines of one block to be. `indices` numbers their boxes in reading order."""

    __slots__ = ("indices", "role", "rows")

    def __init__(self, role: Role, rows: Sequence[Sequence[Cell]]) -> None:
        self.role, self.rows = role, rows
        self.indices = tuple([box.index for line in self.lines for box in line.boxes])

    @property
    def lines(self) -> list[Cluster]:
        return [line for row in self.rows for cell in row for line in cell.lines]

    def bounds(self) -> Cluster:
        return Cluster(boxes_of(self.lines))
