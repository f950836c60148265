"""A picture that is being read."""

import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial

from askew import layout
from askew.results import Block, Page

Checkpoint = Callable[[], None]
"""Called between steps of work; raises CancelledError once the reading is cancelled."""
Blocks = Generator[Block, None, int]
"""Returns the number of lines that were left out as unclear."""


def _check(cancelled: threading.Event) -> None:
    if cancelled.is_set():
        raise CancelledError


class Reading:
    """Iterate it, on one thread, for blocks as they are recognised."""

    def __init__(self, blocks: Callable[[Checkpoint], Blocks], size: tuple[int, int]) -> None:
        self._cancelled = threading.Event()
        # Not a method: a cycle would keep an abandoned reading's pixels until the next garbage collection.
        self._checkpoint = partial(_check, self._cancelled)
        self._coming, self._size = blocks(self._checkpoint), size
        self._blocks: list[Block] = []
        self._unclear = 0

    def __iter__(self) -> Iterator[Block]:
        return self

    def __next__(self) -> Block:
        try:
            self._checkpoint()
            self._blocks.append(next(self._coming))
        except StopIteration as end:
            self._unclear += end.value or 0
            raise
        except CancelledError:
            self._coming.close()
            raise StopIteration from None
        return self._blocks[-1]

    def cancel(self) -> None:
        """End the iteration soon. Any thread may call this."""
        self._cancelled.set()

    def page(self) -> Page:
        """The whole page, read to its end; or, after `cancel`, the blocks so far."""
        for _ in self:
            pass
        return replace(layout.assemble(self._blocks, self._size), unclear=self._unclear)
