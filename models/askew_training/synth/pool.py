"""Reuse of synthetic scenes, which cost more to make than to learn from."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Pool(Generic[Item]):
    """The newest `size` items of a source. Each is drawn `reuse` times on average, with fresh distortions."""

    def __init__(self, make: Callable[[], Sequence[Item]], size: int, reuse: float) -> None:
        self._make, self._reuse = make, reuse
        self._items: deque[Item] = deque(maxlen=size)
        self._draws_left = -reuse * size / 50

    def draw(self) -> Item:
        while self._draws_left <= 0:
            try:
                fresh = self._make()
            except OSError as error:
                if error.errno:
                    raise
                continue  # FreeType cannot draw a few glyphs at some sizes.
            self._items.extend(fresh)
            self._draws_left += self._reuse * len(fresh)
        self._draws_left -= 1
        return random.choice(self._items)
