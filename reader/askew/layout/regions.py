"""Order the level boxes of one frame, by cutting them into ever simpler regions."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from askew.results import Order

from . import shapes
from .flow import flow, link_columns
from .groups import Cell, Group
from .gutters import MIN_GUTTER, Gutters
from .neighbours import Column, are_cards, read_across
from .shapes import PROSE_WIDTH, Box, Cluster, boxes_of, gaps, quantile, type_size
from .tables import Table
from .tiers import tier_starts

Part = Group | list[Box]
"""A finished group, or a region that is still to be cut."""

_MAX_DEPTH = 12
"""Real pages nest far less. The limit keeps scattered boxes from taking quadratic time."""


def arrange(boxes: list[Box], order: Order) -> list[Group]:
    body_size = _body_size(boxes)

    def groups(region: list[Box], depth: int) -> Iterator[Group]:
        for part in _cut(region, order, body_size) if depth < _MAX_DEPTH else flow(region, body_size):
            if isinstance(part, Group):
                yield part
            elif part:
                yield from groups(part, depth + 1)

    return link_columns(list(groups(boxes, 0)))


def _body_size(boxes: Sequence[Box]) -> float:
    """The size in which most letters are set."""
    ordered = sorted((box.size, box.width / box.size) for box in boxes)
    left = sum(letters for _, letters in ordered) / 2
    return next(size for size, letters in ordered if (left := left - letters) <= 0)


def _cut(boxes: list[Box], order: Order, body_size: float) -> Iterator[Part]:
    strips, size = shapes.strips(boxes), type_size(boxes)
    if len(strips) == len(boxes) or not (gutters := Gutters(strips, size)).found:
        yield from flow(boxes, body_size)
        return
    if order != "rows" and (obstacle := gutters.obstacle()):
        if len(obstacle) == 1 and shapes.same_size(obstacle[0].size, size):
            # The detector ran two columns' lines together. That costs one line, not the order of the page.
            obstacle[0].right = gutters.found[0].x - size
            obstacle[0].width = obstacle[0].right - obstacle[0].left
            yield boxes
        else:
            yield [box for box in boxes if box not in obstacle]
            yield obstacle
        return
    done = 0
    for gutter in gutters.longest():
        yield boxes_of(strips[done : gutter.start])
        yield from _cut_columns(strips[gutter.start : gutter.stop], size, order, body_size)
        done = gutter.stop
    yield boxes_of(strips[done:])


def _cut_columns(strips: list[Cluster], size: float, order: Order, body_size: float) -> Iterator[Part]:
    """Cut strips that at least one gutter runs through."""
    bounds = shapes.columns(boxes_of(strips), MIN_GUTTER * size)
    if len(bounds) == 1:
        yield from flow(bounds[0].boxes, body_size)
        return
    if order == "columns":
        yield from (column.boxes for column in bounds)
        return
    columns = [Column(column) for column in bounds]
    cards = are_cards(columns)
    sets = [bounds[:1]]
    for left, right in pairwise(columns):
        if not cards and read_across(left, right, len(sets[-1]) > 1):
            sets[-1].append(right.bounds)
        else:
            sets.append([right.bounds])

    if len(sets) > 1 and order == "rows":
        yield Group("grid", Table(bounds, size).rows(wrapping=False))
    elif starts := _table_starts(strips, size) if len(sets) == 1 else tier_starts(strips, columns, size, cards):
        yield from (boxes_of(strips[start:stop]) for start, stop in pairwise([0, *starts, len(strips)]))
    elif len(sets) > 1:
        yield from map(boxes_of, sets)
    else:
        yield from _table_groups(Table(bounds, size).rows(wrapping=True), body_size)


def _table_starts(strips: Sequence[Cluster], size: float) -> list[int]:
    """Where one table ends and another begins."""
    spaces = gaps(strips)
    limit = max(2.5 * size, 2 * quantile(spaces, 0.6))
    return [n for n, space in enumerate(spaces, 1) if space > limit]


def _table_groups(rows: list[list[Cell]], body_size: float) -> Iterator[Group]:
    """Rows as a table, less the titles and paragraphs that only happen to stand clear of its gutters."""
    filled = [n for n, row in enumerate(rows) if len(row) > 1]

    def is_outside(n: int) -> bool:
        first = rows[n][0].lines[0]
        prose = len(rows[n]) == 1 and len(rows[n][0].lines) > 1 and first.width > 2 * PROSE_WIDTH * first.size
        return prose or not filled or not filled[0] <= n <= filled[-1]

    for outside, numbers in groupby(range(len(rows)), is_outside):
        run = [rows[n] for n in numbers]
        if outside:
            yield from flow([box for row in run for box in boxes_of(row[0].lines)], body_size)
        else:
            yield Group("grid", run)
