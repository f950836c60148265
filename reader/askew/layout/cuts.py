"""Order boxes by cutting the page across and down, wherever that goes least against the network's opinions."""

from bisect import bisect
from collections.abc import Iterator
from itertools import chain

import numpy as np

from askew.geometry import Floats, Ints

from .frames import median
from .graph import OVERLAP, UP, Graph

_FREE = 0.01
"""Cuts that cost less than this are all made at once. A cut costs the log odds of the opinions that it overrules."""
_THROUGH_BOX = 20.0
"""The cost of cutting down through a box: a pull quote, or two columns' lines that the detector ran together."""
_THROUGH_ROW = 6.0
_MAX_DEPTH = 16
"""Real pages nest far less. The limit keeps scattered boxes from taking quadratic time."""
_PATIENCE = 12
"""Only this many regions, the outermost first, may be cut a second way."""


class Cutter:
    def __init__(self, graph: Graph, a: Ints, b: Ints, odds: Floats, wraps: Floats) -> None:
        """`odds` are the log odds that each box `a` is read before its `b`, which stands further right.

        `wraps` are the log odds that each box goes on with the passage of the one over it.
        """
        self.bonds = np.maximum(0, wraps)
        self.graph, self.a, self.b = graph, a, b
        self.against_a_first, self.against_b_first = np.maximum(0, -odds), np.maximum(0, odds)
        a_is_lower = graph.y[a] > graph.y[b]
        self.against_upper_first = np.where(a_is_lower, self.against_b_first, self.against_a_first)
        self.wants_columns = (odds > 0) & (graph.y[a] - graph.y[b] > 0.25 * (graph.size[a] + graph.size[b]))
        self._places = np.zeros(len(graph), int)
        self._retries = _PATIENCE

    def order(self) -> list[int]:
        return self._order(np.arange(len(self.graph)), np.arange(len(self.a)), 0)[1]

    def _order(self, nodes: Ints, pairs: Ints, depth: int) -> tuple[float, list[int]]:
        """The cheapest order found, and its cost, for a region's boxes (from the top) and the pairs within it."""
        if depth == _MAX_DEPTH or not self.wants_columns[pairs].any():
            return self._by_rows(nodes, pairs)
        best: tuple[float, list[int]] = np.inf, []
        # One cheap cut can force many more, so the dearer direction gets its turn if it could still win.
        cuts = sorted((self._across(nodes, pairs), self._down(nodes, pairs)), key=lambda cut: cut[0])
        self._retries -= 1 + len(nodes) // 200
        for cost, parts in cuts if self._retries >= 0 else cuts[:1]:
            if cost >= best[0]:
                break
            found = [self._order(*region, depth + 1) for region in self._regions(nodes, pairs, parts)]
            if (total := cost + sum(cost for cost, _ in found)) < best[0]:
                best = total, [node for _, order in found for node in order]
        return best if best[1] else self._by_rows(nodes, pairs)

    def _by_rows(self, nodes: Ints, pairs: Ints) -> tuple[float, list[int]]:
        return float(self.against_upper_first[pairs].sum()), list(chain(*rows(self.graph, nodes)))

    def _regions(self, nodes: Ints, pairs: Ints, parts: Ints) -> Iterator[tuple[Ints, Ints]]:
        self._places[nodes] = parts
        first, count = self._places[self.a[pairs]], int(parts.max()) + 1
        inside = first == self._places[self.b[pairs]]
        return zip(_split(nodes, parts, count), _split(pairs[inside], first[inside], count), strict=True)

    def _across(self, nodes: Ints, pairs: Ints) -> tuple[float, Ints]:
        """The cost of the best level cut, and the part that each box falls into."""
        y, core = self.graph.y[nodes], 0.35 * self.graph.size[nodes]
        self._places[nodes] = np.arange(len(nodes))
        a, b = self._places[self.a[pairs]], self._places[self.b[pairs]]
        costs = _spread(np.minimum(a, b), np.maximum(a, b), self.against_upper_first[pairs], len(nodes))
        over = self.graph.neighbours[nodes, UP]
        starts = np.searchsorted(nodes, over)
        costs += _spread(starts, np.arange(len(nodes)), self.bonds[nodes] * (nodes[starts] == over), len(nodes))
        floors, ceilings = np.maximum.accumulate(y + core), np.minimum.accumulate((y - core)[::-1])[::-1]
        costs += _THROUGH_ROW * (floors[:-1] > ceilings[1:])
        costs[np.diff(y) < 0.5 * np.minimum(core[1:], core[:-1])] = np.inf
        return _choose(costs)

    def _down(self, nodes: Ints, pairs: Ints) -> tuple[float, Ints]:
        """The same for upright cuts. A box that is cut through stays on the left, unless its type is large."""
        order = np.argsort(self.graph.left[nodes], kind="stable")
        left, right, size = (values[nodes[order]] for values in (self.graph.left, self.graph.right, self.graph.size))
        own = self._places[nodes[order]] = np.arange(len(nodes))
        ends = np.maximum(np.searchsorted(left, right - OVERLAP) - 1, own)
        a, b = self._places[self.a[pairs]], self._places[self.b[pairs]]
        costs = _spread(np.minimum(ends[a], b), b, self.against_a_first[pairs], len(nodes))
        crossed = _spread(own, ends, np.ones(len(nodes)), len(nodes))
        costs[2 * crossed > np.minimum(own[1:] - crossed, len(nodes) - own[1:])] = np.inf
        cost, parts = _choose(costs + _THROUGH_BOX * crossed)
        cut = int(np.argmax(parts))
        if cost >= _THROUGH_BOX and (through := (parts == 0) & (ends >= cut)).any():
            parts[through] = 2 * (size[through].mean() > 1.2 * median(size))
        return cost, parts[np.argsort(order)]


def _spread(starts: Ints, stops: Ints, costs: Floats, count: int) -> Floats:
    """For a cut after each of `count` boxes but the last, the sum of the costs whose range it lies in."""
    return np.cumsum(np.bincount(starts, costs, count) - np.bincount(stops, costs, count), dtype=float)[:-1]


def _choose(costs: Floats) -> tuple[float, Ints]:
    best = costs.argmin()
    chosen = costs < _FREE
    chosen[best] = True
    return round(float(costs[best]), 3), np.concatenate([[0], np.cumsum(chosen)])


def _split(values: Ints, parts: Ints, count: int) -> list[Ints]:
    values, ends = values[np.argsort(parts, kind="stable")], np.bincount(parts, minlength=count).cumsum().tolist()
    return [values[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def rows(graph: Graph, nodes: Ints) -> list[list[int]]:
    """The boxes that stand side by side, from the top. Each row's boxes stand from the left."""
    found: list[list[tuple[float, float, float, float, int]]] = []
    columns = (values[nodes].tolist() for values in (graph.left, graph.right, graph.y, graph.size))
    for box in zip(*columns, nodes.tolist(), strict=True):
        left, right, y, size, _ = box
        row = found[-1] if found else []
        # Only the neighbours are asked, so that a row may bend.
        at = bisect(row, box)
        beside = row[max(at - 1, 0) : at + 1]
        level = any(y - other[2] < 0.55 * max(size, other[3]) for other in beside)
        stacked = any(
            min(right, other[1]) - max(left, other[0]) > size and y - other[2] > 0.3 * size for other in beside
        )
        if level and not stacked:
            row.insert(at, box)
        else:
            found.append([box])
    return [[box[4] for box in row] for row in found]
