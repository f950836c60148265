"""Find where a set of columns is better cut across: under a header, over a footer, between rows of cards."""

from collections.abc import Sequence
from itertools import pairwise

from .neighbours import Column
from .shapes import Box, Cluster, boxes_of, gaps, lines, quantile, same_size

_CLEAR_BREAK = 2.2
"""A gap wider than any between the paragraphs of one text."""


def tier_starts(strips: Sequence[Cluster], columns: Sequence[Column], size: float, cards: bool) -> list[int]:
    """The strips at which all the columns start afresh."""
    spaces = gaps(strips)
    if len(strips) < 3:
        return []
    if _stands_apart(strips[0], strips[1:], spaces[0] / size, cards):
        return [1]
    if _stands_apart(strips[-1], strips[:-1], spaces[-1] / size, cards):
        return [len(strips) - 1]

    shared = {}
    for n, space in enumerate(spaces, 1):
        if space > 0.6 * size and len(strips[n].boxes) > 1:
            top = strips[n].top
            restarts = [s[0] for column in columns for s in column.stacks[1:] if top <= s[0].top < top + 0.6 * size]
            going_on = sum(column.bounds.top < top < column.bounds.bottom for column in columns)
            if len(restarts) >= max(2, going_on):
                shared[n] = space
    if not shared:
        return []
    # Paragraphs of an article also end together now and then, but with no more space than the others have.
    tops = [strips[n].top for n in shared]
    unshared = [
        below[0].top - above[-1].bottom
        for column in columns
        for above, below in pairwise(column.stacks)
        if not any(top <= below[0].top < top + 0.6 * size for top in tops)
    ]
    widest = max(shared.values())
    if widest < 1.2 * quantile(unshared, 0.75):
        return []
    starts = [n for n, space in shared.items() if space > 0.75 * widest]
    depths = [len(lines(boxes_of(strips[a:b]))) for a, b in pairwise([0, *starts, len(strips)])]
    if min(depths) < 2:
        return starts if len(starts) > 2 and not cards else []
    titled = all(len(column.paragraphs[0]) == 1 for column in columns)
    repeats = titled and all(same_size(strips[0].size, strips[n].size, 1.25) for n in starts)
    return starts if repeats or len(starts) > 1 or widest > _CLEAR_BREAK * size else []


def _stands_apart(strip: Cluster, rest: Sequence[Cluster], gap: float, cards: bool) -> bool:
    """Whether the first or last strip is a menu bar, a running head or a footer, and no part of the columns."""
    if gap < 0.6 or cards or strip.bottom - strip.top > 2 * max(box.size for box in strip.boxes):
        return False
    others = boxes_of(rest)
    strays = sum(not any(_lines_up(box, other) for other in others) for box in strip.boxes[:12])
    if len(strip.boxes) == 1:
        return gap > _CLEAR_BREAK and (strays > 0 or gap > 1.5 * max(gaps(rest)) / strip.size)
    return strays >= (1 if gap > 1.2 else 2) or gap > 2 * _CLEAR_BREAK


def _lines_up(a: Box, b: Box) -> bool:
    left, right, tolerance = a.left - b.left, a.right - b.right, 0.6 * a.size
    return abs(left) < tolerance or abs(left + right) < tolerance or (abs(right) < tolerance and b.width < 3 * a.width)
