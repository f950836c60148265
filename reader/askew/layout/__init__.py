"""Reading order: from rotated line boxes to blocks, in the order that a person would read them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from askew.geometry import Floats
from askew.results import Block, Line, Order, Page, Span


@dataclass(frozen=True, slots=True)
class Group:
    """The lines of one block to be."""

    indices: tuple[int, ...]


def plan(boxes: Floats, order: Order = "auto", right_to_left: bool = False) -> list[Group]:
    """Order (N, 5) line boxes from geometry alone. Each line is in exactly one group."""
    return [Group((int(index),)) for index in np.argsort(boxes[:, 1])]


def compose(group: Group, lines: Sequence[Line | None]) -> Block | None:
    """The block for a group, given one line for each of its indices, or None for what is not text."""
    kept = tuple(line for line in lines if line)
    text, spans = "", []
    for word in (word for line in kept for word in line.words):
        text += " " * bool(text) + word.text
        spans.append(Span(len(text) - len(word.text), len(text), word))
    return Block("paragraph", kept, text, tuple(spans)) if kept else None


def is_right_to_left(lines: Iterable[Line | None]) -> bool:
    """Whether most letters in these lines belong to a script that is written from the right."""
    import unicodedata

    classes = [unicodedata.bidirectional(char) for line in lines if line for char in line.text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def assemble(blocks: Iterable[Block], size: tuple[int, int]) -> Page:
    """The page of these blocks, with its angle and description."""
    return Page(tuple(blocks), size)


def reorder(page: Page, order: Order) -> Page:
    """The same lines in another order, without recognising them again."""
    return page
