"""Screen readers and the voices of Windows and macOS. This is the only module that touches prismatoid."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from askew_ui.i18n import tr
from askew_ui.speech.braille import BrailleMessage
from askew_ui.speech.route import NORMAL_RATE, Absent, Audio, Route, Style, Turn, Unavailable, Voice
from askew_ui.speech.sentences import inert, punctuated

SENTENCE_PAUSE = 0.25
"""Seconds. The library trims the voice's own pause."""
ASK_EVERY = 0.02
"""Seconds. The library has no event for the end of a sentence."""
START_SECONDS = 0.3


class Library:
    """One prismatoid context, loaded when it is first needed."""

    def __init__(self, registry: Any = None) -> None:
        self._registry = registry
        self._context: Any = None

    def open(self, name: str) -> Any:
        """A new backend, or None if it is not running here."""
        try:
            import prism

            self._context = self._context or prism.Context(self._registry)
        except (ImportError, OSError, RuntimeError) as error:
            raise Unavailable(tr("The speech library prismatoid does not load. Install Askew again.")) from error
        with contextlib.suppress(KeyError, ValueError, prism.PrismError):
            backend = self._context.create(self._context.id_of(name))
            if backend.features.is_supported_at_runtime:
                return backend
        return None


@contextlib.contextmanager
def _guarded(name: str) -> Iterator[None]:
    import prism

    try:
        yield
    except prism.PrismError as error:
        raise Unavailable(tr("{name} does not answer.").format(name=name)) from error


class ScreenReader(Route):
    is_screen_reader = True

    def __init__(self, library: Library, name: str, may_run: Callable[[], bool] = lambda: True) -> None:
        self.name, self._library, self._may_run = name, library, may_run
        self._backend: Any = None
        self._braille = BrailleMessage()

    def connect(self) -> None:
        # Anew each time: a backend does not outlive a restart of its screen reader.
        self._backend = self._library.open(self.name) if self._may_run() else None
        if self._backend is None:
            raise Absent

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        with _guarded(self.name):
            self._backend.speak(punctuated(inert(text)), interrupt=False)
        # Where braille is not a call of its own, the screen reader shows what it speaks.
        with contextlib.suppress(Unavailable), _guarded(self.name):
            self._backend.braille(self._braille.add(text))

    def silence(self) -> None:
        self._braille.clear()
        if self._backend:
            with contextlib.suppress(Unavailable), _guarded(self.name):
                self._backend.stop()

    def close(self) -> None:
        self._backend = None


class SystemVoice(Route):
    can_render = True

    def __init__(self, library: Library, name: str, slowest: float, fastest: float) -> None:
        """`slowest` and `fastest` are the ends of the backend's scale, as multiples of its normal rate."""
        self.name, self._library, self._ends = name, library, (slowest, fastest)
        self._backend: Any = None
        self._listed: list[Voice] = []
        self._default: Voice | None = None
        self._style: Style | None = None

    def connect(self) -> None:
        if self._backend:
            return
        self._backend = self._library.open(self.name)
        if self._backend is None or not self.voices():
            self._backend = None
            raise Unavailable(tr("The system's voices do not start. Check that a sound device is connected."))
        self._default = self._listed[0]
        with contextlib.suppress(Unavailable), _guarded(self.name):
            self._default = self._listed[self._backend.voice]
        self.language = self._default.language

    def voices(self) -> Sequence[Voice]:
        backend, self._style = self._backend, None
        with _guarded(self.name):
            backend.refresh_voices()
            found = [(backend.get_voice_name(i), backend.get_voice_language(i)) for i in range(backend.voices_count)]
        self._listed = [Voice(f"{name} ({tag})", name, tag) for name, tag in found]
        return self._listed

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        with _guarded(self.name):
            self._set(style)
            self._backend.speak(text, interrupt=True)
            turn.reached(0, len(text))
            started_by = time.monotonic() + START_SECONDS
            while not self._backend.speaking and time.monotonic() < started_by:
                turn.wait(ASK_EVERY)
            while self._backend.speaking:
                turn.wait(ASK_EVERY)
        turn.sleep_until(time.monotonic() + SENTENCE_PAUSE * NORMAL_RATE / style.rate)

    def render(self, text: str, style: Style) -> Audio:
        import numpy as np

        pieces: list[tuple[list[float], int, int]] = []
        with _guarded(self.name):
            self._set(style)
            self._backend.speak_to_memory(_Utf8(text.encode()), lambda *piece: pieces.append(piece))
            rate = pieces[0][2] if pieces else self._backend.sample_rate
        mono = [np.reshape(samples, (-1, channels)).mean(1) for samples, channels, _ in pieces]
        sound = np.concatenate([*mono, np.zeros(round(SENTENCE_PAUSE * rate * NORMAL_RATE / style.rate))])
        return Audio((sound.clip(-1, 1) * 32767).astype("<i2").tobytes(), rate)

    def silence(self) -> None:
        if self._backend:
            with contextlib.suppress(Unavailable), _guarded(self.name):
                self._backend.stop()

    def close(self) -> None:
        self.silence()
        self._backend = None

    def _set(self, style: Style) -> None:
        if style == self._style:
            return
        if voice := next((one for one in (style.voice, self._default) if one in self._listed), None):
            self._backend.voice = self._listed.index(voice)
        speed = style.rate / NORMAL_RATE
        towards_end = min(math.log(speed) / math.log(self._ends[speed > 1]), 1)
        self._backend.rate = 0.5 + math.copysign(towards_end / 2, speed - 1)
        self._backend.volume = style.volume / 100
        self._style = style


class _Utf8(bytes):
    """prismatoid 0.18.3's `speak_to_memory` searches its text as a str, and then passes it to C without encoding it."""

    def __contains__(self, part: object) -> bool:
        return str(part) in self.decode()
