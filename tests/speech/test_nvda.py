"""The built add-on against the real control channel and reader. NVDA cannot run here, so its modules are stand-ins."""

import configparser
import ctypes
import importlib
import queue
import runpy
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace as Module

import numpy as np
import pytest

import askew
from askew.serialize import page_to_dict
from askew_ui.control.server import Server
from rig.documents import bgr, lettering
from rig.sandbox import PATIENCE

BUILD = runpy.run_path(str(Path(__file__).parents[2] / "installer/nvda/build.py"))["build"]


class Nvda:
    def __init__(self):
        self.picture, self.locked, self.messages, self.results = bgr(lettering("Install Cancel")), False, [], []
        self.window = Module(location=(-1928, -8, 420, 90))
        self.events = queue.Queue()
        nvda = self

        class ImageInfo:
            def __init__(self, screenLeft, screenTop, screenWidth, screenHeight, resizeFactor):
                assert screenLeft >= 0 and screenTop >= 0
                self.recogWidth, self.recogHeight = screenWidth * resizeFactor, screenHeight * resizeFactor

        class Document:
            def __init__(self, recognizer, imageInfo):
                self.recognizer, self.imageInfo = recognizer, imageInfo

            def start(self):
                data = np.pad(nvda.picture, ((0, 0), (0, 0), (0, 1)), constant_values=255).tobytes()
                pixels = (ctypes.c_uint32 * self.imageInfo.recogWidth * self.imageInfo.recogHeight).from_buffer_copy(
                    data
                )
                self.recognizer.recognize(pixels, self.imageInfo, nvda.results.append)

        def no_such_key(*_):
            raise FileNotFoundError

        self.modules = {
            "api": Module(getForegroundObject=lambda: self.window, getFocusObject=lambda: self.window),
            "globalPluginHandler": Module(GlobalPlugin=object),
            "globalVars": Module(appArgs=Module(secure=False)),
            "ui": Module(message=self.messages.append),
            "queueHandler": Module(eventQueue=self.events, queueFunction=lambda events, call: events.put(call)),
            "scriptHandler": Module(script=lambda description, gesture: lambda function: function),
            "winAPI.sessionTracking": Module(isLockScreenModeActive=lambda: self.locked),
            "winreg": Module(HKEY_CURRENT_USER=0, QueryValue=no_such_key),
            "contentRecog": Module(
                ContentRecognizer=object,
                RecogImageInfo=ImageInfo,
                LinesWordsResult=lambda data, imageInfo: (data, imageInfo),
                recogUi=Module(RecogResultNVDAObject=Document, RefreshableRecogResultNVDAObject=Document),
            ),
        }

    def press(self, times=1):
        for _ in range(times):
            self.plugin.script_recognizeWindow(None)
        for _ in range(times):
            self.events.get(timeout=PATIENCE)()


@pytest.fixture
def nvda(sandbox, tmp_path, monkeypatch):
    with zipfile.ZipFile(BUILD(tmp_path / "askew.nvda-addon")) as archive:
        archive.extractall(tmp_path)
    nvda = Nvda()
    for name, module in nvda.modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.syspath_prepend(tmp_path)
    nvda.plugin = importlib.import_module("globalPlugins.askew").GlobalPlugin()
    yield nvda
    for name in [name for name in sys.modules if name.startswith("globalPlugins")]:
        del sys.modules[name]


@pytest.fixture
def app(sandbox):
    def handle(request):
        pixels = np.frombuffer(request.pixels, np.uint8).reshape(request.height, request.width, 4)
        return {"page": page_to_dict(askew.read(pixels[..., :3].copy()))}

    with Server() as server:
        server.serve(handle)
        yield


def test_package(nvda, tmp_path):
    manifest = configparser.ConfigParser()
    manifest.read_string("[add-on]\n" + (tmp_path / "manifest.ini").read_text())
    assert {"name", "summary", "author", "minimumnvdaversion", "lasttestednvdaversion"} <= set(manifest["add-on"])
    assert manifest["add-on"]["version"].replace(".", "").isdigit()
    assert (tmp_path / "doc/en" / manifest["add-on"]["docFileName"]).exists()
    assert "GNU GENERAL PUBLIC LICENSE" in (tmp_path / "COPYING.txt").read_text()


def test_words_keep_their_place_and_only_the_newest_result_opens(nvda, app):
    nvda.picture = nvda.picture[::-1, ::-1]
    nvda.press(times=2)
    [([[install, cancel]], area)] = nvda.results
    assert (install["text"], cancel["text"], area.screenLeft) == ("Install", "Cancel", -1928)
    assert 290 < install["x"] + install["width"] / 2 < 400 and cancel["x"] < install["x"]


@pytest.mark.parametrize(("level", "words"), [(0, "screen curtain"), (255, "No text found.")])
def test_empty_captures_are_told_apart(nvda, app, level, words):
    nvda.picture[:] = level
    nvda.press()
    assert words in nvda.messages[-1] and not nvda.results


def test_missing_app_and_locked_screen_are_said(nvda):
    nvda.press()
    assert nvda.messages[-1].startswith("Askew is not running.")
    nvda.locked = True
    nvda.plugin.script_recognizeWindow(None)
    assert "locked" in nvda.messages[-1] and nvda.events.empty()


def test_doubts_codes_and_omissions_are_in_the_document(nvda):
    quad = [[0, 0], [9, 0], [9, 9], [0, 9]]
    word = {"text": "X7l9", "quad": quad, "doubts": [{"index": 2, "alternative": "1"}]}
    page = {
        "width": 9,
        "height": 9,
        "unclear": 1,
        "lines": [{"words": [word], "unread_script": None}],
        "codes": [{"format": "QR", "text": "hi", "quad": quad}],
    }
    lines = sys.modules["globalPlugins.askew.recognizer"].lines_of(page)
    assert [line[0]["text"] for line in lines] == ["X7l9 (or X719)", "QR: hi", "Some text is too unclear to read."]
