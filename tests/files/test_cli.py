"""The `askew` command, as far as it goes without the networks."""

import json
import subprocess
import sys

import numpy as np
import pytest

from askew.results import Block, Code, Doubt, Line, Page, Word
from askew_ui.commands.reports import JsonReport, TextReport
from askew_ui.control.server import Refused, Server

QUAD = ((np.float32(1.26), -0.01), (9, 0), (9, 5), (1, 5))


@pytest.fixture
def requests(sandbox):
    """What reaches the real control channel."""
    heard = []

    def handle(request):
        heard.append((request.command, [path.name for path in request.paths]))
        if request.command == "screen":
            raise Refused("The screen is locked.")

    with Server() as server:
        server.serve(handle)
        yield heard


@pytest.mark.parametrize("command", ["window", "clipboard", "pointer", "region", "stop", "next-line"])
def test_commands_reach_the_app(command, sandbox, requests):
    assert sandbox.run("askew", command).stdout == ""
    assert requests == [(command, [])]


def test_alone_it_shows_the_running_app(sandbox, requests):
    sandbox.run(sys.executable, "-m", "askew_ui")
    assert requests == [("show", [])]


def test_open_with(sandbox, requests):
    sandbox.run("askew", "a b.png", (sandbox.home / "Счёт 1.pdf").as_uri())
    sandbox.run("askew", "open", "stop")
    assert requests == [("open", ["a b.png", "Счёт 1.pdf"]), ("open", ["stop"])]


def test_the_apps_refusal_is_shown(sandbox, requests):
    done = sandbox.run("askew", "screen", check=False)
    assert (done.returncode, done.stderr) == (1, "askew: The screen is locked.\n")


def test_without_the_app(sandbox):
    assert "not running" in sandbox.run("askew", "stop").stderr
    assert sandbox.run("askew", "status", check=False).returncode == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["windwo"], "askew --help"),
        (["stop", "now"], "askew --help"),
        (["read"], "FILE"),
        (["read", "--language", "klingon", "a.png"], "de, el"),
    ],
)
def test_misuse(arguments, words, sandbox):
    done = sandbox.run("askew", *arguments, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_stop_imports_next_to_nothing(sandbox, requests):
    report = sandbox.run(sys.executable, "-X", "importtime", "-m", "askew_ui", "stop").stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "askew_ui.control" in imported
    assert not imported & {"askew", "askew_ui.app", "numpy", "PySide6", "argparse", "dataclasses", "logging"}


def block(kind, *texts, script=None):
    words = [Word(text, np.float32(0.98765), QUAD, (Doubt(np.int64(0), "1"),)) for text in texts]
    return Block(kind, tuple(Line(word.text, 0.9, QUAD, (word,), script) for word in words), " ".join(texts), ())


def test_json_holds_blocks_doubts_and_codes(capsys):
    blocks = block("heading", "Счёт"), block("table", "l0", "b")
    JsonReport().page(
        "caf\udce9.png", Page(blocks, (9, 5), 180, "Upside down.", 2, (Code("QR Code", "\u2028", QUAD),)), 3
    )
    output = capsys.readouterr().out
    result = json.loads(output)
    quad = [[1.3, 0], [9, 0], [9, 5], [1, 5]]
    assert output.isascii()
    assert [result[key] for key in ("image", "page", "pages", "angle")] == ["caf\udce9.png", 2, 3, 180]
    assert result["blocks"] == [
        {"kind": "heading", "text": "Счёт", "lines": [0]},
        {"kind": "table", "text": "l0 b", "lines": [1, 2]},
    ]
    doubts = [{"index": 0, "alternative": "1"}]
    assert result["lines"][1]["words"] == [{"text": "l0", "confidence": 0.988, "quad": quad, "doubts": doubts}]
    assert result["codes"] == [{"format": "QR Code", "text": "\u2028", "quad": quad}]


def test_text_cannot_command_the_terminal(capsys):
    TextReport(with_names=True).page("a\x1b[2J.png", Page((), (9, 5), codes=(Code("QR Code", "\x9bx\ry", QUAD),)), 1)
    assert capsys.readouterr() == ("a?[2J.png:\n\nQR Code: ?x?y\n", "")


def test_an_unread_script_names_its_pack(capsys):
    TextReport(with_names=False).page("a.png", Page((block("paragraph", "", script="Hang"),), (9, 5)), 1)
    assert 'looks like Korean. To read it, run "askew packs install korean".' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk(sandbox):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = sandbox.run("askew", "--help", check=False, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, "askew: No space left on device.\n")
