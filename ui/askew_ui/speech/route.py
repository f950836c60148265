"""What every way of speaking has in common."""

import queue
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

NORMAL_RATE = 180


class Unavailable(Exception):
    """A route cannot work. The text says why and how to mend it, in words for the user."""


class Absent(Unavailable):
    """A route is not there, and nothing is wrong with that: nobody has to run a screen reader."""


class Interrupted(Exception):
    """The sentence being spoken is no longer wanted."""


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
    """How to speak one sentence. Without a language or a voice, the route's own default is used."""

    language: str | None = None
    voice: Voice | None = None
    rate: int = NORMAL_RATE
    volume: int = 100


@dataclass(frozen=True)
class Audio:
    """Mono, signed 16-bit samples."""

    samples: bytes
    sample_rate: int


class Turn:
    """One sentence's time to speak. A route waits here for its own events, so that a stop wakes it at once."""

    def __init__(self, reached: Callable[[int, int], None]) -> None:
        self.reached = reached
        """A route calls this with the start and end of the part of its text that is now being heard."""
        self.interrupted = False
        self._events: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def post(self, event: Any) -> None:
        self._events.put(event)

    def interrupt(self) -> None:
        self.interrupted = True
        self.post(None)

    def wait(self, seconds: float | None = None) -> Any:
        """The next posted event, or None when the time is up. Raises Interrupted."""
        try:
            event = None if self.interrupted else self._events.get(timeout=seconds)
        except queue.Empty:
            event = None
        if self.interrupted:
            raise Interrupted
        return event


class Route(Protocol):
    """One way of speaking, used from one thread. Any method but `silence` and `close` may raise Unavailable."""

    name: str
    is_screen_reader: bool
    """A screen reader takes whole passages, queues them itself, picks its own voice and reports no progress."""

    def connect(self) -> None:
        """Called at every request, so it is quick when nothing has changed."""

    def voices(self) -> Sequence[Voice]:
        """Empty if they are not known."""

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        """Return when the text has been heard. When `turn` raises Interrupted, `silence` is called next."""

    def silence(self) -> None: ...

    def close(self) -> None: ...
