"""pyttsx3 in a process of its own, since it cannot be interrupted and may hang. It talks in lines of JSON."""

import base64
import ctypes
import json
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

Send = Callable[[dict], None]


class Espeak:
    """pyttsx3's binding of eSpeak, without its driver, which plays through a temporary file of the whole text."""

    def __init__(self) -> None:
        from pyttsx3.drivers import _espeak

        self._library = _espeak
        self._sample_rate = _espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, 500)
        _espeak.SetSynthCallback(self._collect)
        self._samples = bytearray()
        self._words: list[tuple[float, int]] = []

    def describe(self) -> dict:
        found = [(voice.name.decode(), voice.languages[1:].decode()) for voice in self._library.ListVoices()]
        return {"voices": [(f"espeak-ng:{name}", name, tag) for name, tag in found], "language": "en-US"}

    def perform(self, send: Send, text: str, voice: str | None, rate: int, volume: int) -> dict:
        library = self._library
        library.SetVoiceByName(voice.partition(":")[2].encode() if voice else b"en-US")
        library.SetParameter(library.RATE, rate, 0)
        library.SetParameter(library.VOLUME, volume, 0)
        self._samples, self._words = bytearray(), []
        # With neither the SSML flag nor that for phonemes, text is only text.
        library.Synth(text.encode(), flags=library.CHARS_UTF8 | library.ENDPAUSE)
        return {"samples": base64.b64encode(self._samples).decode(), "rate": self._sample_rate, "words": self._words}

    def _collect(self, samples: Any, count: int, events: Any) -> int:
        self._samples += ctypes.string_at(samples, 2 * count) if count > 0 else b""
        for event in events:
            if event.type == self._library.EVENT_LIST_TERMINATED:
                break
            if event.type == self._library.EVENT_WORD:
                self._words.append((event.audio_position / 1000, event.text_position - 1))
        return 0


class Engine:
    """pyttsx3 as it comes, speaking aloud."""

    def describe(self) -> dict:
        import pyttsx3

        engine = pyttsx3.Engine()
        voices = [(one.id, one.name, str(next(iter(one.languages), ""))) for one in engine.getProperty("voices")]
        default = engine.getProperty("voice")
        return {"voices": voices, "language": next((tag for name, _, tag in voices if name == default), "")}

    def perform(self, send: Send, text: str, voice: str | None, rate: int, volume: int) -> dict:
        import pyttsx3

        # A new engine each time: on Windows, version 2.99 speaks only an engine's first sentence.
        engine, finished = pyttsx3.Engine(), threading.Event()
        engine.connect("started-word", lambda name, location, length: send({"word": location}))
        engine.connect("finished-utterance", lambda name, completed: finished.set())
        if voice:
            engine.setProperty("voice", voice)
        engine.setProperty("rate", rate)
        engine.setProperty("volume", volume / 100)
        # Windows takes text that starts with a tag for XML.
        engine.say(text.replace("<", "＜", text.startswith("<")))
        engine.runAndWait()
        # The loop may return before the speech has ended.
        while not finished.wait(0.02):
            if sys.platform == "win32":
                import pythoncom

                pythoncom.PumpWaitingMessages()
            elif sys.platform == "darwin":
                import Foundation

                Foundation.NSRunLoop.currentRunLoop().runUntilDate_(Foundation.NSDate.date())
        return {}


def main(kind: str) -> None:
    # pyttsx3 prints, so the replies get a copy of standard output to themselves.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def send(message: dict) -> None:
        print(json.dumps(message), file=replies, flush=True)

    voice = Espeak() if kind == "espeak" else Engine()
    for line in os.fdopen(0):
        request = json.loads(line)
        send({"done": voice.perform(send, **request) if request else voice.describe()})


if __name__ == "__main__":
    main(sys.argv[1])
