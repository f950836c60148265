"""Watching a window or region: which pixels to read again, and which lines are news."""

from collections.abc import Callable

from askew.geometry import Pixels
from askew.results import Page


class Watch:
    """The caller captures frames on a timer and gives each to `look`, off the UI thread.

    Whenever the voice is free (after `look` and on the speaker's `on_finished`), it says what `take` gives.
    """

    def __init__(self, read: Callable[[Pixels], Page]) -> None:
        self._read = read

    def look(self, frame: Pixels) -> bool:
        """Read what has changed since the last frame. True if there is news to `take`."""
        raise NotImplementedError

    def take(self) -> list[str]:
        """The new lines not yet said, in order, less those that have gone stale. Any thread may call it."""
        raise NotImplementedError
