"""Moving work off the UI thread, and results back on to it."""

import logging
import threading
import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

_log = logging.getLogger(__name__)


class Problem(Exception):
    """Why a command cannot be carried out. Its text is ready to speak."""


class Superseded(Exception):
    """The job's result is no longer wanted."""


def log_fault(error: BaseException) -> None:
    """Where it failed, but not its message, which may quote what was read."""
    _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


class UiThread(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[..., object], *arguments: object) -> None:
        """Call it on the UI thread, after whatever was posted before."""
        self._posted.emit(partial(function, *arguments))

    def _call(self, function: Callable[[], object]) -> None:
        function()


class Job:
    def __init__(self, ui: UiThread) -> None:
        self._ui = ui
        self.cancelled = threading.Event()
        self._abort: Callable[[], object] = lambda: None

    def cancel(self) -> None:
        self.cancelled.set()
        self._abort()

    def on_cancel(self, abort: Callable[[], object] = lambda: None) -> None:
        """What ends the step that is about to begin."""
        self._abort = abort
        self.check()

    def check(self) -> None:
        self.sleep(0)

    def sleep(self, seconds: float) -> None:
        """Raises Superseded as soon as the job is cancelled."""
        if self.cancelled.wait(seconds):
            raise Superseded

    def post(self, function: Callable[..., object], *arguments: object) -> None:
        """Call it on the UI thread, unless the job has been cancelled by then."""
        self._ui.post(lambda: self.cancelled.is_set() or function(*arguments))


Work = Callable[[Job], object]


class Lane:
    """Runs jobs in the background, of which only the newest counts. It has no threads while it is idle."""

    # A new job need not wait for the last to notice that it was cancelled, yet a burst cannot pile up threads.
    _MOST_THREADS = 2

    def __init__(self, ui: UiThread, on_error: Callable[[Exception], object]) -> None:
        """`on_error` and `on_idle` are called on the UI thread."""
        self._ui, self._on_error = ui, on_error
        self.on_idle: Callable[[], object] = lambda: None
        self._changed = threading.Condition()
        self._threads = 0
        self._newest: Job | None = None
        self._waiting: tuple[Job, Work] | None = None

    @property
    def busy(self) -> bool:
        return self._newest is not None

    def start(self, work: Work) -> None:
        with self._changed:
            self.cancel()
            self._newest = Job(self._ui)
            self._waiting = self._newest, work
            if self._threads < self._MOST_THREADS:
                self._threads += 1
                threading.Thread(target=self._run, name="job", daemon=True).start()

    def cancel(self) -> None:
        with self._changed:
            if self._newest:
                self._newest.cancel()
            self._newest = self._waiting = None

    def wait(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._threads, seconds)

    def _run(self) -> None:
        while next_up := self._take():
            job, work = next_up
            try:
                work(job)
            except Superseded:
                pass
            except Exception as error:
                job.post(self._on_error, error)
            # On the UI thread, so that the job can be cancelled until all it has posted is done.
            self._ui.post(self._finish, job)

    def _take(self) -> tuple[Job, Work] | None:
        with self._changed:
            next_up, self._waiting = self._waiting, None
            if next_up is None:
                self._threads -= 1
                self._changed.notify_all()
            return next_up

    def _finish(self, job: Job) -> None:
        if self._newest is job:
            self._newest = None
            self.on_idle()
