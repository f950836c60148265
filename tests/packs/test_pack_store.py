import errno
import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from askew.packs import InstalledPacks
from askew_models.packs import PACKS, Cancelled, PackError, Store
from askew_models.packs.catalog import GRAPH, SETTINGS
from askew_ui.commands import packs as command
from rig.packs import Hub, lay_out_parrot

THAI = PACKS["thai"]


@pytest.fixture
def source(tmp_path):
    return tmp_path / "Téléchargements (1)"


@pytest.fixture
def pack(source):
    return lay_out_parrot(source, THAI, "กข", padding=1_000_000)


@pytest.fixture
def repository(source, pack):
    return source / pack.recognizer.repository


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKEW_PACKS", str(tmp_path / "packs"))
    monkeypatch.delenv("HF_HUB_ETAG_TIMEOUT", raising=False)  # A machine may set one too long for Windows sockets.
    return Store()


@pytest.fixture
def hub(source, monkeypatch):
    with Hub(source) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


@pytest.fixture
def earlier(store, pack, source):
    """The store's files, with the pack installed."""
    store.install(pack, source)
    return files(store)


def files(store):
    return {path: path.read_bytes() for path in (store.root / "thai").rglob("*") if path.is_file()}


def test_a_download_is_pinned_anonymous_and_reports_progress(store, pack, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    progress = []
    store.install(pack, progress=lambda *report: progress.append(report))
    assert store.installed() == [THAI]
    assert sorted(path.name for path in files(store)) == [GRAPH, SETTINGS, "pack.json"]
    assert progress == sorted(progress)
    assert progress[-1] == (pack.size, pack.size)
    assert all(f"/resolve/{pack.recognizer.revision}/" in path for path, _ in hub.requests)
    assert not any("Authorization" in headers for _, headers in hub.requests)


def test_an_altered_download_leaves_the_installed_pack(store, pack, hub, earlier, repository):
    (repository / GRAPH).write_bytes((repository / GRAPH).read_bytes().replace(b"....", b".!..", 1))
    with pytest.raises(PackError, match="not the published file"):
        store.install(pack)
    assert files(store) == earlier


def test_a_refusal_is_named(store, pack, hub):
    hub.status = 403
    with pytest.raises(PackError, match="refused the download, with error 403"):
        store.install(pack)
    assert store.installed() == []


def test_no_connection_is_named(store, pack, source, monkeypatch):
    with Hub(source) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
    with pytest.raises(PackError, match="cannot be reached"):
        store.install(pack)


def test_a_stalled_download_can_be_cancelled(store, pack, hub, earlier):
    hub.stall, cancel = True, threading.Event()
    with pytest.raises(Cancelled):
        store.install(pack, progress=lambda received, total: received > total / 4 and cancel.set(), cancel=cancel)
    assert files(store) == earlier


def test_a_killed_installation_loses_nothing_and_blocks_nothing(store, pack, hub, earlier, source):
    hub.stall = True
    script = (
        "import pickle, sys; from askew_models.packs import Store;"
        "Store().install(pickle.load(sys.stdin.buffer), progress=lambda n, of: n > of / 4 and print(flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as installer:
        pickle.dump(pack, installer.stdin)
        installer.stdin.close()
        assert installer.stdout.readline()
        with pytest.raises(PackError, match="already being installed"):
            store.install(pack, source)
        installer.kill()
    assert files(store).items() >= earlier.items()
    assert InstalledPacks().recognizer("Thai").can_write("กข")
    store.install(pack, source)
    assert store.is_installed(pack)


def test_a_full_disk_is_named_and_loses_nothing(store, pack, source, earlier, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(PackError, match="No space left"):
        store.install(pack, source)
    assert files(store) == earlier


def test_the_repository_itself_may_be_chosen_under_any_name(store, pack, repository):
    store.install(pack, repository.rename(repository.with_name("thai model")))
    assert store.is_installed(pack)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_are_read(store, pack, source, repository, encoding):
    (repository / SETTINGS).write_text((repository / SETTINGS).read_text("utf-8"), encoding, newline="\r\n")
    store.install(pack, source)
    assert InstalledPacks().recognizer("Thai").can_write("กข")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (GRAPH, None, "inference.onnx cannot be read"),
        (GRAPH, b"", "inference.onnx is damaged"),
        (GRAPH, b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (SETTINGS, b"<!doctype html>", "inference.yml is damaged"),
        (SETTINGS, b"PostProcess: {character_dict: [a]}", "do not belong together"),
        (SETTINGS, b"PostProcess: {character_dict: [a, b]}", "not the one for Thai"),
    ],
)
def test_a_faulty_folder_is_named_and_changes_nothing(store, pack, source, repository, earlier, name, content, cause):
    (repository / name).unlink()
    if content is not None:
        (repository / name).write_bytes(content)
    with pytest.raises(PackError, match=cause):
        store.install(pack, source)
    assert files(store) == earlier


def test_the_first_format_still_opens(store, repository):
    home = store.root / "thai"
    (home / "files-0").mkdir(parents=True)
    repository.rename(home / "files-0" / "th_PP-OCRv5_mobile_rec_onnx")
    (home / "pack.json").write_text(json.dumps({"format": 1, "files": "files-0"}))
    assert InstalledPacks().recognizer("Thai").can_write("ก")


def test_a_running_reader_follows_the_store(store, pack, source):
    packs = InstalledPacks()
    assert (packs.has("Thai"), packs.recognizer("Thai"), store.root.exists()) == (False, None, False)
    store.install(pack, source)
    assert packs.has("Thai")
    assert packs.recognizer("Thai") is packs.recognizer("Thai")
    assert (packs.has("Hebr"), packs.general(), packs.detector()) == (False, None, None)
    store.install(lay_out_parrot(source, THAI, "ค"), source)
    assert packs.recognizer("Thai").can_write("ค")
    store.remove(pack)
    assert (packs.recognizer("Thai"), files(store)) == (None, {})


def test_a_pack_damaged_on_disk_says_how_to_mend_it(store, earlier):
    next(store.root.rglob(GRAPH)).write_bytes(b"\0")
    with pytest.raises(PackError, match=r"thai pack is damaged\. Install it again"):
        InstalledPacks().recognizer("Thai")


def test_asking_loads_no_network_library():
    script = "import sys, askew.packs; askew.packs.InstalledPacks().has('Jpan'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"huggingface_hub", "yaml", "filelock", "ssl", "py3langid"} & set(loaded)


def test_the_command_installs_lists_and_removes(store, pack, hub, capsys, monkeypatch):
    monkeypatch.setitem(PACKS, "thai", pack)
    assert [command.run(words.split()) for words in ("install Thai", "list", "remove th", "remove thai")] == [0] * 4
    said = capsys.readouterr().out.splitlines()
    assert said[0] == "Downloading the thai pack, 2 MB, from Hugging Face."
    assert {"thai: Thai. Installed.", "korean: Korean. Not installed, 14 MB."} <= set(said)
    assert said[-2:] == ["The thai pack is removed.", "The thai pack was not installed."]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["install", "klingon"], "There is no pack named klingon. The packs are general, korean"),
        (["install", "de"], "German is built in"),
        (
            ["install", "Japanese", "--from", "nowhere"],
            f"{Path('nowhere', 'PP-OCRv6_small_rec_onnx', SETTINGS)} cannot",
        ),
    ],
)
def test_the_command_names_a_mistake(store, capsys, words, cause):
    assert command.run(words) == 1
    assert cause in capsys.readouterr().err
