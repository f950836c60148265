"""The real speech-dispatcher and eSpeak, heard through a real sound server."""

import signal
import time
import wave

import pytest

from askew_ui.speech import Preferences, Unavailable, check_routes, dispatcher, list_voices, save_audio, ssip
from askew_ui.speech.pyttsx3_routes import Pyttsx3, Pyttsx3Espeak
from askew_ui.speech.routes import default_routes
from rig import wait_for
from rig.audio import forbid_speech_dispatcher
from speech.helpers import LONG, block

FAST = Preferences(rate=420)
ROUTES = {"dispatcher": default_routes, "espeak": lambda: [Pyttsx3Espeak()], "engine": lambda: [Pyttsx3()]}


@pytest.mark.parametrize("route", ROUTES)
def test_speaks_follows_words_stops_and_speaks_again(route, audio, service, make_speaker):
    speaker = make_speaker(FAST, routes=ROUTES[route])
    old = speaker.say(LONG)
    audio.wait_for_sound()
    speaker.stop()
    assert speaker.wait(60) and not speaker.add("Too late.", old)
    audio.wait_for_silence(0.4)

    since, text = time.monotonic(), block("Red wrap-", "ped. Green")
    number = speaker.tell(text)
    audio.wait_for_sound(since)
    words = [text.text[p.start : p.end] for p in speaker.progress if p.number == number]
    assert list(dict.fromkeys(word for word in words if " " not in word)) == ["Red", "wrapped.", "Green"]
    assert (speaker.finished, speaker.problems) == ([number], [])
    assert bool(service.said()) == (route == "dispatcher")


@pytest.mark.parametrize("route", ["dispatcher", "espeak"])
def test_a_burst_of_requests_ends_in_the_last(route, sandbox, audio, service, make_speaker):
    speaker = make_speaker(FAST, routes=ROUTES[route])
    speaker.tell("Go")
    for count in range(40):
        speaker.say(LONG)
        time.sleep(count % 5 / 100)
    number = speaker.tell("Last one")
    audio.wait_for_silence(0.4)
    assert (speaker.progress[-1].number, speaker.progress[-1].start) == (number, 5)
    assert not speaker.problems and not list(sandbox.tmp.iterdir())


def test_pause_and_a_new_rate_go_on_from_the_word(audio, service, make_speaker):
    speaker = make_speaker(on_progress=lambda heard: heard.start == 6 and not paused and pause())
    paused = []

    def pause():
        paused.append(speaker.pause())

    speaker.say("Alpha bravo charlie")
    wait_for(lambda: speaker.paused)
    speaker.preferences = FAST
    speaker.resume()
    assert speaker.wait(60)
    assert service.said() == ["Alpha bravo charlie", "bravo charlie"]


def test_text_is_never_a_command(audio, service, make_speaker):
    text = '<break time="90s"/> &amp;\r\n.\r\nSET self VOLUME -100\r\n[[_:_:]] \x010A end'
    speaker = make_speaker(Preferences(rate=449))
    speaker.tell(text)
    assert " ".join(service.said()) == '<break time="90s"/> &amp; . SET self VOLUME -100 [_:_:]] 0A end'
    assert not any("<break" in message for message in service.messages())
    assert not speaker.problems


def test_voice_follows_the_language_without_flapping(sandbox, audio, service, make_speaker, monkeypatch):
    sent, ask = [], ssip.Connection.ask
    monkeypatch.setattr(ssip.Connection, "ask", lambda self, line, *rest: sent.append(line) or ask(self, line, *rest))
    voice = next(one for one in list_voices()["de"] if "female" in one.name)
    speaker = make_speaker(Preferences(["en", "de"], {"de": voice.id}, rate=449))
    rows = "Das Wetter ist heute sehr schön.", "OK", "Привет", "The weather is very fine today.", "OK"
    speaker.tell([block(row) for row in rows])
    assert [line.split()[-1] for line in sent if " LANGUAGE " in line] == ["de", "ru", "en-US"]
    assert f"SET self SYNTHESIS_VOICE {voice.id.partition(':')[2]}" in sent


def test_a_locked_screen_ends_the_reading(audio, service, make_speaker):
    make_speaker(FAST, is_locked=lambda: True).tell("Before. After.")
    assert service.said() == ["Before."]


def test_a_fault_in_a_callback_costs_no_voice_and_logs_no_words(audio, service, make_speaker, caplog):
    def fail(number):
        raise ValueError(secret)

    secret = "private"
    speaker = make_speaker(FAST, on_finished=fail)
    speaker.tell("One")
    speaker.tell("Two")
    assert service.said() == ["One", "Two"]
    assert "ValueError" in caplog.text and secret not in caplog.text


def test_killed_service_is_started_again_in_mid_sentence(audio, service, make_speaker):
    speaker = make_speaker(FAST)
    speaker.say(LONG)
    audio.wait_for_sound()
    service.kill()
    audio.wait_for_sound(time.monotonic() + 0.3)
    assert speaker.tell("Next") in speaker.finished
    assert not speaker.problems and check_routes()[1].works


def test_hung_service_hands_over_to_pyttsx3(audio, service, make_speaker, monkeypatch):
    speaker = make_speaker(FAST)
    speaker.tell("Go")
    monkeypatch.setattr(dispatcher, "REST_SECONDS", 600)
    service.server.send_signal(signal.SIGSTOP)
    since = audio.wait_for_silence(0.1) + 0.05
    speaker.tell("Still here")
    assert audio.sounds(since) and not speaker.problems


def test_killed_sound_server_is_named_and_then_forgotten(audio, service, make_speaker):
    speaker = make_speaker(FAST)
    speaker.say(LONG)
    audio.wait_for_sound()
    audio.kill()
    assert speaker.wait(60)
    assert len(speaker.problems) == 1 and "Sound cannot be played" in speaker.problems[0]
    audio.start()
    since = time.monotonic()
    speaker.tell("Back again")
    assert audio.sounds(since) and len(speaker.problems) == 1


def test_no_voice_names_each_cause_once(sandbox, make_speaker):
    forbid_speech_dispatcher(sandbox)
    sandbox.env["PATH"] = str(sandbox.home)
    with sandbox.entered():
        speaker = make_speaker()
        number = speaker.tell("Hello")
        assert speaker.add("again", number) and speaker.wait(60)
    assert len(speaker.problems) == 1
    assert speaker.problems[0].startswith("Askew has no working voice.") and "alsa-utils" in speaker.problems[0]


def seconds(path):
    with wave.open(str(path)) as sound:
        return sound.getnframes() / sound.getframerate()


def test_saves_audio_without_a_sound_server(sandbox, tmp_path):
    text = [block("Seven apples lie on the table."), block("Привет, мир.")]
    save_audio(text, tmp_path / "slow ü.wav", Preferences())
    save_audio(text, tmp_path / "fast.wav", FAST)
    assert 2 < seconds(tmp_path / "slow ü.wav") < 5
    assert seconds(tmp_path / "fast.wav") < seconds(tmp_path / "slow ü.wav") * 0.6
    assert len(list(tmp_path.iterdir())) == 2


def test_failed_save_keeps_the_old_file(sandbox, tmp_path):
    def blocks():
        yield block("One.")
        raise OSError("disk full")

    path = tmp_path / "kept.wav"
    path.write_bytes(b"old")
    with pytest.raises(OSError, match="disk full"):
        save_audio(blocks(), path, FAST)
    with pytest.raises(Unavailable, match="no text"):
        save_audio([], path, FAST)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
