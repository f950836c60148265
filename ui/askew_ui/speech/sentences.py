"""Cutting a passage into the pieces that a voice is given one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST = 300
# Seconds at the normal rate, on top of the voice's own pause at the end of a sentence.
CELL_PAUSE, ROW_PAUSE, BLOCK_PAUSE = 0.0, 0.1, 0.2

_BREAK = re.compile(r"[^\S\t\n]*[\t\n]\s*|(?<=[.!?…؟।])[\"'”’»)]* +|(?<=[。！？])[」』）]*")
_ABBREVIATION = re.compile(r"(?:^|[\s.(])(?:[^\W\d]|\d{1,2}|Mrs?|Ms|Mme|[DJNS]r|Sra|St|Prof|Fig|vs)\.$")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Sentence(NamedTuple):
    start: int
    end: int
    pause: float
    """The silence after it."""


def sentences(text: str, start: int = 0) -> Iterator[Sentence]:
    """Lazily, so that the first is spoken at once however long the text is."""
    while start < len(text):
        end, pause = _next_break(text, start)
        piece = text[start:end]
        if piece.strip():
            yield Sentence(end - len(piece.lstrip()), start + len(piece.rstrip()), pause)
        start = end


def _next_break(text: str, start: int) -> tuple[int, float]:
    limit = start + LONGEST
    for found in _BREAK.finditer(text, start + 1, limit):
        if "\n" in found[0] or "\t" in found[0]:
            return found.end(), ROW_PAUSE if "\n" in found[0] else CELL_PAUSE
        runs_on = text[found.end() : found.end() + 1].islower() or _ABBREVIATION.search(text[start : found.start()])
        if not runs_on and found.end() < len(text):
            return found.end(), 0
    if len(text) <= limit:
        return len(text), BLOCK_PAUSE
    cuts = (text.rfind(mark, start + LONGEST // 3, limit) for mark in (", ", "; ", "，", "、", " "))
    return next((cut + 1 for cut in cuts if cut > 0), limit), 0


def printable(text: str) -> str:
    """Text of the same length without control characters, which eSpeak obeys and C libraries cut strings at."""
    return _CONTROL.sub(" ", text)


def inert(text: str) -> str:
    """Text of the same length that no voice takes for a command: eSpeak and macOS obey what follows "[["."""
    return re.sub(r"\[(?=[\xad\u200b-\u200f\u2060\ufeff]*\[)", " ", printable(text))


def punctuated(text: str) -> str:
    """A passage in one piece, with its pauses between cells and rows written as punctuation."""
    text = re.sub(r"(?<=[^\s.,:;!?]) *\t\s*(?=\S)", ", ", text)
    return re.sub(r"(?<=[^\s.,:;!?]) *\n\s*(?=\S)", ". ", text).replace("\t", " ").replace("\n", " ")
