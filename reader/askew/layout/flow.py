"""Cut a single column of text into headings, paragraphs and lists."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from . import shapes
from .groups import Cell, Group
from .shapes import PROSE_WIDTH, Box, Cluster, is_full, same_size, type_size

_TITLE = 1.25
"""How much larger than the page's usual type a heading is."""


def flow(boxes: Sequence[Box], body_size: float) -> Iterator[Group]:
    parts = [part for stack in shapes.stacks(shapes.lines(boxes)) for part in _cut(stack)]
    n = 0
    while n < len(parts):
        part, count = parts[n], _count_items(parts, n)
        if len(part) == 1 and _has_cells(part[0]):
            yield Group("grid", [[Cell([Cluster([box])], k) for k, box in enumerate(part[0].boxes)]])
        elif count >= 3:
            yield Group("items", [[Cell(item)] for item in parts[n : n + count]])
            n += count - 1
        elif len(part) <= 4 and sum(line.size for line in part) > _TITLE * body_size * len(part):
            yield Group("title", [[Cell(part)]])
        else:
            yield Group("lead" if _leads(parts, n) else "text", [[Cell(part)]])
        n += 1


def link_columns(groups: Sequence[Group]) -> list[Group]:
    """Make one group of a paragraph that runs from the foot of a column to the head of the next."""
    linked = list(groups[:1])
    for before, after in pairwise(groups):
        # A group takes in one column break at most, so that speech never waits for a whole page.
        if linked[-1] is before and before.role == after.role == "text" and _runs_on(before.lines, after.lines):
            linked[-1] = Group("text", [[Cell(before.lines), Cell(after.lines, 1)]])
        else:
            linked.append(after)
    return linked


def _runs_on(foot: Sequence[Cluster], head: Sequence[Cluster]) -> bool:
    last, first = foot[-1], head[0]
    if first.y > last.y or first.left < last.right or len(foot) + len(head) < 4:
        return False
    measure = max(line.width for line in head)
    return (
        measure > PROSE_WIDTH * first.size
        and same_size(type_size(foot), type_size(head), 1.2)
        and same_size(max(line.width for line in foot), measure, 1.25)
        and is_full(last, measure)
    )


def _cut(stack: list[Cluster]) -> Iterator[list[Cluster]]:
    """Cut at indented first lines, and around rows of cells."""
    if len(stack) == 1:
        yield stack
        return
    measure = max(line.width for line in stack)
    for apart, run in groupby(stack, lambda line: _has_cells(line) and not _is_justified(line, stack, measure)):
        lines = list(run)
        start = 0
        for n in range(1, len(lines)):
            if apart or _is_indented(lines, n, measure):
                yield lines[start:n]
                start = n
        yield lines[start:]


def _is_indented(lines: Sequence[Cluster], n: int, measure: float) -> bool:
    above, line = lines[n - 1], lines[n]
    return (
        0.7 * line.size < line.left - above.left < 4 * line.size
        and n + 1 < len(lines)
        and abs(lines[n + 1].left - above.left) < 0.6 * line.size
        and line.right > max(above.right - 0.5 * line.size, above.left + 0.85 * measure)
    )


def _has_cells(line: Cluster) -> bool:
    """Whether a line's pieces are buttons or cells. Long pieces close together are one sentence."""
    if len(line.boxes) == 1:
        return False
    spaces = [(b.left - a.right) / max(a.size, b.size) for a, b in pairwise(line.boxes)]
    return max(spaces) > (2.5 if max(box.width for box in line.boxes) > 1.5 * PROSE_WIDTH * line.size else 0.8)


def _is_justified(line: Cluster, stack: Sequence[Cluster], measure: float) -> bool:
    """Whether a line in pieces fits into the paragraph around it."""
    widest = max(b.left - a.right for a, b in pairwise(line.boxes))
    whole = any(len(other.boxes) == 1 and is_full(other, measure) for other in stack)
    return whole and widest < 6 * line.size


def _count_items(parts: Sequence[list[Cluster]], start: int) -> int:
    """How many lone lines follow each other from `start`, flush left and evenly spaced."""
    first = parts[start][0]
    count, pitch = 0, 0.0
    for n in range(start, len(parts)):
        line = parts[n][0]
        step = line.y - parts[n - 1][0].y if count else 0.0
        if (
            len(parts[n]) > 1
            or _has_cells(line)
            or abs(line.left - first.left) > 2 * first.size
            or not same_size(line.size, first.size)
            or step > 3.5 * first.size
            or (count > 1 and abs(step - pitch) > 0.35 * first.size)
        ):
            break
        count, pitch = count + 1, step
    return count


def _leads(parts: Sequence[list[Cluster]], n: int) -> bool:
    """Whether a lone line is shorter than the paragraph under it, and closer to that than to what is above."""
    if len(parts[n]) > 1 or n + 1 == len(parts) or len(parts[n + 1]) == 1:
        return False
    line, below = parts[n][0], parts[n + 1][0]
    above = line.top - parts[n - 1][-1].bottom if n else 2.5 * line.size
    return line.width < 0.8 * below.width and below.top - line.bottom < min(above - 0.2 * line.size, 2 * line.size)
