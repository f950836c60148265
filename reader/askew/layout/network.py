"""A small graph network that judges, from geometry alone, how neighbouring boxes belong together."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

WEIGHTS = Path(__file__).with_name("order.npz")
ROLES = ("paragraph", "heading", "list")
REACHES = (1, 1, 2, 1, 4, 1, 8, 1)
"""How many neighbours away each round looks, in each direction."""
_BATCH = 16
"""Products this small stay on one thread. BLAS workers would go on spinning while the recognizer needs the cores."""

Array = Any
"""NumPy's here, and PyTorch's in training, which overrides `take` and `multiply`."""


class Network:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def embed(self, features: Array, neighbours: Array) -> Array:
        """Each box's state, once it has heard from the boxes around it."""
        state = self._layer("input", features)
        for n, reach in enumerate(REACHES):
            sources = neighbours
            for _ in range(reach.bit_length() - 1):
                sources = sources[sources, np.arange(sources.shape[1])]
            awake = state.clip(min=0)
            heard = self.take(self._layer(f"say{n}", awake), sources.reshape(-1)).reshape(len(state), -1)
            mixed = self._layer(f"hear{n}", heard) + self._layer(f"keep{n}", awake)
            state = state + self._layer(f"update{n}", mixed.clip(min=0))
        return state

    def roles(self, state: Array) -> Array:
        """Logits over ROLES."""
        return self._layer("role", state.clip(min=0))

    def precedence(self, state: Array, a: Array, b: Array, relations: Array) -> Array:
        """The log odds that each box `a` is read before its `b`, which stands further right."""
        return self._pairs("order", state, a, b, relations)[:, 0]

    def breaks(self, state: Array, a: Array, b: Array, relations: Array) -> Array:
        """Logits over the kinds of Break between each `a` and the `b` read next."""
        return self._pairs("break", state, a, b, relations)

    def _pairs(self, name: str, state: Array, a: Array, b: Array, relations: Array) -> Array:
        first, second = self._layer(f"{name}_a", state), self._layer(f"{name}_b", state)
        mixed = self.take(first, a) + self.take(second, b) + self._layer(f"{name}_relation", relations)
        return self._layer(name, mixed.clip(min=0))

    def _layer(self, name: str, inputs: Array) -> Array:
        weights = self.weights[name]
        return self.multiply(inputs, weights[:-1]) + weights[-1]

    @staticmethod
    def take(rows: Array, indices: Array) -> Array:
        return rows.take(indices, 0)

    @staticmethod
    def multiply(rows: Array, matrix: Array) -> Array:
        padded = np.zeros((-(-len(rows) // _BATCH), _BATCH, len(matrix)), np.float32)
        padded.reshape(-1, len(matrix))[: len(rows)] = rows
        return (padded @ matrix).reshape(-1, matrix.shape[1])[: len(rows)]


@cache
def shipped() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network({name: stored[name].astype(np.float32) for name in stored})
