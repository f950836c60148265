"""Watching a window or region: which pixels to read again."""

import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from askew.geometry import Pixels
from askew.results import Page
from askew_ui.speech.news import News, Sighting

NOISE = 16
"""Grey levels by which a pixel may differ and count as unchanged, as in compressed video."""
MARGIN = 24
CARET_WIDTH = 2
MOST_BANDS = 3
BUSY_REST, IDLE_REST = 0.2, 0.6
BUSY_SECONDS = 5

Rows = tuple[int, int]


class Watch:
    """The caller captures a frame, gives it to `look` off the UI thread, waits for `rest` seconds, and so on.

    Whenever the voice is free (after `look` and on the speaker's `on_finished`), it says what `take` gives.
    """

    def __init__(self, read: Callable[[Pixels], Page], clock: Callable[[], float] = time.monotonic) -> None:
        self._read, self._clock = read, clock
        self._as_read: Pixels | None = None
        self._lines: list[Sighting] = []
        self._news = News()
        self._lock = threading.Lock()
        self._changed_at = clock()
        self._reading_took = 0.0
        self.has_left_out = False
        """Whether any text so far was too unclear to read."""

    @property
    def rest(self) -> float:
        """Seconds until the next look: longer while nothing happens, and never less than the last reading took."""
        return max(BUSY_REST if self._clock() - self._changed_at < BUSY_SECONDS else IDLE_REST, self._reading_took)

    def look(self, frame: Pixels) -> bool:
        """Read what has changed since the last frame. True if there is news to `take`.

        After the first frame, a line is news once a second look has found it too, so give unchanged frames as well.
        """
        began = self._clock()
        if self._as_read is None or self._as_read.shape != frame.shape:
            self._lines, self._as_read = self._sightings(frame, 0), frame.copy()
        else:
            for top, bottom in _changed_bands(self._as_read, frame):
                self._read_again(frame, top, bottom)
                self._as_read[top:bottom] = frame[top:bottom]
                self._changed_at = began
        self._reading_took = self._clock() - began
        with self._lock:
            return self._news.update(self._lines, self._clock())

    def take(self) -> list[str]:
        """The new lines not yet said, in order, less those that have gone stale. Any thread may call it."""
        with self._lock:
            return self._news.take(self._clock())

    def _read_again(self, frame: Pixels, top: int, bottom: int) -> None:
        """The rows are widened to whole lines, and the margin's half lines are left out of the result."""
        touched = [line for line in self._lines if line.top < bottom and top < line.bottom]
        top, bottom = _including(touched, top, bottom)
        first, last = _including([line for line in self._lines if top <= line.middle < bottom], top, bottom)
        first = max(first - MARGIN, 0)
        found = self._sightings(frame[first : last + MARGIN], first)
        kept = [line for line in self._lines if not top <= line.middle < bottom]
        self._lines = kept + [line for line in found if top <= line.middle < bottom]

    def _sightings(self, pixels: Pixels, top: int) -> list[Sighting]:
        sightings, page = [], self._read(pixels)
        self.has_left_out |= bool(page.unclear)
        for line in page.lines:
            xs, ys = zip(*line.quad, strict=True)
            sightings.append(Sighting(line.text, min(xs), top + min(ys), max(xs), top + max(ys)))
        return sightings


def _including(lines: list[Sighting], top: int, bottom: int) -> Rows:
    return int(min([top, *(line.top for line in lines)])), int(max([bottom, *(line.bottom for line in lines)]))


def _changed_bands(before: Pixels, after: Pixels) -> list[Rows]:
    if cv2.norm(before, after, cv2.NORM_INF) <= NOISE:
        return []
    changed = cv2.absdiff(before, after).reshape(len(after), -1) > NOISE
    rows = np.flatnonzero(changed.any(1))
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 2 * MARGIN) + 1)
    bands = [(int(run[0]), int(run[-1]) + 1) for run in runs]
    bands = [
        (top, bottom) for top, bottom in bands if changed[top:bottom].any(0).reshape(-1, 3).any(1).sum() > CARET_WIDTH
    ]
    # A new slide is read in one piece, which keeps the order of its columns.
    if bands and (len(bands) > MOST_BANDS or 3 * len(rows) > rows[-1] - rows[0]):
        return [(bands[0][0], bands[-1][1])]
    return bands
