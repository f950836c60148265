"""Tell columns that are read one after the other from those that are read across, by row."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from .shapes import PROSE_WIDTH, Cluster, lines, paragraphs, quantile, same_size, stacks, type_size

_LEVEL = 0.3
"""How far the centres of two lines in one row may differ."""
_VALUE_WIDTH = 6.0
"""A column no wider than this holds amounts, marks or keys, which mean nothing alone."""


class Column:
    """A column's lines, with the paragraphs that they seem to form."""

    def __init__(self, bounds: Cluster) -> None:
        self.bounds = bounds
        self.lines = lines(bounds.boxes)
        self.size = type_size(self.lines)
        self.stacks = stacks(self.lines)
        self.paragraphs = [paragraph for stack in self.stacks for paragraph in paragraphs(stack)]
        self.heights = sorted(line.y for line in self.lines)
        self.wrapped = 1 - (len(self.paragraphs) - 1) / (len(self.lines) - 1) if len(self.lines) > 1 else 0.0
        """The share of line breaks that look like wrapping."""
        self.is_prose = self.wrapped >= 0.45


def read_across(left: Column, right: Column, in_table: bool) -> bool:
    """Whether two neighbouring columns make rows. `in_table` says that the left one does so with its other side."""
    size = max(left.size, right.size)
    tolerance = _LEVEL * size
    few, many = sorted((left, right), key=lambda column: len(column.paragraphs))
    if _take_turns(left, right):
        return True
    starts_agree = _starts_agree(few, many, tolerance)
    if left.is_prose and right.is_prose:
        # Lines of running text are level with their neighbours' by habit, so only paragraph starts count.
        both_ways = min(starts_agree, _starts_agree(many, few, tolerance))
        return starts_agree > 0.8 and len(few.paragraphs) > 1 if in_table else both_ways > 0.85 and _is_long(few)

    few, many = sorted((left, right), key=lambda column: len(column.lines))
    offsets = [_offset(y, many.heights) for y in few.heights]
    # A curled receipt or a field's padding moves a whole column a little.
    drift = 0.0 if left.is_prose and right.bounds.width > _VALUE_WIDTH * size else quantile(offsets)
    drift = drift if abs(drift) < 0.6 * size and len(offsets) > 2 else 0.0
    middles = sorted(_middle(stack) for stack in many.stacks)
    level = 0
    for stack in few.stacks:
        centred = abs(_offset(_middle(stack), middles)) < tolerance
        level += sum(centred or abs(_offset(line.y, many.heights) - drift) < tolerance for line in stack)
    share = level / len(few.lines)
    if right.bounds.width < _VALUE_WIDTH * size and len(right.lines) <= len(left.lines) + 1:
        return share >= 0.6
    if not (left.is_prose or right.is_prose):
        return share >= 0.75
    prose, other = (left, right) if left.is_prose else (right, left)
    if _starts_agree(other, prose, tolerance) >= 0.75:
        return True
    # Long cells of one line each look like a paragraph, but then the two columns match line for line.
    return share >= 0.85 and (len(few.lines) >= 0.8 * len(many.lines) or other.bounds.width < _VALUE_WIDTH * size)


def are_cards(columns: Sequence[Column]) -> bool:
    """Whether columns are alike, evenly spaced, and each a little page with a title or a text of its own."""
    size = type_size(column.bounds for column in columns)
    if len(columns) < 2 or min(len(column.lines) for column in columns) < 2:
        return False
    if not any(
        max(steps) - min(steps) < size
        for edge in ([c.bounds.left for c in columns], [(c.bounds.left + c.bounds.right) / 2 for c in columns])
        for steps in [[b - a for a, b in pairwise(edge)]]
    ):
        return False
    widths = [column.bounds.width for column in columns]
    if min(widths) > max(0.7 * max(widths), PROSE_WIDTH * size) and all(c.wrapped >= 0.2 for c in columns):
        return all(len(column.paragraphs[0]) == 1 for column in columns) and not _has_even_rows(columns)
    # A table keeps one size of type down a column. A tile has a large figure or name, and small print.
    depth = min(3, *(len(column.lines) for column in columns))
    sizes = [sum(column.lines[n].size for column in columns) for n in range(depth)]
    return min(widths) > 0.4 * max(widths) and not same_size(min(sizes), max(sizes), 1.25 + 0.2 / len(columns))


def _has_even_rows(columns: Sequence[Column]) -> bool:
    """Whether rows follow each other at one distance, as in a table; a card's title hugs its text."""
    rows = list(zip(*(column.stacks for column in columns), strict=False))
    spaces = [min(b[0].top for b in below) - max(a[-1].bottom for a in above) for above, below in pairwise(rows)]
    return len(rows) > 3 and max(spaces) - min(spaces) < 0.5 * columns[0].size


def _is_long(column: Column) -> bool:
    return sum(len(paragraph) > 1 for paragraph in column.paragraphs) >= 3 or len(column.paragraphs) >= 4


def _take_turns(left: Column, right: Column) -> bool:
    """Whether the two sides speak in turn, as in a chat, and seldom at the same height."""
    extents = sorted((s[0].top, s[-1].bottom, side) for side, c in enumerate((left, right)) for s in c.stacks)
    turns = [(a, b) for a, b in pairwise(extents) if a[2] != b[2]]
    return len(turns) >= 3 and sum(b[0] < a[1] for a, b in turns) < 0.25 * len(turns)


def _starts_agree(column: Column, other: Column, tolerance: float) -> float:
    """The share of a column's paragraphs that begin level with one of the other's, or are centred on one."""
    tops = sorted(paragraph[0].y for paragraph in other.paragraphs)
    middles = sorted(_middle(lines) for lines in other.paragraphs + other.stacks)
    by_top = sum(abs(_offset(paragraph[0].y, tops)) < tolerance for paragraph in column.paragraphs)
    by_middle = sum(abs(_offset(_middle(stack), middles)) < tolerance for stack in column.stacks)
    by_stack = sum(abs(_offset(stack[0].y, tops)) < tolerance for stack in column.stacks)
    cells = max(by_middle, by_stack) / len(column.stacks) if len(column.stacks) >= 3 else 0.0
    return max(by_top / len(column.paragraphs), cells)


def _middle(stack: Sequence[Cluster]) -> float:
    return (stack[0].y + stack[-1].y) / 2


def _offset(y: float, heights: Sequence[float]) -> float:
    """How far `y` lies under the nearest of some sorted heights."""
    at = bisect(heights, y)
    below, above = y - heights[min(at, len(heights) - 1)], y - heights[max(at - 1, 0)]
    return below if abs(below) < abs(above) else above
