"""The one queue of things to say, and the thread that says them."""

import contextlib
import logging
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from askew.results import Block, Word
from askew_ui.i18n import tr
from askew_ui.speech.narrator import Narrator
from askew_ui.speech.passages import Passage, passage_of
from askew_ui.speech.route import Interrupted, Overruled, Preferences, Route, Turn, Unavailable
from askew_ui.speech.routes import default_routes
from askew_ui.speech.sentences import printable

Sayable = str | Block | Passage | Iterable[str | Block | Passage]


@dataclass(frozen=True)
class Progress:
    """What is being heard: a word, or a whole sentence where the voice does not report words."""

    number: int
    block: Block | None
    """None in a message."""
    start: int
    end: int
    """In the block's text, or else in the message."""

    @property
    def words(self) -> list[Word]:
        spans = self.block.spans if self.block else ()
        return [span.word for span in spans if span.start < self.end and self.start < span.end]


@dataclass
class _Queued:
    passage: Passage
    heard: int = 0
    """Where to take up again after a pause or a failure."""


class Speaker:
    """Any thread may call any method, and only `wait` and `close` block. Callbacks come on the speaker's thread.

    `on_finished(number)` comes whenever the queue has been said to its end or given up; a screen reader has then only
    been handed the text. `on_problem(message)` comes when nothing can speak: the caller must show the message.
    `is_locked()` is asked between sentences, so that a long reading ends when the screen is locked.
    """

    def __init__(
        self,
        preferences: Preferences | None = None,
        *,
        on_progress: Callable[[Progress], object] = lambda progress: None,
        on_finished: Callable[[int], object] = lambda number: None,
        on_problem: Callable[[str], object] = lambda message: None,
        is_locked: Callable[[], bool] = lambda: False,
        routes: Callable[[], Sequence[Route]] = default_routes,
    ) -> None:
        self._preferences = preferences or Preferences()
        self._on_progress, self._on_finished, self._on_problem = on_progress, on_finished, on_problem
        self._changed = threading.Condition()
        self._queue: deque[_Queued] = deque()
        self._number = 0
        self._turn: Turn | None = None
        self._paused = self._closed = self._must_silence = False
        self._busy = True
        self._narrator = Narrator(routes, is_locked)
        self._complained_in = -1
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def say(self, what: Sayable = ()) -> int:
        """Drop whatever is being said and start a new utterance. Returns its number, for `add`."""
        with self._changed:
            self._number += 1
            self._queue.clear()
            self._paused = False
            self._interrupt()
            self.add(what)
            return self._number

    def add(self, what: Sayable, number: int | None = None) -> bool:
        """Queue more. If utterance `number` was stopped or replaced, nothing is queued and the answer is False."""
        items = [what] if isinstance(what, str | Block | Passage) else what
        passages = [Passage(i) if isinstance(i, str) else passage_of(i) if isinstance(i, Block) else i for i in items]
        with self._changed:
            if self._closed or number not in (None, self._number):
                return False
            self._queue += (_Queued(passage) for passage in passages if printable(passage.text).strip())
            self._changed.notify_all()
            return True

    def stop(self) -> None:
        self.say()

    def pause(self) -> None:
        """Fall silent but keep the queue. A screen reader cannot tell how far it came, so it is only silenced."""
        with self._changed:
            self._paused = bool(self._queue)
            self._interrupt()

    def resume(self) -> None:
        """Go on from the word at which speech was paused."""
        with self._changed:
            self._paused = False
            self._changed.notify_all()

    def wait(self, seconds: float | None = None) -> bool:
        """Block until all has been said, stopped or given up. False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._queue or self._busy or self._must_silence), seconds)

    def close(self) -> None:
        """Silence our own voice and end the thread. A screen reader finishes what it was handed."""
        with self._changed:
            self._closed = True
            self._queue.clear()
            if self._turn:
                self._turn.interrupt()
            self._changed.notify_all()
        self._thread.join(5)

    @property
    def speaking(self) -> bool:
        """Whether our own voice is speaking. Screen readers do not tell."""
        return bool(self._queue) and not self._paused

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def screen_reader(self) -> str | None:
        """The screen reader that speaks for us, or None. Looked up at the start and just after each `say` or `stop`."""
        route = self._narrator.route
        return route.name if route and route.is_screen_reader else None

    @property
    def preferences(self) -> Preferences:
        """Setting these takes effect from the word being spoken."""
        return self._preferences

    @preferences.setter
    def preferences(self, preferences: Preferences) -> None:
        with self._changed:
            if preferences != self._preferences:
                self._preferences = preferences
                if self._turn and not self.screen_reader:
                    self._interrupt()

    def _interrupt(self) -> None:
        self._must_silence = not self._closed
        if self._turn:
            self._turn.interrupt()
        self._changed.notify_all()

    def _run(self) -> None:
        with _survive():
            self._narrator.prepare(self._preferences)
        while True:
            with self._changed:
                self._turn, self._busy = None, False
                self._changed.notify_all()
                was_idle = not self.speaking
                self._changed.wait_for(lambda: self._must_silence or self._closed or self.speaking)
                must_silence, self._must_silence, self._busy = self._must_silence, False, True
                if self._closed and not must_silence:
                    break
                queued, number = self._queue[0] if self.speaking else None, self._number
                turn = self._turn = Turn()
            with _survive():
                if must_silence:
                    self._narrator.silence()
                    self._narrator.prepare(self._preferences)
                elif was_idle:
                    self._narrator.wake(self._preferences)
            with _survive():
                if queued:
                    self._speak(queued, number, turn)
        self._narrator.close()
        with self._changed:
            self._busy = False
            self._changed.notify_all()

    def _speak(self, queued: _Queued, number: int, turn: Turn) -> None:
        def reached(start: int, end: int) -> None:
            queued.heard = start
            if end > start and not turn.interrupted:
                self._on_progress(Progress(number, queued.passage.block, *queued.passage.source(start, end)))

        problem, overruled = "", False
        try:
            self._narrator.say(queued.passage, queued.heard, number, self._preferences, turn, reached)
        except Interrupted:
            return
        except Overruled:
            overruled = True
        except Unavailable as reason:
            problem = str(reason)
        except Exception as error:
            _log_without_words(error)
            problem = tr("Askew cannot speak, because of a fault of its own: {name}.").format(name=type(error).__name__)
        with self._changed:
            if not self._queue or self._queue[0] is not queued:
                return
            self._queue.popleft()
            if problem or overruled:
                self._queue.clear()
            if overruled:
                self._number += 1
            finished = not self._queue
        if problem and self._complained_in != number:
            self._complained_in = number
            self._on_problem(problem)
        if finished:
            self._on_finished(number)


@contextlib.contextmanager
def _survive() -> Iterator[None]:
    """A fault in a callback must not cost the user their voice."""
    try:
        yield
    except Exception as error:
        _log_without_words(error)


def _log_without_words(error: Exception) -> None:
    where = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s in speech\n%s", type(error).__name__, where)
