"""Level boxes as a graph: each one's neighbours, and the measurements that the network sees."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from askew.geometry import Floats, Ints

from .frames import median

LEFT, RIGHT, UP, DOWN, UP_RIGHT, DOWN_LEFT, PREVIOUS_ROW, NEXT_ROW = range(8)
_WINDOW = 128
"""Neighbours are sought among this many boxes nearest in height, which keeps the time linear."""
OVERLAP = 0.3
"""How far two boxes that stand side by side may overlap."""


class Graph:
    """Boxes from the top down. Lengths are in the page's usual line height, from its top left."""

    def __init__(self, boxes: Floats) -> None:
        """`boxes` has rows of (x, y, width, height). `self.rows` tells which row each node came from."""
        x, y, width, size = (boxes / _body_size(boxes)).T
        edge = (x - width / 2).min()
        # Rounding makes a turned or scaled page the very same graph.
        table = np.round([x - width / 2 - edge, x + width / 2 - edge, y - y.min(), size], 3).astype(np.float32)
        table[3] = np.maximum(table[3], 1e-3)
        self.rows = np.lexsort(table[[3, 1, 0, 2]])
        self._table = table[:, self.rows]
        self.left, self.right, self.y, self.size = self._table
        self.width = max(float(self.right.max()), 1.0)
        self.neighbours = self._neighbours()
        """(N, 8). A box with no neighbour on some side is its own."""

    def __len__(self) -> int:
        return len(self.rows)

    def features(self) -> Floats:
        nodes = np.arange(len(self))[:, None]
        present = self.neighbours != nodes
        around = self.relations(nodes, self.neighbours) * present[..., None]
        over, under = np.abs(self.y[self.neighbours[:, [UP, DOWN]]] - self.y[:, None]).T
        own = [
            np.log1p((self.right - self.left) / self.size) - 2,
            3 * np.log(self.size),
            np.minimum(self.right - self.left, 40) / 20,
            self.left / self.width,
            self.right / self.width,
            np.tanh(2 * (over - under)),
        ]
        return np.concatenate([np.transpose(own), present, around.reshape(len(self), -1)], 1, dtype=np.float32)

    def relations(self, a: Ints, b: Ints) -> Floats:
        """(..., 12) measurements of how the boxes `b` lie from the boxes `a`."""
        first, second = self._table[:, a], self._table[:, b]
        left, right, down, _ = second - first
        offsets = np.stack([left, right, (left + right) / 2, down, second[0] - first[1], first[0] - second[1]])
        aligned = 1 / (1 + 12 * offsets[:4] ** 2)
        others = [np.clip(down, -4, 4) / 1.5, 3 * np.log(second[3] / first[3])]
        return np.moveaxis(np.concatenate([np.arcsinh(offsets) / 2, aligned, others]), 0, -1)

    def rivals(self) -> tuple[Ints, Ints]:
        """Pairs of a box and one further right. Whether rows or columns are read decides which comes first."""
        nodes, to = np.arange(len(self)), self.neighbours.T
        lefts = [to[LEFT], to[DOWN_LEFT], to[NEXT_ROW], to[DOWN][to[DOWN_LEFT]], to[LEFT][to[DOWN_LEFT]]]
        rights = [to[RIGHT], to[UP_RIGHT], to[PREVIOUS_ROW], to[UP][to[UP_RIGHT]], to[RIGHT][to[UP_RIGHT]]]
        # A cut across columns is wrong for far more than the nearest pairs, so distant ones have their say too.
        for _ in range(2):
            to = np.take_along_axis(to, to, 1)
            lefts.append(to[DOWN][lefts[1]])
            rights.append(to[UP][rights[1]])
        a, b = np.concatenate(lefts + [nodes] * len(rights)), np.concatenate([nodes] * len(lefts) + rights)
        apart = (self.left[b] - self.right[a] > -OVERLAP) & (self.left[b] > self.left[a])
        # A box that is both further right and lower comes second either way.
        pairs = np.sort((a * len(self) + b)[apart & (self.y[a] > self.y[b] - 0.5)])
        return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(self))

    def _neighbours(self) -> Ints:
        nodes, span = np.arange(len(self)), min(len(self), _WINDOW)
        starts = np.clip(nodes - span // 2, 0, len(self) - span)
        left, right, y, size = (sliding_window_view(values, span)[starts] for values in self._table)
        own_left, own_right, own_y, own_size = self._table[..., None]
        to_left, to_right, rise = own_left - right, left - own_right, own_y - y
        distance, half = np.abs(rise), (size + own_size) / 4
        level, over, under = distance < 1.8 * half, rise > half, rise < -half
        is_left, is_right = (to_left > -OVERLAP) & (left < own_left), (to_right > -OVERLAP) & (left > own_left)
        stacked = (to_left < 0) & (to_right < 0)
        upright = distance + np.minimum(0.02 * np.abs(left - own_left), 0.5)
        searches = [
            (level & is_left, to_left + 3 * distance),
            (level & is_right, to_right + 3 * distance),
            (over & stacked, upright),
            (under & stacked, upright),
            (over & is_right, to_right + 8 * distance),
            (under & is_left, to_left + 8 * distance),
            (over, distance - right * (0.7 / self.width)),
            (under, distance + left * (0.7 / self.width)),
        ]
        found = []
        for allowed, cost in searches:
            best = np.where(allowed, cost, np.inf).argmin(1)
            found.append(np.where(allowed[nodes, best], starts + best, nodes))
        return np.stack(found, 1)


def _body_size(boxes: Floats) -> float:
    """The height in which most letters are set: the mean of those near the median, which is steadier than it."""
    sizes, letters = boxes[:, 3], boxes[:, 2] / boxes[:, 3]
    weights = letters / (1 + (np.log(sizes / median(sizes, letters)) / 0.2) ** 4)
    return float(weights @ sizes / weights.sum())
