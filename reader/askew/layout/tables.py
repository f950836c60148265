"""Build the rows and cells of columns that are read across."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from . import shapes
from .groups import Cell
from .gutters import MIN_GUTTER
from .shapes import LONG_WORD, MAX_LEADING, PROSE_WIDTH, Box, Cluster, boxes_of, gaps, is_full, quantile


class Table:
    def __init__(self, columns: Sequence[Cluster], size: float) -> None:
        self.columns, self.size = columns, size
        self.edges = [column.left for column in columns[1:]]

    def rows(self, wrapping: bool) -> list[list[Cell]]:
        """From the top. Without `wrapping`, each line is a row."""
        lines = shapes.lines(boxes_of(self.columns))
        if not wrapping:
            return [self._cells([line]) for line in lines]
        runs = self._tight_runs(lines)
        if len(runs) > 2 and all(len(run) == 2 for run in runs):
            # Labels over their fields, or cells of two lines each.
            return [self._cells(run) for run in runs]
        rows = []
        for run in runs:
            cells = self._cells(run)
            if len(run) == 1 or self._is_one_row(cells, len(run), len(runs) > 1):
                rows.append(cells)
            else:
                rows += map(self._cells, self._dense_rows(run))
        return rows

    def _tight_runs(self, lines: list[Cluster]) -> list[list[Cluster]]:
        """Cut at the padding between rows. A table without any is one run."""
        leadings = []
        for column in self.columns:
            own = shapes.lines(column.boxes)
            leadings += [below.y - above.y - self.size for above, below in pairwise(own)]
        leading = max(0.0, quantile(leadings, min(0.1, 2 / (len(leadings) + 1))))
        limit = leading + 0.3 * self.size if leading < 0.8 * MAX_LEADING * self.size else 0.0
        runs = [lines[:1]]
        for above, below in pairwise(lines):
            if below.y - above.y - self.size < limit:
                runs[-1].append(below)
            else:
                runs.append([below])
        return runs

    def _is_one_row(self, cells: list[Cell], depth: int, padded: bool) -> bool:
        deep = [cell for cell in cells if len(cell.lines) > 1]
        if any(max(gaps(cell.lines)) > MAX_LEADING * self.size for cell in deep):
            return False
        if len(deep) <= 1 and padded and depth <= 4:
            return True
        narrowest = PROSE_WIDTH if len(deep) == len(cells) else LONG_WORD / 2
        return (padded or len(deep) < len(cells)) and all(self._is_wrapped(cell, narrowest) for cell in deep)

    def _is_wrapped(self, cell: Cell, narrowest: float) -> bool:
        measure = max(line.width for line in cell.lines)
        return measure > narrowest * self.size and all(is_full(line, measure) for line in cell.lines[:-1])

    def _dense_rows(self, run: list[Cluster]) -> Iterator[list[Cluster]]:
        """With no padding to go by, a line goes on with the row over it if it only continues wrapped cells."""
        row = run[:1]
        for above, below in pairwise(run):
            before = {self._column(box): box for box in row[0].boxes + above.boxes}
            now = {self._column(box) for box in below.boxes}
            staggered = below.y - above.y < 0.85 * self.size and not now & {self._column(box) for box in above.boxes}
            wrapped = now < before.keys() and 0 not in now and all(self._fills(before[n], n) for n in now)
            if staggered or wrapped:
                row.append(below)
            else:
                yield row
                row = [below]
        yield row

    def _fills(self, box: Box, column: int) -> bool:
        measure = self.columns[column].width
        return measure > PROSE_WIDTH * self.size and is_full(Cluster([box]), measure)

    def _column(self, box: Box | Cluster) -> int:
        return bisect(self.edges, box.left)

    def _cells(self, row: Sequence[Cluster]) -> list[Cell]:
        if len(row) == 1:
            return [Cell([Cluster([box])], self._column(box)) for box in row[0].boxes]
        parts = shapes.columns(boxes_of(row), MIN_GUTTER * self.size)
        return [Cell(shapes.lines(part.boxes), self._column(part)) for part in parts]
