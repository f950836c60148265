"""What reading a picture gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
"""In the picture's own pixels, clockwise from the text's own top left."""

BlockKind = Literal["heading", "paragraph", "list", "table", "form"]
Order = Literal["auto", "rows", "columns"]


def as_quad(corners: Sequence[Sequence[float]]) -> Quad:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners
    return (ax, ay), (bx, by), (cx, cy), (dx, dy)


@dataclass(frozen=True, slots=True)
class Doubt:
    """A character that may be another one."""

    index: int
    """Its place in the word's text."""
    alternative: str
    """The next likeliest reading; empty if the character may not be there at all."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    confidence: float
    quad: Quad
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    confidence: float
    quad: Quad
    words: tuple[Word, ...]
    unread_script: str | None = None
    """The ISO 15924 code of a script in this line that no installed model reads. That part is left out of `text`."""


@dataclass(frozen=True, slots=True)
class Span:
    """Where a word stands in its block's text. Both halves of a hyphenated word have one."""

    start: int
    end: int
    word: Word


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    lines: tuple[Line, ...]
    text: str
    """Ready to speak: wrapped lines are joined, a tab parts cells, and a newline parts rows and list items."""
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Code:
    """A QR code or bar code."""

    format: str
    text: str
    quad: Quad


@dataclass(frozen=True, slots=True)
class Page:
    """One picture, or one page of a document, in reading order."""

    blocks: tuple[Block, ...]
    size: tuple[int, int]
    """Width and height."""
    angle: float = 0.0
    """How far most of the text is turned, in degrees counter-clockwise."""
    description: str = ""
    """How the page lies, when that is worth saying: "Upside down, two columns."."""
    number: int = 1
    codes: tuple[Code, ...] = ()
    unclear: int = 0
    """How many lines of a photo were left out as too garbled. A thorough reading leaves none out."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for block in self.blocks for line in block.lines)

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)
