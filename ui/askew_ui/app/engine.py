"""The warm reader."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from askew import Reader


class Engine:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted: tuple[str, ...] = ()
        self._loaded: tuple[tuple[str, ...], Reader] | None = None

    @property
    def ready(self) -> bool:
        return self._loaded is not None

    def choose(self, languages: Sequence[str]) -> None:
        self._wanted = tuple(languages)

    def forget(self) -> None:
        """Let go of the networks, after a pack has been replaced or removed."""
        self._loaded = None

    def reader(self) -> Reader:
        """Blocks while the models load."""
        with self._lock:
            languages, loaded = self._wanted, self._loaded
            if loaded is None or loaded[0] != languages:
                loaded = self._loaded = languages, _load(languages)
            return loaded[1]


def _load(languages: tuple[str, ...]) -> Reader:
    import cv2
    import numpy as np

    import askew

    reader = askew.Reader(languages)
    # The first picture pays for lazy imports and the runtime's first run, so it should not be the user's.
    sample = np.full((64, 256, 3), 255, np.uint8)
    cv2.putText(sample, "Ready to read", (12, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2, cv2.LINE_AA)
    reader.read(sample)
    return reader
