"""What opening a file gives."""

from dataclasses import dataclass, replace
from functools import cache

from askew.geometry import Pixels
from askew.results import Block, Line, Page, Quad, Word, as_quad


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """One picture, or one page of a document: upright, opaque and ready to read."""

    pixels: Pixels
    size: tuple[int, int]
    """Its own width and height. `pixels` has others if the picture is huge, or a fax with oblong pixels."""
    number: int = 1
    count: int = 1
    """How many pages its file has."""

    def place(self, page: Page) -> Page:
        """What was read from `pixels`, with this page's number and with quads in the picture's own pixels."""
        height, width = self.pixels.shape[:2]
        if (width, height) != self.size:
            page = _stretched(page, self.size[0] / width, self.size[1] / height)
        return replace(page, size=self.size, number=self.number)


def _stretched(page: Page, across: float, down: float) -> Page:
    def quad(old: Quad) -> Quad:
        return as_quad([(x * across, y * down) for x, y in old])

    @cache  # A line and a span go on sharing their word.
    def word(old: Word) -> Word:
        return replace(old, quad=quad(old.quad))

    def line(old: Line) -> Line:
        return replace(old, quad=quad(old.quad), words=tuple(map(word, old.words)))

    def block(old: Block) -> Block:
        spans = tuple(replace(span, word=word(span.word)) for span in old.spans)
        return replace(old, lines=tuple(map(line, old.lines)), spans=spans)

    codes = tuple(replace(code, quad=quad(code.quad)) for code in page.codes)
    return replace(page, blocks=tuple(map(block, page.blocks)), codes=codes)
