"""Turn a planned group and its recognised lines into a block."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from askew.results import Block, BlockKind, Line

from .groups import Group
from .joins import Transcript, ends_in_hyphen, is_unspaced
from .shapes import PROSE_WIDTH, Cluster

_MARKER = re.compile(r"(?:[•◦▪▫■□●○‣⁃·・*–—-]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)])(?:\s|$)|[•◦▪●・]")
_SENTENCE_END = re.compile(r"[.!?…。！？؟][\"'”’»)」』]*$")
_CODE_END = re.compile(r"(?:[{}]|[\])];|\):)$")


@dataclass(frozen=True, slots=True)
class _Run:
    """One line on the page, with the pieces that it was recognised in."""

    shape: Cluster
    pieces: list[Line]
    text: str


_Cell = tuple[int, list[_Run]]
"""A column's number, and the lines in it."""


def compose(group: Group, lines: Sequence[Line | None]) -> Block | None:
    """The block for a group, given a line for each of its indices, or None for a box that held no text."""
    found = dict(zip(group.indices, lines, strict=True))

    def runs(shapes: Sequence[Cluster]) -> list[_Run]:
        pieces = [[line for box in shape.boxes if (line := found[box.index])] for shape in shapes]
        return [
            _Run(shape, own, " ".join(line.text for line in own).strip())
            for shape, own in zip(shapes, pieces, strict=True)
            if own
        ]

    rows = [[(cell.column, kept) for cell in row if (kept := runs(cell.lines))] for row in group.rows]
    rows = [row for row in rows if row]
    if not rows:
        return None
    transcript = Transcript(" ".join(line.text for line in lines if line))
    kind = _write_grid(transcript, rows) if group.role == "grid" else _write_text(transcript, rows, group)
    return Block(kind, tuple(transcript.lines), transcript.text, tuple(transcript.spans))


def _write(transcript: Transcript, run: _Run, separator: str | None) -> None:
    """With no separator, the line continues the one before it."""
    first, *rest = run.pieces
    if separator is None:
        transcript.add_wrapped(first)
    else:
        transcript.add(first, separator if transcript.text else separator.lstrip("\n "))
    for piece in rest:
        transcript.add_piece(piece)


def _write_text(transcript: Transcript, rows: list[list[_Cell]], group: Group) -> BlockKind:
    cells = [cell for row in rows for _, cell in row]
    runs = [run for cell in cells for run in cell]
    marked = _marked(runs)
    wraps = [False]
    for n, cell in enumerate(cells):
        if n:
            wraps.append(group.role == "text" and not _SENTENCE_END.search(cells[n - 1][-1].text))
        wraps += [True] * (len(cell) - 1) if group.role == "title" else _wraps(cell)
    wraps = [wrapped and not mark for wrapped, mark in zip(wraps, marked, strict=True)]
    for run, wrapped in zip(runs, wraps, strict=True):
        _write(transcript, run, None if wrapped else "\n")

    text, items = transcript.text, wraps.count(False)
    if group.role == "title" or (group.role == "lead" and not _SENTENCE_END.search(text) and text[-1:] not in ":,;"):
        return "heading"
    if items > 1 and all(re.match(r"[^:]{1,40}: \S", item) for item in text.split("\n")):
        return "form"
    sentences = sum(bool(_SENTENCE_END.search(item) or _CODE_END.search(item)) for item in text.split("\n"))
    is_list = items >= 3 and items > 0.7 * len(runs) and sentences < items / 3
    return "list" if marked[0] or sum(marked) > 1 or is_list else "paragraph"


def _marked(runs: Sequence[_Run]) -> list[bool]:
    """Which lines start a list item. A lone dash or number in mid-paragraph is only where the line broke."""
    marks = [bool(_MARKER.match(run.text)) for run in runs]
    return marks if sum(marks) > 1 else [marks[0], *[False] * (len(runs) - 1)]


def _wraps(runs: Sequence[_Run]) -> list[bool]:
    """For each line break, whether it was made only for lack of room."""
    left, right = min(run.shape.left for run in runs), max(run.shape.right for run in runs)
    lefts = [run.shape.left - left for run in runs]
    centred = all(abs(run.shape.left - left - right + run.shape.right) < run.shape.size for run in runs)
    ragged_left = centred or sum(lefts) > sum(right - run.shape.right for run in runs)
    cramped = []
    for above, below in pairwise(runs):
        room = right - left - above.shape.width if ragged_left else right - above.shape.right
        cramped.append(room < _first_word_width(below) + 1.2 * above.shape.size)
    # The longest line of a list has no room left either, so most lines must agree.
    flowing = sum(cramped) > 0.6 * len(cramped)
    wide = right - left > PROSE_WIDTH * runs[0].shape.size
    wraps = []
    for (above, below), full in zip(pairwise(runs), cramped, strict=True):
        if _CODE_END.search(above.text):
            wraps.append(False)
        elif ends_in_hyphen(above.text):
            wraps.append(True)
        elif not full:
            # Posters and subtitles are broken by eye, and text may give way to a picture.
            goes_on = below.text[:1].islower() and (flowing or centred) and " " in above.text
            wraps.append(goes_on and not _SENTENCE_END.search(above.text))
        else:
            long = above.shape.width > 2 * PROSE_WIDTH * above.shape.size
            goes_on = below.text[:1].islower() or is_unspaced(above.text[-1:])
            wraps.append(long or (flowing and (goes_on or centred or (wide and above.text.count(" ") >= 3))))
    return wraps


def _first_word_width(run: _Run) -> float:
    if not run.text:
        return 0.0
    letters = 2 if is_unspaced(run.text[0]) else len(run.text.split()[0]) + 1
    return run.shape.width * letters / len(run.text)


def _write_grid(transcript: Transcript, rows: list[list[_Cell]]) -> BlockKind:
    if _are_addresses(rows):
        rows = [[cell] for side in (0, 1) for row in rows for cell in row if (cell[0] > rows[0][0][0]) == side]
        rows = [[(0, cell)] for ((_, cell),) in rows]
    places = {column: n for n, column in enumerate(sorted({column for row in rows for column, _ in row}))}
    is_list = all(len(row) == 2 and _MARKER.fullmatch(row[0][1][0].text) for row in rows)
    for row in rows:
        at = 0
        for n, (column, cell) in enumerate(row):
            # An empty cell keeps its tab, so that the others stay under their headings.
            tabs = "\t" * max(places[column] - at, n > 0)
            _write(transcript, cell[0], (" " if is_list else tabs) if n else "\n" + tabs)
            at = places[column]
            for run in cell[1:]:
                _write(transcript, run, None)

    if is_list:
        return "list"
    if max(map(len, rows)) == 1:
        return "list" if len(rows) > 2 else "paragraph"
    labels = sum(row[0][1][-1].text.endswith((":", "：")) for row in rows)
    if labels > len(rows) / 2 or (len(rows) > 1 and max(map(len, rows)) == 2):
        return "form"
    return "table" if len(rows) > 1 else "list"


def _are_addresses(rows: list[list[_Cell]]) -> bool:
    """Whether two columns each stand under a label of their own, as "Bill to:" and "Ship to:" do."""
    labelled = [[cell[-1].text.endswith(":") for _, cell in row] for row in rows]
    texts = [cell[0].text for row in rows[1:] for _, cell in row]
    return (
        len(rows) > 1
        and labelled[0] == [True, True]
        and all(len(row) <= 2 and not any(row) for row in labelled[1:])
        and sum(any(map(str.isalpha, text)) for text in texts) > 0.7 * len(texts)
    )
