"""Speech Dispatcher, the voice of Linux desktops. It takes turns with Orca, which speaks through it too."""

import contextlib
import html
import re
import time
from collections.abc import Iterator

from askew_ui.i18n import tr
from askew_ui.speech import orca, ssip
from askew_ui.speech.route import NORMAL_RATE, Overruled, Route, Style, Turn, Unavailable, Voice, no_sound

# Words a minute at its rates of -100, 0 and 100, with eSpeak.
SLOWEST, MIDDLE, FASTEST = 80, 170, 449
# eSpeak offers a hundred variants of every voice, most of them jokes.
VARIANTS = {"none", "female2", "female4", "male3", "Max"}
REST_SECONDS = 30
"""A service that hangs, or fails to start, is not waited for at every key."""
STALL_SECONDS = 4
LONGEST_LETTER = 0.5
BEHIND_ORCA_SECONDS = 120
SHORTEST_LETTER = 0.01
"""Seconds at the normal rate. No voice is this quick, but with no sound server the service reports success."""


class Dispatcher(Route):
    name = "Speech Dispatcher"

    def __init__(self) -> None:
        self._connection: ssip.Connection | None = None
        self._module = ""
        self._style: Style | None = None
        self._turn = Turn()
        self._speaking = False
        self._next_spawn = self._hangs_until = 0.0

    def connect(self) -> None:
        if self._connection and not self._connection.lost:
            return
        self.close()
        if time.monotonic() < self._hangs_until:
            raise _no_answer()
        with self._guarded():
            connection = self._connection = self._open()
            # A service that has just started is still loading its voices.
            connection.ask("SET self CLIENT_NAME user:askew:main", 1 if self._hangs_until else 15)
            # At this priority Orca's speech goes first, and cuts ours off.
            for setting in "PRIORITY text", "SSML_MODE on", "NOTIFICATION all on":
                connection.ask(f"SET self {setting}")
            modules = [module for module in connection.ask("LIST OUTPUT_MODULES") if module != "dummy"]
            if not modules:
                self.close()
                raise Unavailable(tr("Speech Dispatcher has no voice. Install speech-dispatcher-espeak-ng."))
            default = connection.ask("GET OUTPUT_MODULE")[0]
            self._module = default if default in modules else modules[0]
            self.language = connection.ask("GET LANGUAGE")[0]

    def voices(self) -> list[Voice]:
        self._style = None
        voices: list[Voice] = []
        with self._guarded():
            for module in dict.fromkeys([self._module, *self._ask("LIST OUTPUT_MODULES")]):
                with contextlib.suppress(ssip.Declined):
                    self._ask(f"SET self OUTPUT_MODULE {module}")
                    voices += _voices_of(module, self._ask("LIST SYNTHESIS_VOICES", 15), module == self._module)
        return voices

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        words = [word.span() for word in re.finditer(r"\S+", text)]
        ssml = " ".join(
            f'<mark name="{number}"/>{html.escape(text[start:end], quote=False)}'
            for number, (start, end) in enumerate(words)
        )
        self._turn = turn
        with self._guarded():
            self._set(style)
            # A sentence that was dropped before it began, as when Orca announces a window, is offered again.
            for _ in range(3):
                self._speaking = True
                seconds = self._follow(self._live().speak(ssml), words, turn)
                if seconds is not None:
                    break
            else:
                raise Overruled
        if seconds < len(re.findall("[A-Za-z]", text)) * SHORTEST_LETTER * NORMAL_RATE / style.rate:
            turn.reached(0, 0)
            raise Unavailable(tr("Speech Dispatcher makes no sound."))

    def silence(self) -> None:
        if self._speaking:
            self._speaking = False
            with contextlib.suppress(Unavailable), self._guarded():
                self._ask("CANCEL self")

    def close(self) -> None:
        self.silence()
        if self._connection:
            self._connection.close()
        self._connection = self._style = None

    def _open(self) -> ssip.Connection:
        def on_event(event: ssip.Message) -> None:
            self._turn.post(event)

        with contextlib.suppress(FileNotFoundError, ConnectionRefusedError):
            return ssip.Connection(on_event)
        if not ssip.has_sound():
            raise no_sound()
        if time.monotonic() >= self._next_spawn:
            try:
                ssip.spawn()
            except FileNotFoundError:
                raise Unavailable(tr("Speech Dispatcher is not installed. Install speech-dispatcher.")) from None
            self._next_spawn = time.monotonic() + REST_SECONDS
        connection = ssip.Connection(on_event)
        self._next_spawn = 0.0
        return connection

    def _set(self, style: Style) -> None:
        if style == self._style:
            return
        voice = style.voice
        module, _, name = voice.id.partition(":") if voice else (self._module, "", "")
        rate = (style.rate - MIDDLE) / (FASTEST - MIDDLE if style.rate > MIDDLE else MIDDLE - SLOWEST)
        # In this order: a language may change the module, and a module forgets the voice.
        self._ask(f"SET self LANGUAGE {voice.language if voice else self.language}")
        self._ask(f"SET self OUTPUT_MODULE {module}")
        if name:
            self._ask(f"SET self SYNTHESIS_VOICE {name}")
        self._ask(f"SET self RATE {max(-100, min(round(rate * 100), 100))}")
        self._ask(f"SET self VOLUME {style.volume * 2 - 100}")
        self._style = style

    def _follow(self, message: str, words: list[tuple[int, int]], turn: Turn) -> float | None:
        """Report the words as they are heard. Gives the seconds that they took, or None if they never began."""
        sent, began = time.monotonic(), False
        style = self._style or Style()
        whole = STALL_SECONDS + words[-1][1] * LONGEST_LETTER * NORMAL_RATE / style.rate
        # eSpeak reports its first word at once; another voice may report nothing before its end.
        patience = STALL_SECONDS if (style.voice.id if style.voice else self._module).startswith("espeak") else whole
        while True:
            event = turn.wait(patience)
            if event is None and (began or time.monotonic() - sent > BEHIND_ORCA_SECONDS or not orca.is_running()):
                raise TimeoutError
            if not isinstance(event, ssip.Message):
                continue
            if event.code == ssip.LOST and self._live().lost:
                raise ConnectionResetError
            if event.data[:1] != [message]:
                continue
            if event.code == ssip.BEGIN:
                began = True
                # Not every voice reports its words.
                turn.reached(0, words[-1][1])
            elif event.code == ssip.MARK and event.data[-1].isdigit() and int(event.data[-1]) < len(words):
                patience = whole
                turn.reached(*words[int(event.data[-1])])
            elif event.code in (ssip.END, ssip.CANCELLED):
                self._speaking = False
                if event.code == ssip.END:
                    return time.monotonic() - sent
                if began:
                    raise Overruled
                return None

    def _live(self) -> ssip.Connection:
        if self._connection is None:
            raise ConnectionResetError
        return self._connection

    def _ask(self, line: str, seconds: float = ssip.ANSWER_SECONDS) -> list[str]:
        return self._live().ask(line, seconds)

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, TimeoutError):
                self._hangs_until = time.monotonic() + REST_SECONDS
            self.close()
            raise _no_answer() from error


def _no_answer() -> Unavailable:
    return Unavailable(tr("Speech Dispatcher does not answer. Try it with the command spd-say hello."))


def _voices_of(module: str, rows: list[str], is_default: bool) -> Iterator[Voice]:
    for row in rows:
        name, language, variant = (*row.split("\t"), "", "")[:3]
        if variant in VARIANTS or not module.startswith("espeak"):
            label = name.replace("+", ", ").strip()
            yield Voice(f"{module}:{name}", label if is_default else f"{label} ({module})", language)
