"""Decoding the next picture while this one is read."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from askew.files.picture import Picture

T = TypeVar("T")
_ROOMY_PIXELS = 16_000_000
"""Nothing is decoded beside a larger picture, for want of memory."""


def prefetch(items: Iterable[T], picture_of: Callable[[T], object] = lambda item: item) -> Iterator[T]:
    """The same items and exceptions, each made on a thread ahead of its turn. The first is begun at once."""
    source = iter(items)
    return _following(source, _begin(source), picture_of)


def _following(source: Iterator[T], coming: Future[T] | None, picture_of: Callable[[T], object]) -> Iterator[T]:
    while True:
        try:
            # In a list, so that handing it over leaves no reference here while the next is decoded.
            ready = [coming.result() if coming else next(source)]
        except StopIteration:
            return
        coming = None if _is_large(picture_of(ready[0])) else _begin(source)
        yield ready.pop()


def _is_large(picture: object) -> bool:
    return isinstance(picture, Picture) and picture.pixels.size > 3 * _ROOMY_PIXELS


def _begin(source: Iterator[T]) -> Future[T]:
    def make() -> None:
        try:
            future.set_result(next(source))
        except BaseException as error:
            future.set_exception(error)

    future: Future[T] = Future()
    # A daemon, since a pipe or a network drive may never answer.
    threading.Thread(target=make, name="decoding", daemon=True).start()
    return future
