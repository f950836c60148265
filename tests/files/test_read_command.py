"""`askew read` from end to end, on the shipped weights."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import askew
from askew.serialize import page_to_dict
from rig.audio import Audio, SpeechDispatcher
from rig.documents import encoded, lettering, locked_pdf, pdf, symbol
from rig.sandbox import PATIENCE

TEXT = "Seven green apples"
CLEAN = lettering(TEXT, (440, 90), 36)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def saved(sandbox, files):
    for name, data in files.items():
        (sandbox.home / name).write_bytes(data)
    return list(files)


def read_json(sandbox, *names, status=0):
    done = sandbox.run("askew", "read", "--json", *names, check=False)
    assert done.returncode == status, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_json_contract(sandbox):
    (result,) = read_json(sandbox, *saved(sandbox, {"a.png": encoded(CLEAN.rotate(180))}))
    assert (result["image"], result["page"], result["text"]) == ("a.png", 1, TEXT)
    assert abs(result["angle"]) == pytest.approx(180, abs=3)
    (line,) = result["lines"]
    assert [word["text"] for word in line["words"]] == TEXT.split()
    assert 0.5 < line["confidence"] <= 1
    assert np.allclose(line["quad"][0], (428, 68), atol=15)
    assert result == {"image": "a.png", "pages": 1} | page_to_dict(askew.read(sandbox.home / "a.png"))


def test_files_as_people_save_them_give_the_same_text(sandbox):
    mirrored = Image.Exif()
    mirrored[0x0112] = 5
    files = {
        "mirrored.JPG": encoded(CLEAN.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=mirrored),
        "cmyk.png": encoded(CLEAN.convert("CMYK"), "JPEG"),
        "Счёт": encoded(Image.fromarray(np.asarray(CLEAN.convert("L")).astype(np.uint16) * 257)),
        "dark.webp": encoded(lettering(TEXT, CLEAN.size, 36, "black", 0, "RGBA"), "WEBP"),
        "light.png": encoded(lettering(TEXT, CLEAN.size, 36, "white", 0, "RGBA")),
        "palette.gif": encoded(CLEAN, "GIF"),
        "fax.tif": encoded(CLEAN.resize((440, 45)).convert("1", dither=None), "TIFF", dpi=(200, 100)),
        "text.pdf": pdf([TEXT]),
    }
    results = read_json(sandbox, *saved(sandbox, files))
    assert {result["image"]: result["text"] for result in results} == dict.fromkeys(files, TEXT)


def test_extremes_of_size(sandbox):
    left, top, right, bottom = Image.eval(CLEAN, lambda value: 255 - value).getbbox()
    files = {
        "margin.png": CLEAN.crop((left - 1, top - 1, right + 1, bottom + 1)),
        "scroll.png": lettering(TEXT, (800, 16_000), 20, mode="L", at=(12, 15_950)),
        "tiny.png": lettering(TEXT, (3840, 2160), 11, mode="L", at=(3000, 2000)),
        "huge.png": lettering(TEXT, (5800, 800), 550, mode="L", at=(100, 50)),
    }
    results = read_json(
        sandbox, *saved(sandbox, {name: encoded(image, compress_level=1) for name, image in files.items()})
    )
    assert {result["image"]: result["text"] for result in results} == dict.fromkeys(files, TEXT)


def test_failures_keep_their_place_and_the_rest_is_read(sandbox):
    files = {"empty.png": b"", "book.pdf": pdf(["First page", "Second page"]), "locked.pdf": locked_pdf()}
    results = read_json(sandbox, "missing.png", *saved(sandbox, files), status=1)
    assert results[0] == {"image": "missing.png", "error": "The file does not exist."}
    assert results[1] == {"image": "empty.png", "error": "The file is empty."}
    assert [(result["page"], result["text"]) for result in results[2:4]] == [(1, "First page"), (2, "Second page")]
    assert [("password" in result["error"]) for result in results[4:]] == [True]


def test_plain_text(sandbox):
    files = {"a.png": encoded(CLEAN), "blank.png": encoded(lettering("")), "b.pdf": pdf(["First page", "Second page"])}
    done = sandbox.run("askew", "read", *saved(sandbox, files))
    parts = ["a.png:", TEXT, "blank.png:", "b.pdf, page 1 of 2:", "First page", "b.pdf, page 2 of 2:", "Second page"]
    assert done.stdout == "\n\n".join(parts) + "\n"
    assert done.stderr == "askew: blank.png: No text found.\n"


def test_standard_input_and_no_qt_or_pillow(sandbox):
    command = sys.executable, "-X", "importtime", "-m", "askew_ui", "read", "-", "--language", "en-GB"
    done = sandbox.run(*command, input=encoded(CLEAN), encoding=None)
    assert done.stdout.decode().splitlines() == [TEXT]
    assert b"onnxruntime" in done.stderr
    assert b"PySide6" not in done.stderr
    assert b" PIL" not in done.stderr


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "5 €"),
        ({"PYTHONIOENCODING": "ascii"}, r"5 \N{EURO SIGN}"),
    ],
)
def test_output_that_is_not_utf8(env, expected, sandbox):
    done = sandbox.run("askew", "read", *saved(sandbox, {"code.png": encoded(symbol("5 €"))}), env=env)
    assert done.stdout.splitlines()[-1] == f"QR Code: {expected}"


def reading_a_book(sandbox, *options):
    names = saved(sandbox, {"book.pdf": pdf([TEXT] * 5000)})
    process = sandbox.start("askew", "read", *options, *names, stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith(b"Page 1 of 5000")
    return process


def test_a_closed_pipe_ends_it_quietly(sandbox):
    process = reading_a_book(sandbox)
    process.stdout.close()
    assert (process.wait(PATIENCE), sandbox.log(process)) == (141, "")


@posix_only
def test_ctrl_c_ends_it_quietly_and_silences_it(sandbox):
    audio = Audio(sandbox)
    SpeechDispatcher(sandbox)
    # A test run in the background would otherwise pass on that it ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = reading_a_book(sandbox, "--speak")
    signal.signal(signal.SIGINT, before)
    audio.wait_for_sound()
    process.send_signal(signal.SIGINT)
    assert (process.wait(PATIENCE), sandbox.log(process)) == (-signal.SIGINT, "")
    audio.wait_for_silence()


def test_speaking_says_text_and_failures_to_their_end(sandbox):
    audio, voice = Audio(sandbox), SpeechDispatcher(sandbox)
    sandbox.env["ASKEW_SETTINGS"] = str(sandbox.home / "settings.json")
    saved(sandbox, {"settings.json": b'{"rate": 400}'})
    done = sandbox.run("askew", "read", "--speak", *saved(sandbox, {"a": encoded(CLEAN), "b": b""}), check=False)
    assert (done.returncode, done.stdout) == (1, f"a:\n\n{TEXT}\n")
    said = " ".join(voice.said())
    assert said.index(TEXT) < said.index("The file is empty.")
    assert audio.seconds_of_sound() > 0.5


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a voice")
def test_without_a_voice_the_text_is_printed_and_the_cause_named(sandbox):
    names = saved(sandbox, {"a.png": encoded(CLEAN)})
    done = sandbox.run("askew", "read", "--speak", *names, env={"SPEECHD_CMD": "/bin/false"}, check=False)
    assert (done.returncode, done.stdout) == (1, f"{TEXT}\n")
    assert done.stderr.count("no working voice") == 1
