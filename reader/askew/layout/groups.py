"""What geometry alone says about a block, before its lines are recognised."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, Ints
from askew.results import Order

from .cuts import Cutter, rows
from .graph import UP, Graph
from .network import ROLES, Network

_MAY_WRAP = -2.0
"""Lines stay in one group while the odds that one wraps into the other are better than this: their words decide."""
_FORCED = 3.0
"""The log odds that stand in for the network's when columns are asked for."""


class Break(IntEnum):
    """What parts a box from the one read before it."""

    NONE = 0
    CELL = 1
    ROW = 2
    BLOCK = 3


class Place(NamedTuple):
    """A box in its level frame, in line heights, and how it follows the one before it."""

    left: float
    right: float
    y: float
    size: float
    pause: Break
    """The break before it, unless it goes on with the same passage."""
    goes_on: float
    """The log odds that it does."""


@dataclass(frozen=True, slots=True)
class Group:
    """The lines of one block to be. `indices` numbers their boxes in reading order."""

    indices: tuple[int, ...]
    places: tuple[Place, ...]
    role: str


def arrange(network: Network, boxes: Floats, indices: Ints, order: Order) -> Iterator[Group]:
    """The groups of one frame's level boxes, which go by the numbers `indices`."""
    graph = Graph(boxes)
    state = network.embed(graph.features(), graph.neighbours)
    if order == "rows":
        lines = rows(graph, np.arange(len(graph)))
        nodes = np.concatenate(lines)
    else:
        a, b = graph.rivals()
        odds = network.precedence(state, a, b, graph.relations(a, b)) if order == "auto" else np.full(len(a), _FORCED)
        wraps = _breaks(network, state, graph, graph.neighbours[:, UP], np.arange(len(graph)))[1]
        nodes = np.array(Cutter(graph, a, b, odds, wraps).order())

    a, b = nodes[:-1], nodes[1:]
    pauses, goes_on = _breaks(network, state, graph, a, b)
    pauses, goes_on = np.append(Break.BLOCK, pauses), np.append(-np.inf, goes_on)
    if order == "rows":
        _keep_rows(lines, pauses, goes_on)
    elif order == "columns":
        pauses[1:][(pauses[1:] == Break.CELL) & (np.abs(graph.y[a] - graph.y[b]) > 0.5)] = Break.ROW

    roles = network.roles(state)[nodes]
    is_heading = roles.argmax(1) == ROLES.index("heading")
    doubt = np.where(np.diff(is_heading, prepend=False), 0, _MAY_WRAP)
    starts = np.flatnonzero((pauses == Break.BLOCK) & (goes_on < doubt)).tolist()
    shapes = (values[nodes].tolist() for values in (graph.left, graph.right, graph.y, graph.size))
    places = tuple(map(Place, *shapes, map(Break, pauses.tolist()), goes_on.tolist()))
    numbers = tuple(indices[graph.rows[nodes]].tolist())
    group_roles = np.add.reduceat(roles, starts).argmax(1).tolist()
    for (start, stop), role in zip(pairwise([*starts, len(nodes)]), group_roles, strict=True):
        yield Group(numbers[start:stop], places[start:stop], ROLES[role])


def _breaks(network: Network, state: Floats, graph: Graph, a: Ints, b: Ints) -> tuple[Ints, Floats]:
    """The likeliest break between each pair, and the log odds that there is none."""
    logits = network.breaks(state, a, b, graph.relations(a, b))
    return 1 + logits[:, 1:].argmax(1), logits[:, 0] - np.logaddexp.reduce(logits[:, 1:], 1)


def _keep_rows(lines: list[list[int]], pauses: Ints, goes_on: Floats) -> None:
    """Make cells of whatever stands side by side, and one table of such rows."""
    at = 0
    for above, line in pairwise([[], *lines]):
        if min(len(above), len(line)) > 1 or pauses[at] == Break.CELL:
            pauses[at], goes_on[at] = Break.ROW, -np.inf
        pauses[at + 1 : at + len(line)] = Break.CELL
        at += len(line)
