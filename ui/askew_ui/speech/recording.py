"""Saving speech as a sound file."""

import contextlib
import itertools
import wave
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from askew.results import Block
from askew_ui.i18n import tr
from askew_ui.speech.casting import Casting
from askew_ui.speech.passages import passage_of
from askew_ui.speech.route import NORMAL_RATE, Audio, Preferences, Route, Style, Unavailable, no_voice
from askew_ui.speech.routes import default_routes
from askew_ui.speech.sentences import inert, sentences

LARGEST_WAV = 2**32 - 64


def save_audio(
    blocks: Iterable[Block],
    path: Path,
    preferences: Preferences,
    routes: Callable[[], Sequence[Route]] = default_routes,
) -> None:
    """Write a WAV file, whole or not at all. Blocks: call it off the UI thread. Raises Unavailable or OSError."""
    draft = path.with_name(f"{path.name}.part")
    with contextlib.closing(_recording_route(routes())) as route:
        sounds = _sounds(blocks, route, preferences)
        if (first := next(sounds, None)) is None:
            raise Unavailable(tr("There is no text to save."))
        try:
            with draft.open("wb") as file, wave.open(file, "wb") as recording:
                recording.setparams((1, 2, first.sample_rate, 0, "NONE", ""))
                for sound in itertools.chain([first], sounds):
                    samples = _resampled(sound, first.sample_rate)
                    if file.tell() + len(samples) > LARGEST_WAV:
                        raise Unavailable(tr("The text is too long for one sound file."))
                    recording.writeframes(samples)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _recording_route(routes: Sequence[Route]) -> Route:
    reasons = []
    for route in routes:
        if route.can_render:
            try:
                route.connect()
                return route
            except Unavailable as reason:
                reasons.append(str(reason))
    raise no_voice(reasons)


def _sounds(blocks: Iterable[Block], route: Route, preferences: Preferences) -> Iterator[Audio]:
    casting = Casting(route)
    casting.begin(0, preferences)
    for passage in map(passage_of, blocks):
        text = inert(passage.text)
        for start, end, pause in sentences(text):
            style, notice = casting.style_for(passage, text[start:end])
            # The player sets the volume of a file.
            sound = route.render(f"{notice} {text[start:end]}".lstrip(), Style(style.voice, style.rate))
            quiet = bytes(2 * round(pause * sound.sample_rate * NORMAL_RATE / style.rate))
            yield Audio(sound.samples + quiet, sound.sample_rate)


def _resampled(sound: Audio, rate: int) -> bytes:
    if sound.sample_rate == rate:
        return sound.samples
    import numpy as np

    samples = np.frombuffer(sound.samples, "<i2")
    places = np.arange(0, len(samples), sound.sample_rate / rate)
    return np.interp(places, np.arange(len(samples)), samples).astype("<i2").tobytes()
