"""pyttsx3, the voice of last resort, made to stop at once by ending the process that makes the sound."""

import base64
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from askew_ui.i18n import tr
from askew_ui.speech.route import Audio, Route, Style, Turn, Unavailable, Voice, no_sound

PATIENCE = 30
"""Seconds without a word or an answer."""


class Child:
    """Runs `pyttsx3_child.py`."""

    def __init__(self, kind: str) -> None:
        script = Path(__file__).with_name("pyttsx3_child.py")
        self._process = _start(sys.executable, "-P", str(script), kind, stdout=subprocess.PIPE)
        self._asked = self._answered = 0
        self._turn = Turn()
        self.ended = False
        threading.Thread(target=self._listen, name="pyttsx3", daemon=True).start()

    def ask(self, request: dict, turn: Turn) -> dict:
        """Raises OSError if the child has died or hangs."""
        assert self._process.stdin
        self._turn = turn
        self._asked += 1
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        while not self.ended and (event := turn.wait(PATIENCE)):
            match event:
                case (child, self._asked, {"done": answer}) if child is self:
                    return answer
                case (child, self._asked, {"word": int(offset)}) if child is self:
                    turn.reached(*_word_at(request["text"], offset))
        raise ChildProcessError

    def end(self) -> None:
        _end(self._process)
        with contextlib.suppress(OSError):
            self._process.stdin.close()  # type: ignore[union-attr]

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines, contextlib.suppress(ValueError):
            for line in lines:
                message = json.loads(line)
                self._turn.post((self, self._answered + 1, message))
                self._answered += "done" in message
        self.ended = True
        self._turn.post(self)


class Pyttsx3(Route):
    """The child speaks aloud, as on Windows and macOS."""

    name = "pyttsx3"
    _kind = "engine"

    def __init__(self) -> None:
        self._child: Child | None = None
        self._described = self._speaking = False

    def connect(self) -> None:
        if self._child is None or self._child.ended:
            self.close()
            self._child = Child(self._kind)
        if not self._described:
            self.voices()

    def voices(self) -> Sequence[Voice]:
        answer = self._ask({}, Turn())
        self.language, self._described = answer["language"], True
        return [Voice(*voice) for voice in answer["voices"]]

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        self._speaking = True
        turn.reached(0, len(text))
        self._perform(text, style, turn)
        self._speaking = False

    def silence(self) -> None:
        if self._speaking:
            self.close()
            with contextlib.suppress(OSError):
                self._child = Child(self._kind)

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child, self._speaking = None, False

    def _perform(self, text: str, style: Style, turn: Turn) -> dict:
        voice = style.voice and style.voice.id
        return self._ask({"text": text, "voice": voice, "rate": style.rate, "volume": style.volume}, turn)

    def _ask(self, request: dict, turn: Turn) -> dict:
        assert self._child
        try:
            return self._child.ask(request, turn)
        except OSError as error:
            self.close()
            advice = tr("Install espeak-ng.") if self._kind == "espeak" else tr("Check that the system has a voice.")
            raise Unavailable(f"{tr('The pyttsx3 voice does not work.')} {advice}") from error


class Pyttsx3Espeak(Pyttsx3):
    """The child only makes the samples, which go to aplay through a pipe and never to disk."""

    _kind = "espeak"
    can_render = True

    def __init__(self) -> None:
        super().__init__()
        self._player: subprocess.Popen | None = None

    def render(self, text: str, style: Style) -> Audio:
        answer = self._perform(text, style, Turn())
        return Audio(base64.b64decode(answer["samples"]), answer["rate"])

    def speak(self, text: str, style: Style, turn: Turn) -> None:
        answer = self._perform(text, style, turn)
        samples = base64.b64decode(answer["samples"])
        try:
            player = self._player = _start("aplay", "-q", "-traw", "-fS16_LE", "-c1", f"-r{answer['rate']}")
        except OSError:
            raise Unavailable(tr("The program aplay is missing. Install alsa-utils.")) from None

        def play() -> None:
            player.communicate(samples)
            turn.post(player)

        began = time.monotonic()
        threading.Thread(target=play, name="aplay", daemon=True).start()
        for seconds, offset in answer["words"]:
            if _has_ended(player, turn, began + seconds):
                break
            turn.reached(*_word_at(text, offset))
        if not _has_ended(player, turn, began + len(samples) / 2 / answer["rate"] + PATIENCE) or player.returncode:
            raise no_sound()

    def silence(self) -> None:
        if self._player:
            _end(self._player)
        self._player = None

    def close(self) -> None:
        self.silence()
        super().close()


def _has_ended(player: subprocess.Popen, turn: Turn, by: float) -> bool:
    while player.returncode is None and (left := by - time.monotonic()) > 0:
        turn.wait(left)
    return player.returncode is not None


def _word_at(text: str, offset: int) -> tuple[int, int]:
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return next((word for word in words if offset < word[1]), words[-1])


def _start(*command: str, stdout: int = subprocess.DEVNULL) -> subprocess.Popen:
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.DEVNULL, **apart)


def _end(process: subprocess.Popen) -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    process.wait()
