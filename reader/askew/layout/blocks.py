"""Turn a planned group and its recognised lines into a block."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from askew.results import Block, BlockKind, Line

from .groups import Break, Group, Place
from .joins import Transcript, ends_in_hyphen, is_unspaced

_MARKER = re.compile(r"(?:[•◦▪▫■□●○‣⁃·・*–—-]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)])(?:\s|$)|[•◦▪●・]")
_SENTENCE_END = re.compile(r"[.!?…。！？؟:][\"'”’»)」』]*$")
_CODE_END = re.compile(r"(?:[{}]|[\])];|\):)$")
_PROMPT = re.compile(r"(?:\S+@\S+)?[$#] [a-z./]|>>> |(?:PS )?[A-Z]:\\[^>]*>")
_LABEL = re.compile(r"[^:：\t]{1,40}[:：](?:\s|$)")


class _Piece(NamedTuple):
    place: Place
    line: Line


_Cell = list[_Piece]
_Row = list[_Cell]


def compose(group: Group, lines: Sequence[Line | None]) -> Block | None:
    """The block for a group, given a line for each of its indices, or None for a box that held no text."""
    pieces = list(_kept(group.places, lines))
    if not pieces:
        return None
    rows = _rows(pieces)
    if _are_addresses(rows):
        rows = [[cell] for _, cell in sorted(_numbered(rows), key=lambda pair: pair[0])]
    transcript = Transcript(" ".join(piece.line.text for piece in pieces))
    edges = _column_edges(rows)
    for row in rows:
        at = 0
        for n, cell in enumerate(row):
            # An empty cell keeps its tab, so that the others stay under their headings.
            column = bisect(edges, cell[0].place.left) if len(row) > 1 else 0
            transcript.part("\n" * (n == 0) + "\t" * max(column - at, n > 0))
            at = column
            transcript.add(cell[0].line)
            for before, piece in pairwise(cell):
                transcript.go_on(piece.line, wrapped=not _are_level(before.place, piece.place))
    kind = _kind(group.role, rows, transcript.text)
    return Block(kind, tuple(transcript.lines), transcript.text, tuple(transcript.spans))


def _kept(places: Sequence[Place], lines: Sequence[Line | None]) -> Iterator[_Piece]:
    """The boxes that held text. Each takes over the stronger break from any dropped just before it."""
    dropped = None
    for place, line in zip(places, lines, strict=True):
        if dropped and dropped.goes_on < 0:
            pause = dropped.pause if place.goes_on > 0 else max(dropped.pause, place.pause)
            place = place._replace(pause=pause, goes_on=min(dropped.goes_on, place.goes_on))
        dropped = None if line else place
        if line:
            yield _Piece(place, line)


def _are_level(a: Place, b: Place) -> bool:
    return abs(a.y - b.y) < 0.55 * max(a.size, b.size) and b.left > a.left


def _rows(pieces: list[_Piece]) -> list[_Row]:
    # A lone dash or number in mid-paragraph is only where the line broke.
    is_list = sum(bool(_MARKER.match(piece.line.text)) for piece in pieces) > 1
    rows = [[pieces[:1]]]
    for before, piece in pairwise(pieces):
        if _are_level(before.place, piece.place):
            goes_on = piece.place.goes_on > 0 or (len(rows[-1]) == 1 and _MARKER.fullmatch(before.line.text))
        elif is_list and _MARKER.match(piece.line.text):
            goes_on = False
        else:
            goes_on = piece.place.goes_on + _wording(before.line.text, piece.line.text) > 0
        if goes_on:
            rows[-1][-1].append(piece)
        elif piece.place.pause == Break.CELL or _are_level(before.place, piece.place):
            rows[-1].append([piece])
        else:
            rows.append([[piece]])
    return rows


def _wording(above: str, below: str) -> float:
    """What the words on either side of a line break add to the log odds that it was made for lack of room."""
    if _CODE_END.search(above) or _PROMPT.match(above) or _PROMPT.match(below):
        return -6
    if ends_in_hyphen(above):
        return 6
    if _LABEL.match(above) and _LABEL.match(below):
        return -5
    if _SENTENCE_END.search(above):
        return 0 if below[:1].islower() else -1
    if below[:1].islower():
        return 3 if " " in above or above[:1].isupper() else 0
    if is_unspaced(above[-1:]):
        return 1
    if below[:1].isupper() and not below.isupper() and not above.endswith(","):
        return -1.5 if " " in above else -3
    return 0


def _column_edges(rows: list[_Row]) -> list[float]:
    """Where each column but the first begins, going by the fullest rows."""
    count = max(map(len, rows))
    extents = sorted((cell[0].place.left, cell[0].place.right) for row in rows if len(row) == count for cell in row)
    reaches = accumulate((right for _, right in extents), max)
    return [reach for reach, (left, _) in zip(reaches, extents[1:], strict=False) if left > reach]


def _numbered(rows: list[_Row]) -> Iterator[tuple[int, _Cell]]:
    edges = _column_edges(rows)
    return ((bisect(edges, cell[0].place.left), cell) for row in rows for cell in row)


def _are_addresses(rows: list[_Row]) -> bool:
    """Whether two columns each stand under a label of their own, as "Bill to:" and "Ship to:" do."""
    labelled = [[cell[-1].line.text.endswith(":") for cell in row] for row in rows]
    texts = [cell[0].line.text for row in rows[1:] for cell in row]
    return (
        labelled[0] == [True, True]
        and all(len(row) <= 2 and not any(row) for row in labelled[1:])
        and sum(any(map(str.isalpha, text)) for text in texts) > 0.7 * len(texts)
    )


def _kind(role: str, rows: list[_Row], text: str) -> BlockKind:
    items, cells = text.split("\n"), max(map(len, rows))
    if sum(bool(_LABEL.match(item)) for item in items) > len(items) / 2 and len(items) + cells > 2:
        return "form"
    if cells > 1:
        return "list" if len(rows) == 1 else "form" if cells == 2 else "table"
    if role == "heading" and not text.endswith((".", ":", ",")):
        return "heading"
    return "list" if _MARKER.match(text) or (role == "list" and len(rows) > 1) else "paragraph"
