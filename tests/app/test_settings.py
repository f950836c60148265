import dataclasses
import json
import os
import random
import subprocess
import sys
import time

import pytest

from askew_ui import settings
from askew_ui.settings import Settings

FIRST_RELEASE = """{"version": 1, "languages": ["de", "en"], "voices": {"de": "German"}, "rate": 260, "volume": 80,
"use_screen_reader": false, "show_results": true, "print_size": 30, "colours": "yellow on black",
"speak_controls": false, "hotkeys": {"window": "Ctrl+F9", "menu": ""}, "regions": {"Spiel ü": [0, 0.5, 1, 1]},
"welcomed": true, "offered_second_opinion": true}"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_releases_file_opens_however_an_editor_saved_it(path, encoding):
    path.write_text(FIRST_RELEASE, encoding, newline="\r\n")
    loaded, complaint = settings.load(path)
    expected = json.loads(FIRST_RELEASE)
    expected["hotkeys"]["clipboard"] = settings.DEFAULT_HOTKEYS["clipboard"]
    assert not complaint
    assert dataclasses.asdict(loaded) == {"unknown": {"version": expected.pop("version")}} | expected
    settings.save(loaded, path)
    assert settings.load(path) == (loaded, "")


def test_what_a_later_release_wrote_is_kept(path):
    path.write_text('{"version": 7, "pitch": 3, "rate": 200}')
    settings.save(dataclasses.replace(settings.load(path)[0], rate=300), path)
    assert json.loads(path.read_text()).items() >= {"version": 7, "pitch": 3, "rate": 300}.items()


@pytest.mark.parametrize("content", [b"", b'{"rate": 2', b"[]", b"\xff\xfe\x00", b"[" * 100_000])
def test_a_damaged_file_gives_defaults_and_a_complaint(path, content):
    path.write_bytes(content)
    loaded, complaint = settings.load(path)
    assert loaded == Settings() and "settings file" in complaint
    assert settings.keep_aside(path).read_bytes() == content


@pytest.mark.parametrize(
    "fault", [{"volume": 0}, {"print_size": True}, {"colours": []}, {"regions": {"a": [1, 1, 0, 0]}}]
)
def test_one_wrong_value_is_named_and_costs_no_other(path, fault):
    path.write_text(json.dumps({"rate": 300} | fault))
    loaded, complaint = settings.load(path)
    assert loaded == Settings(rate=300) and f"{next(iter(fault))} must be" in complaint


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_loses_nothing(path):
    settings.save(Settings(rate=300), path)
    path.with_name("settings.json.new").symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space"):
        settings.save(Settings(rate=400), path)
    assert settings.load(path)[0].rate == 300


def test_a_kill_while_saving_loses_nothing(path):
    saving = """
import itertools, pathlib, sys
from askew_ui.settings import Settings, save
for count in itertools.count():
    save(Settings(rate=300, voices={str(n): "voice" for n in range(3000)}), pathlib.Path(sys.argv[1]))
    count or print(flush=True)"""
    chance = random.Random(0)
    for _ in range(6):
        with subprocess.Popen([sys.executable, "-c", saving, path], stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            saver.kill()
        loaded, complaint = settings.load(path)
        assert (loaded.rate, len(loaded.voices), complaint) == (300, 3000, "")
