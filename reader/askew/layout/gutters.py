"""Find the upright channels of white space that part columns."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from .shapes import MAX_LEADING, PROSE_WIDTH, Box, Cluster, boxes_of, gaps, type_size

MIN_GUTTER = 0.35
_PAGE_EDGE = 2.2
"""What the edge of the page counts for, as a gap, when a line has to choose between it and the columns."""


@dataclass(slots=True)
class Gutter:
    x: float
    start: int
    stop: int
    """The range of strips that it runs through."""
    flanked: list[int]
    """The strips with text on both sides of it."""


class Gutters:
    """The gutters among a region's strips."""

    def __init__(self, strips: list[Cluster], size: float) -> None:
        self.strips, self.size, self.gaps = strips, size, gaps(strips)
        self.openings = [_openings(strip, MIN_GUTTER * size) for strip in strips]
        self._seen: set[tuple[int, int]] = set()
        self.found = [
            gutter
            for n, openings in enumerate(self.openings)
            for k in range(1, len(openings) - 1)
            if (n, k) not in self._seen
            for gutter in self._trace(n, k)
        ]
        self.found.sort(key=lambda gutter: (gutter.start - gutter.stop, -len(gutter.flanked)))

    def longest(self) -> list[Gutter]:
        """From the top, the longest gutters that share no strip."""
        taken = bytearray(len(self.strips))
        chosen = []
        for gutter in self.found:
            if not any(taken[gutter.start : gutter.stop]):
                taken[gutter.start : gutter.stop] = b"\1" * (gutter.stop - gutter.start)
                chosen.append(gutter)
        return sorted(chosen, key=lambda gutter: gutter.start)

    def obstacle(self) -> list[Box]:
        """Boxes that lie across the main gutter while the columns run on past them, as a pull quote does."""
        main = self.found[0]
        for other in self.found[1:8]:
            upper, lower = sorted((main, other), key=lambda gutter: gutter.start)
            first, last = upper.flanked[-1], lower.flanked[0]
            if abs(main.x - other.x) > 1.5 * self.size or first >= last or not all(map(self._in_prose, (main, other))):
                continue
            across = [box for box in boxes_of(self.strips[first + 1 : last]) if box.left < main.x < box.right]
            if across and self._runs_past(across, first, last, main.x):
                return across
        return []

    def _runs_past(self, across: list[Box], first: int, last: int, x: float) -> bool:
        if len(across) == 1 and last - first == 2 and max(self.gaps[first:last]) < MAX_LEADING * self.size:
            return True
        beside = [box for box in boxes_of(self.strips[first + 1 : last]) if not box.left < x < box.right]
        bounds = Cluster(across)
        return all(
            sum(box.size for box in beside if (box.left < x) == left and bounds.top < box.y < bounds.bottom)
            > 0.4 * (bounds.bottom - bounds.top)
            for left in (True, False)
        )

    def _in_prose(self, gutter: Gutter) -> bool:
        boxes = boxes_of(self.strips[gutter.start : gutter.stop])
        sides = [box.left < gutter.x for box in boxes if box.width > PROSE_WIDTH * self.size]
        return min(sides.count(True), sides.count(False)) >= max(2, len(boxes) / 5)

    def _trace(self, seed: int, opening: int) -> Iterator[Gutter]:
        """Follow an opening down and up for as long as some of it stays clear."""
        left, right = self.openings[seed][opening]
        flanked, ends = [seed], []
        for step in (1, -1):
            n = seed + step
            while 0 <= n < len(self.strips):
                openings = self.openings[n]
                best, width = -1, MIN_GUTTER * self.size
                for k in range(max(bisect(openings, (left, inf)) - 1, 0), len(openings)):
                    if openings[k][0] > right:
                        break
                    if (clear := min(right, openings[k][1]) - max(left, openings[k][0])) > width:
                        best, width = k, clear
                if best < 0:
                    break
                left, right = max(left, openings[best][0]), min(right, openings[best][1])
                if 0 < best < len(openings) - 1:
                    self._seen.add((n, best))
                    flanked.append(n)
                n += step
            ends.append(n)
        flanked.sort()
        x, start, stop = (left + right) / 2, ends[1] + 1, ends[0]

        runs = [[flanked[0]]]
        for above, below in pairwise(flanked):
            if below - above > 4:
                runs.append([])
            runs[-1].append(below)
        if max(map(self._depth, runs)) >= 3:
            yield self._trimmed(Gutter(x, start, stop, flanked))
            return
        # A stray word beside a column, such as a page number, parts only the lines that it stands by.
        for run in runs:
            if not self._is_word_space(run, x, start, stop):
                first, last = run[0], run[-1]
                while first > start and self._is_tight(first - 1):
                    first -= 1
                while last + 1 < stop and self._is_tight(last):
                    last += 1
                if last > first or self._depth(run) > 1:
                    yield self._trimmed(Gutter(x, first, last + 1, run))

    def _depth(self, run: list[int]) -> float:
        """About how many lines these strips hold."""
        strips = [self.strips[n] for n in run]
        return sum(max(1, round((strip.bottom - strip.top) / (1.25 * strip.size) + 0.2)) for strip in strips)

    def _is_tight(self, n: int) -> bool:
        return self.gaps[n] < MAX_LEADING * self.size

    def _is_word_space(self, run: list[int], x: float, start: int, stop: int) -> bool:
        """A justified line, or one with an icon in it, arrives in pieces; the lines around it close the gap."""
        closed_above = start == run[0] > 0 and self._is_tight(start - 1)
        closed_below = stop == run[-1] + 1 < len(self.strips) and self._is_tight(stop - 1)
        widths = [right - left for n in run for left, right in self.openings[n] if left <= x <= right]
        return (closed_above or closed_below) and max(widths) < 4 * self.size

    def _trimmed(self, gutter: Gutter) -> Gutter:
        """Give up the strips at either end that lie closer to what is beyond, such as the next heading."""
        start, stop, flanked = gutter.start, gutter.stop, gutter.flanked
        above = self.gaps[start - 1] if start else _PAGE_EDGE * self.size
        for n in range(start + 1, min(start + 4, flanked[-1] + 1)):
            if self._parts_more(self.gaps[n - 1], above, n > flanked[0]):
                gutter.start, above = n, self.gaps[n - 1]
        below = self.gaps[stop - 1] if stop < len(self.strips) else _PAGE_EDGE * self.size
        for n in range(stop - 1, max(stop - 4, gutter.start, flanked[0]), -1):
            if self._parts_more(self.gaps[n - 1], below, n <= flanked[-1]):
                gutter.stop, below = n, self.gaps[n - 1]
        gutter.flanked = [n for n in flanked if gutter.start <= n < gutter.stop] or flanked
        return gutter

    def _parts_more(self, gap: float, outer: float, flanked: bool) -> bool:
        if flanked:
            return outer < _PAGE_EDGE * self.size and gap > max(1.5 * outer, 1.5 * self.size)
        return gap > outer + 0.25 * self.size


def _openings(strip: Cluster, min_width: float) -> list[tuple[float, float]]:
    """The clear stretches of a strip, with its two margins."""
    found, reach = [], -inf
    if len(strip.boxes) > 1:
        # The words of a large heading stand further apart than small columns do.
        min_width = max(min_width, MIN_GUTTER * type_size(strip.boxes))
    for box in strip.boxes:
        if box.left - reach > min_width:
            found.append((reach, box.left))
        if box.right > reach:
            reach = box.right
    return [*found, (reach, inf)]
