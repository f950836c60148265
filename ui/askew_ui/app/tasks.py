"""Requests that read something aloud. A newer one cancels the older."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from askew.results import Block, Page
from askew_ui.app.core import Core
from askew_ui.app.memory import release_memory
from askew_ui.app.threads import Job
from askew_ui.i18n import tr
from askew_ui.speech.speaker import Sayable

if TYPE_CHECKING:
    from askew.geometry import Pixels

_ACKNOWLEDGE_MS = 500
"""Most pictures are being spoken by then, and a word of ours would only hold them up."""
_REASSURE_MS = 6000
_TIDY_MS = 1500


class Task:
    """One request's means of speaking and reading, for use on its own thread."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.number = core.voice.say()
        self.job = Job(core.ui)
        self.opens_window = False
        self.quiet = False
        """Whether the text is left to a screen reader, which will find it in our window."""
        self.has_answered = False
        self.recognised_at: float | None = None
        """When its first block was ready, by `time.monotonic`."""

    def speak(self, what: Sayable) -> None:
        self.job.check()
        self.has_answered = True
        if not self.quiet:
            self._core.voice.add(what, self.number)

    def tell(self, message: str) -> bool:
        """False if the user has stopped the speech."""
        self.job.check()
        self.has_answered = True
        return self._core.voice.add_message(message, self.number)

    def read(self, pixels: Pixels, on_block: Callable[[Block], object] | None = None, thorough: bool = False) -> Page:
        reading = self._core.engine.reader().stream(pixels, thorough=thorough)
        try:
            self.job.on_cancel(reading.cancel)
            for block in reading:
                self.recognised_at = self.recognised_at or time.monotonic()
                if on_block:
                    on_block(block)
        finally:
            self.job.on_cancel()  # The job outlives the reading, and must not keep its pixels.
        return reading.page()


class Tasks(QObject):
    started = Signal()
    ended = Signal()
    progressed = Signal(int, int)
    """Pages done and pages in all; both 0 when there is no more to come."""

    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core
        self._lane = core.lane()
        self._lane.on_idle = self._finish
        self.newest: Task | None = None
        self.progress = (0, 0)
        self._acknowledger = QTimer(self, singleShot=True)
        self._acknowledger.timeout.connect(self._acknowledge)
        self._tidier = QTimer(self, singleShot=True, interval=_TIDY_MS)
        tidying = core.lane()
        self._tidier.timeout.connect(lambda: tidying.start(lambda job: release_memory()))
        core.voice.more_is_coming = lambda: self.busy

    @property
    def busy(self) -> bool:
        return self._lane.busy

    def start(self, work: Callable[[Task], object]) -> None:
        self.cancel()
        task = self.newest = Task(self._core)

        def run(job: Job) -> None:
            task.job = job
            work(task)

        self._tidier.stop()
        self._lane.start(run)
        self._acknowledger.start(_ACKNOWLEDGE_MS)
        self.started.emit()

    def cancel(self) -> None:
        self._lane.cancel()
        self._finish()

    def report(self, done: int, total: int) -> None:
        if self.progress != (done, total):
            self.progress = (done, total)
            self.progressed.emit(done, total)

    def tidy_soon(self) -> None:
        self._tidier.start()

    def _finish(self) -> None:
        self._acknowledger.stop()
        self.tidy_soon()
        self.report(0, 0)
        self.ended.emit()

    def _acknowledge(self) -> None:
        if self.newest and not self.newest.has_answered:
            voice, is_first = self._core.voice, self._acknowledger.interval() == _ACKNOWLEDGE_MS
            voice.add(tr("Reading.") if is_first else tr("Still reading."), self.newest.number)
            self._acknowledger.start(_REASSURE_MS)
