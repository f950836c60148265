"""A picture that is being read."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError

from askew import layout
from askew.results import Block, Page

Checkpoint = Callable[[], None]
"""Called between steps of work; raises CancelledError once the reading is cancelled."""


class Reading:
    """Iterate it, on one thread, for blocks as they are recognised."""

    def __init__(self, blocks: Callable[[Checkpoint], Iterator[Block]], size: tuple[int, int]) -> None:
        self._cancelled = threading.Event()
        self._coming, self._size = blocks(self._checkpoint), size
        self._blocks: list[Block] = []

    def _checkpoint(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def __iter__(self) -> Iterator[Block]:
        return self

    def __next__(self) -> Block:
        try:
            self._checkpoint()
            self._blocks.append(next(self._coming))
        except CancelledError:
            self._coming = iter(())
            raise StopIteration from None
        return self._blocks[-1]

    def cancel(self) -> None:
        """End the iteration soon. Any thread may call this."""
        self._cancelled.set()

    def page(self) -> Page:
        """The whole page, read to its end; or, after `cancel`, the blocks so far."""
        for _ in self:
            pass
        return layout.assemble(self._blocks, self._size)
