"""NVDA and the voices of Windows cannot run here. Stand-ins for them sit behind the real library."""

import time
import wave

import prism
import pytest

from askew_ui.speech import Passage, Preferences, list_voices, save_audio
from askew_ui.speech.prism_routes import ScreenReader, SystemVoice
from rig import start_session_bus, wait_for
from rig.service import Service
from speech.helpers import LONG, block, library_of

VOICES = [("Hedda", "de-DE"), ("Hazel", "en-GB"), ("David", "en-US")]


class Windows:
    def __init__(self):
        self.calls, self.nvda_runs, self.seconds = [], False, 0.05
        self.voices = list(VOICES)
        system = self

        class Nvda(prism.CustomBackend):
            def is_supported(self):
                return system.nvda_runs

            def speak(self, text, interrupt):
                if not system.nvda_runs:
                    raise RuntimeError
                system.calls.append(("nvda", text))

            def braille(self, text):
                system.calls.append(("braille", text))

            def stop(self):
                system.calls.append(("nvda stop",))

        class OneCore(prism.CustomBackend):
            voice, until = 2, 0

            def speak(self, text, interrupt):
                system.calls.append((system.voices[self.voice][0], text))
                self.until = time.monotonic() + system.seconds

            def speak_to_memory(self, text, emit):
                system.calls.append((system.voices[self.voice][0], text))
                rate = 8000 * (1 + self.voice)
                emit([0.5] * rate * 2, 2, rate)

            def is_speaking(self):
                return time.monotonic() < self.until

            def stop(self):
                if self.is_speaking():
                    system.calls.append(("stop",))

            def set_rate(self, rate):
                system.rate = rate

            def set_volume(self, volume):
                system.volume = volume

            def refresh_voices(self):
                pass

            def count_voices(self):
                return len(system.voices)

            def get_voice_name(self, index):
                return system.voices[index][0]

            def get_voice_language(self, index):
                return system.voices[index][1]

            def set_voice(self, index):
                self.voice = index

            def get_voice(self):
                return self.voice

        self.backends = {"Reader": Nvda, "Voice": OneCore}

    def routes(self):
        library = library_of(**self.backends)
        return [ScreenReader(library, "Reader"), SystemVoice(library, "Voice", 0.5, 6)]

    def take(self):
        calls, self.calls[:] = list(self.calls), []
        return calls


@pytest.fixture
def windows():
    return Windows()


def test_one_voice_chosen_at_each_request(windows, make_speaker):
    speaker = make_speaker(routes=windows.routes)
    speaker.tell("Alone.")
    assert windows.take() == [("David", "Alone.")] and speaker.screen_reader is None

    windows.nvda_runs = True
    speaker.tell([block("Tea 3", "Cake [[4", kind="table")])
    assert windows.take() == [("nvda", "Tea, 3. Cake, [4"), ("braille", "Tea 3 Cake [[4")]
    assert speaker.screen_reader == "Reader"

    speaker.tell(())
    speaker.tell(())
    assert windows.take() == [("nvda stop",)], "only our own text is cut off"

    windows.nvda_runs = False
    speaker.tell("Alone again.")
    assert windows.take() == [("David", "Alone again.")]


def test_screen_reader_can_be_declined(windows, make_speaker):
    windows.nvda_runs = True
    make_speaker(Preferences(use_screen_reader=False, rate=90, volume=40), routes=windows.routes).tell("Mine.")
    assert windows.take() == [("David", "Mine.")]
    assert (windows.rate, windows.volume) == pytest.approx((0, 0.4))


def test_system_voice_stops(windows, make_speaker):
    windows.seconds = 600
    speaker = make_speaker(routes=windows.routes)
    speaker.say(LONG)
    wait_for(lambda: windows.calls)
    speaker.tell(())
    assert windows.take()[1:] == [("stop",)]


def test_blocks_keep_their_language_in_review_and_messages_keep_ours(windows, make_speaker):
    speaker = make_speaker(Preferences(["de", "en"], {"en": "Hazel (en-GB)"}, 600), routes=windows.routes)
    english, short = block("The weather is very fine today."), block("OK")
    speaker.tell([english, short])
    speaker.tell(Passage("OK", block=short))
    speaker.tell(["No text found.", block("OK")])
    assert [voice for voice, _ in windows.take()] == ["Hazel", "Hazel", "Hazel", "Hazel", "Hedda"]


def test_missing_voice_is_said_until_it_is_installed(windows, make_speaker):
    speaker = make_speaker(Preferences(rate=600), routes=windows.routes)
    speaker.tell([block("Привет"), block("Пока")])
    (_, notice), *rest = windows.take()
    assert notice.startswith("There is no Russian voice. ") and len(rest) == 2
    speaker.tell(block("Привет"))
    assert windows.take()[0] == ("David", "There is no Russian voice.")
    windows.voices.append(("Irina", "ru-RU"))
    speaker.tell(block("Привет"))
    assert windows.take() == [("Irina", "Привет")]


def test_voices_are_listed_by_language(windows):
    names = {code: [voice.name for voice in voices] for code, voices in list_voices(windows.routes).items()}
    assert names == {"en": ["David", "Hazel"], "de": ["Hedda"]}


def test_saved_audio_joins_voices_of_different_sample_rates(windows, tmp_path):
    text = [block("The weather is very fine today."), block("Das Wetter ist heute sehr schön.")]
    save_audio(text, tmp_path / "both.wav", Preferences(["en", "de"]), windows.routes)
    assert windows.take() == [("David", text[0].text), ("Hedda", text[1].text)]
    with wave.open(str(tmp_path / "both.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(2 * (1 + 0.25 + 0.2), abs=0.01)


def test_orca_with_its_own_service(sandbox):
    """The library's real Orca backend, in a new process since it keeps its first bus."""
    start_session_bus(sandbox)
    yes = dict.fromkeys(["PresentMessage", "InterruptSpeech"], lambda call: ("b", True))
    orca = Service(sandbox, "org.gnome.Orca1.Service", Get=lambda call: ("v", ("u", 50)), **yes)
    program = "from askew_ui.speech import *; s = Speaker(); s.say('Hello'); s.wait(); s.stop(); s.wait()"
    sandbox.run("python", "-c", program)
    assert [call for call in orca.calls if call[0] in yes] == [
        ("PresentMessage", ("Hello",)),
        ("InterruptSpeech", (False,)),
    ]
