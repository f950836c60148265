"""What every way of speaking has in common."""

import queue
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from askew_ui.i18n import tr

NORMAL_RATE = 180


class Unavailable(Exception):
    """A route cannot work. The text says why and how to mend it, in words for the user."""


class Absent(Unavailable):
    """A route is not there, and nothing is wrong with that: nobody has to run a screen reader."""


def no_voice(reasons: Iterable[str]) -> Unavailable:
    return Unavailable(" ".join([tr("Askew has no working voice."), *dict.fromkeys(filter(None, reasons))]))


def no_sound() -> Unavailable:
    return Unavailable(tr("Sound cannot be played. Check the sound device, or start the sound server again."))


class Interrupted(Exception):
    """The sentence being spoken is no longer wanted."""


class Overruled(Exception):
    """Another program, such as a screen reader answering a key, has cut our voice off."""


@dataclass(frozen=True)
class Preferences:
    languages: Sequence[str] = ()
    """Codes such as "de", the main one first; each block is spoken in one of them. Empty leaves it to the system."""
    voices: Mapping[str, str] = field(default_factory=dict)
    """The `Voice.id` chosen for each language."""
    rate: int = NORMAL_RATE
    """Words a minute."""
    volume: int = 100
    """Per cent."""
    use_screen_reader: bool = True


@dataclass(frozen=True)
class Voice:
    id: str
    name: str
    language: str
    """A tag such as "en" or "pt-BR"."""


@dataclass(frozen=True)
class Style:
    voice: Voice | None = None
    """None is the route's own default."""
    rate: int = NORMAL_RATE
    volume: int = 100


@dataclass(frozen=True)
class Audio:
    """Mono, signed 16-bit samples."""

    samples: bytes
    sample_rate: int


class Turn:
    """One passage's time to speak. A route waits here for its own events, so that a stop wakes it at once."""

    def __init__(self) -> None:
        self.reached: Callable[[int, int], None] = lambda start, end: None
        """A route calls this with the start and end of the part of its text that is now being heard."""
        self.interrupted = False
        self._events: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def post(self, event: Any) -> None:
        self._events.put(event)

    def interrupt(self) -> None:
        self.interrupted = True
        self.post(None)

    def wait(self, seconds: float) -> Any:
        """The next posted event, or None when the time is up. Raises Interrupted."""
        try:
            event = None if self.interrupted else self._events.get(timeout=max(seconds, 0))
        except queue.Empty:
            event = None
        self.check()
        return event

    def sleep_until(self, moment: float) -> None:
        """By `time.monotonic()`. Raises Interrupted."""
        while (left := moment - time.monotonic()) > 0:
            self.wait(left)

    def check(self) -> None:
        if self.interrupted:
            raise Interrupted


class Route(ABC):
    """One way of speaking, used from one thread. Any method but `silence` and `close` may raise Unavailable."""

    name: str
    is_screen_reader = False
    """A screen reader takes whole passages, queues them itself, picks its own voice and reports no progress."""
    can_render = False
    language = ""
    """The tag of its default voice, once connected."""

    @abstractmethod
    def connect(self) -> None:
        """Called at every request, so it is quick when nothing has changed."""

    def voices(self) -> Sequence[Voice]:
        """Asked anew each time, which may be slow. Empty if they are not known."""
        return ()

    @abstractmethod
    def speak(self, text: str, style: Style, turn: Turn) -> None:
        """Return when the text has been heard. When `turn` raises Interrupted, `silence` or `close` is called next."""

    def render(self, text: str, style: Style) -> Audio:
        """The sound of the text, without playing it. Only where `can_render` is set."""
        raise Absent

    @abstractmethod
    def silence(self) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Our own voice falls silent; a screen reader finishes. `connect` opens the route again."""
