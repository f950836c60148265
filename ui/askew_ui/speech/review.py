"""The review cursor: walking a result by block, line and word."""

import bisect
import itertools
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from askew.results import Block, Doubt, Span, Word
from askew_ui.i18n import tr
from askew_ui.speech.passages import Passage, passage_of, spelling

Unit = Literal["block", "line", "word"]


class Place(NamedTuple):
    """A stretch of one block's text."""

    block: int
    start: int
    end: int


class Review:
    """Every move returns what to say. At either end the cursor stays, and says so before it repeats what is there."""

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = []
        self._places: dict[Unit, list[Place]] = {"block": [], "line": [], "word": []}
        self._position = (0, 0)
        for block in blocks:
            self.add(block)

    def add(self, block: Block) -> None:
        """Blocks may arrive while the earlier ones are being reviewed."""
        index = len(self.blocks)
        self.blocks.append(block)
        if block.text.strip():
            lines, words = _lines_and_words(block)
            self._places["block"].append(Place(index, 0, len(block.text)))
            self._places["line"] += (Place(index, *line) for line in lines)
            self._places["word"] += (Place(index, *word) for word in words)

    def go_to(self, block: int | Block, offset: int = 0) -> None:
        """Follow the speech or a caret: `review.go_to(progress.block, progress.start)`. Other blocks are ignored."""
        if isinstance(block, Block):
            block = next((index for index, own in enumerate(self.blocks) if own is block), -1)
        if 0 <= block < len(self.blocks):
            self._position = (block, offset)

    def place(self, unit: Unit = "word") -> Place | None:
        """The block, line or word under the cursor; None if there is no text."""
        return self._places[unit][self._index(unit)] if self._places[unit] else None

    @property
    def word(self) -> Word | None:
        """The recognised word under the cursor, to click or highlight."""
        return next((span.word for span in self._spans()), None)

    def move(self, unit: Unit, step: int) -> list[Passage]:
        """1 is the next, -1 the previous, and 0 says the current one again."""
        places = self._places[unit]
        if not places:
            return [Passage(tr("There is no text to review."))]
        wanted = self._index(unit) + step
        place = places[max(0, min(wanted, len(places) - 1))]
        passage = passage_of(self.blocks[place.block], place.start, place.end)
        if not any(map(str.isalnum, passage.text)) and unit == "word":
            passage = Passage(spelling(passage.text))
        if not 0 <= wanted < len(places):
            return [Passage(tr("Top.") if step < 0 else tr("Bottom.")), passage]
        if step:
            self._position = (place.block, place.start)
        return [passage]

    def spell(self, *, phonetic: bool = False) -> list[Passage]:
        """The word under the cursor, with both readings of every doubtful character."""
        if (place := self.place()) is None:
            return self.move("word", 0)
        doubts = tuple(
            Doubt(span.start - place.start + doubt.index, doubt.alternative)
            for span in self._spans()
            for doubt in span.word.doubts
            if span.start + doubt.index < span.end
        )
        return [Passage(spelling(self.blocks[place.block].text[place.start : place.end], doubts, phonetic=phonetic))]

    def onwards(self) -> list[Passage]:
        """Everything from the word under the cursor to the end."""
        if (place := self.place()) is None:
            return self.move("word", 0)
        return [passage_of(self.blocks[place.block], place.start), *map(passage_of, self.blocks[place.block + 1 :])]

    def _index(self, unit: Unit) -> int:
        return max(0, bisect.bisect_right(self._places[unit], self._position, key=lambda place: place[:2]) - 1)

    def _spans(self) -> list[Span]:
        if (place := self.place()) is None:
            return []
        return [span for span in self.blocks[place.block].spans if place.start <= span.start < place.end]


def _lines_and_words(block: Block) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """A table's lines are its rows; other lines are as printed, but a hyphenated word stays whole on the first."""
    rows = [row.span() for row in re.finditer(r"\S(?:.*\S)?", block.text)]
    if not block.spans:
        return rows, [word.span() for word in re.finditer(r"\S+", block.text)]
    line_of = {id(word): number for number, line in enumerate(block.lines) for word in line.words}
    words: list[tuple[int, int, int | None]] = []
    for span in block.spans:
        line = line_of.get(id(span.word))
        # Chinese and Japanese words touch as well, but they have no case.
        if (
            words
            and words[-1][1] == span.start
            and words[-1][2] != line
            and span.word.text.swapcase() != span.word.text
        ):
            words[-1] = (words[-1][0], span.end, words[-1][2])
        else:
            words.append((span.start, span.end, line))
    printed = [list(group) for _, group in itertools.groupby(words, key=lambda word: word[2])]
    lines = rows if block.kind in ("table", "form") else [(line[0][0], line[-1][1]) for line in printed]
    return lines, [word[:2] for word in words]
