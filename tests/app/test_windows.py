"""The app in this process, with its real widgets and models. Only the loudspeaker is replaced, by a list."""

import base64
import functools
import gc
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QTranslator, QUrl
from PySide6.QtGui import QAccessible, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListWidget, QMessageBox, QTabWidget, QWidget

import askew_ui
from askew.results import Block, Doubt, Line, Page, Span, Word
from askew_models.packs import PACKS
from askew_ui.app import voice
from askew_ui.app.application import Application
from askew_ui.app.commands import COMMANDS, MENUS
from askew_ui.app.config import Config
from askew_ui.app.core import Core
from askew_ui.app.documents import HISTORY_LENGTH, Document, Sheet
from askew_ui.app.threads import Problem
from askew_ui.app.transfers import Transfer
from askew_ui.app.translation import install_translation
from askew_ui.app.windows import speech_page
from askew_ui.speech import Speaker, Voice
from askew_ui.speech.route import Route
from rig import wait_for
from rig.documents import encoded, lettering, pdf
from rig.lettering import PROSE, garbled_scene, lettered
from rig.packs import Hub, lay_out_parrot


class Recorder(Route):
    name = "recorder"

    def __init__(self):
        self.said = []
        self.hold_at = None
        """A word on which to stay until interrupted."""

    def speak(self, text, style, turn):
        self.said.append(text)
        if self.hold_at and self.hold_at in text:
            turn.reached(text.index(self.hold_at), text.index(self.hold_at) + len(self.hold_at))
            turn.wait(600)

    def connect(self): ...
    def silence(self): ...
    def close(self): ...


def until(condition, what="the condition"):
    return wait_for(lambda: QApplication.processEvents() or condition(), what)


@pytest.fixture(scope="module")
def qt():
    return QApplication.instance() or QApplication(["test"])


@pytest.fixture
def app(qt, sandbox, monkeypatch):
    ear = Recorder()
    monkeypatch.setattr(voice, "Speaker", functools.partial(Speaker, routes=lambda: [ear]))
    app = Application(Core(Config()))
    app.core.config.update(rate=600, languages=["en"])
    app.ear, app.hears = ear, lambda words: until(lambda: words in " ".join(ear.said), f"{words!r} in {ear.said}")
    yield app
    app.close()
    for widget in QApplication.topLevelWidgets():
        widget.deleteLater()
    QTest.qWait(1)


def sheet_of(*words, unread_script=None):
    quad, text, spans = ((0, 0), (90, 0), (90, 20), (0, 20)), "", []
    for word in (Word(each[0], 0.9, quad, each[1:]) for each in words):
        spans.append(Span(len(text), len(text + word.text), word))
        text += f"{word.text} "
    line = Line(text.strip(), 0.9, quad, tuple(span.word for span in spans), unread_script)
    return Sheet(Page((Block("paragraph", (line,), line.text, tuple(spans)),), (100, 30)))


def test_every_command_is_carried_out_and_has_keys_of_its_own(app):
    assert {*app._capturing, *app._others} == set(COMMANDS)
    top = [command for menu in MENUS.values() for command in menu]
    for keys in (
        [each.shortcut for each in COMMANDS.values()],
        *([c.letter for c in m] for m in [top, *(t.children for t in top)]),
    ):
        assert len(set(filter(None, keys))) == len(list(filter(None, keys)))


@pytest.mark.parametrize(
    "name", ["repeat", "copy", "look-again", "order", "click", "save-text", "describe", "next-page"]
)
def test_before_any_reading_a_command_says_so(app, name):
    app.run(name)
    app.hears("Nothing has been read yet.")


def test_every_control_has_a_name_a_role_and_a_place_in_the_tab_order(app):
    def check(window):
        until(window.isActiveWindow, "the window")
        reached = set()
        for _ in range(40):
            reached.add(QApplication.focusWidget())
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        for control in reached:
            interface = QAccessible.queryAccessibleInterface(control)
            assert interface.text(QAccessible.Text.Name), control
            assert interface.role() not in (QAccessible.Role.NoRole, QAccessible.Role.Client), control
        for control in filter(QWidget.isVisible, window.findChildren(QWidget)):
            if isinstance(control, QAbstractButton) and control.text():
                assert control in reached
        return len(reached)

    app.run("find")
    app.tasks.report(1, 9)
    assert check(app.stage.window) >= 13
    app.run("settings")
    dialog = until(lambda: QApplication.activeWindow() is not app.stage.window and QApplication.activeWindow())
    tabs = dialog.findChild(QTabWidget)
    for index in range(tabs.count()):
        tabs.setCurrentIndex(index)
        assert check(dialog) >= 6


def test_the_word_being_spoken_is_marked_in_the_text_and_on_the_turned_picture(app, tmp_path):
    lettering("Seven green apples", (500, 90)).rotate(30, expand=True, fillcolor="white", resample=3).save(
        tmp_path / "a.png"
    )
    app.ear.hold_at = "green"
    app.open([tmp_path / "a.png"])
    window = app.stage.window
    ((left, top), (right, risen), *_) = until(lambda: window.picture.marked, "the mark")[0]
    assert [mark.cursor.selectedText() for mark in window.text.extraSelections()] == ["green"]
    assert (top - risen) / (right - left) == pytest.approx(0.58, abs=0.1)


def test_the_caret_finds_its_word_past_emoji_and_markup(app):
    text = "😀😀 <h1>big</h1> &amp;\n\nsecond 😀 target"
    app.core.history.show(Document("<i>title</i>", Sheet.of_text(text)))
    window = app.stage.show_window()
    assert window.text.toPlainText() == text.replace("\n\n", "\n")
    window.text.find("targ")
    app.run("copy-word")
    assert QApplication.clipboard().text() == "target"


def test_a_doubt_is_admitted_spelled_and_never_corrected(app):
    app.core.history.show(Document("", sheet_of(("Code",), ("A7l9", Doubt(2, "1")))))
    app.run("repeat")
    app.hears("A7l9 (character 3: letter l or digit one)")
    until(lambda: not app.core.voice.speaker.speaking and app.core.history.current.position == (0, 0))
    for name in ("next-word", "copy-word", "spell"):
        app.run(name)
    app.hears("7, letter l or digit one, 9")
    assert QApplication.clipboard().text() == "A7l9"


def test_the_history_is_short_and_holds_no_pixels(app):
    for number in range(HISTORY_LENGTH + 5):
        sheet = Sheet.of_text(f"Reading {number}")
        sheet.load = object
        app.core.history.show(Document("", sheet))
    documents = app.core.history.documents
    assert [each.text for each in documents] == [f"Reading {n}" for n in range(HISTORY_LENGTH + 4, 4, -1)]
    assert [each for each in documents if each.sheet.load] == documents[:1]


def test_packs_are_offered_for_an_unread_script_and_once_for_doubt(app):
    def offered(sheet):
        app.ear.said.clear()
        app.tasks.start(lambda task: app.packs.offer_for(task, sheet))
        until(lambda: not app.tasks.busy and not app.core.voice.speaker.speaking)
        return " ".join(app.ear.said)

    assert "This looks like Korean. To install its pack, a download of 14 megabytes" in offered(
        sheet_of(unread_script="Hang")
    )
    assert app.packs.offered == PACKS["korean"]
    assert "Askew cannot read it" in offered(sheet_of(unread_script="Hebr"))
    assert offered(sheet_of(("Sure",))) == ""
    assert "second opinion" in offered(sheet_of(("A7l9", Doubt(2, "1"))))
    assert offered(sheet_of(("A7l9", Doubt(2, "1")))) == ""


def test_choosing_a_language_downloads_its_pack_after_a_yes(app, tmp_path, monkeypatch):
    pack = lay_out_parrot(tmp_path, PACKS["thai"], "ก", padding=300_000)
    monkeypatch.setattr("askew.languages.for_script", lambda script: pack)

    def answer(button):
        box = until(lambda: isinstance(active := QApplication.activeWindow(), QMessageBox) and active, "the question")
        assert "Thai? It is 1 megabytes" in box.text()
        box.button(button).click()

    with Hub(tmp_path) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        app.run("settings")
        (thai,) = [
            item
            for box in until(QApplication.activeWindow).findChildren(QListWidget)
            for item in box.findItems("Thai", Qt.MatchFlag.MatchExactly)
        ]
        thai.setCheckState(Qt.CheckState.Checked)
        answer(QMessageBox.StandardButton.No)
        assert app.core.config.now.languages == ["en", "th"] and not app.packs.installing and not hub.requests

        hub.stall = True
        app.stage.confirm_pack(pack)
        answer(QMessageBox.StandardButton.Yes)
        app.hears("25 per cent.")
        app.run("cancel")
        app.hears("The installation was cancelled.")
        app.packs._lane.wait(60)

        hub.stall = False
        app.stage.confirm_pack(pack)
        answer(QMessageBox.StandardButton.Yes)
        app.hears("The pack for Thai is installed.")
    assert app.packs.store.is_installed(pack)


def test_messages_go_through_qts_translation_system(app, qt, sandbox):
    folder, tools = sandbox.home / ".local/share/askew/translations", Path(sys.executable).parent
    folder.mkdir(parents=True)
    source, catalog = Path(askew_ui.__file__).with_name("app") / "documents.py", folder / "askew_de.ts"
    subprocess.run([tools / "pyside6-lupdate", source, "-ts", catalog], check=True)
    catalog.write_text(catalog.read_text().replace('<translation type="unfinished">', "<translation>Noch nichts.", 1))
    subprocess.run([tools / "pyside6-lrelease", catalog], check=True)
    install_translation(qt, "de")
    try:
        app.run("copy")
        app.hears("Noch nichts.")
    finally:
        for translator in qt.findChildren(QTranslator):
            qt.removeTranslator(translator)


def test_a_language_without_a_voice_is_said(app, monkeypatch):
    monkeypatch.setattr(speech_page, "list_voices", lambda: {"en": [Voice("en", "Ann", "en")]})
    app.core.config.update(languages=["en", "fo"])
    app.run("settings")
    until(QApplication.activeWindow)
    app.hears("There is no Faroese voice.")
    heard = " ".join(app.ear.said)
    assert heard.index("Settings.") < heard.index("Faroese")


def test_a_reading_that_is_stopped_midway_lets_go_of_its_picture(app):
    pictures = [lettered([*PROSE, ""] * 5)]
    picture = weakref.ref(pictures[0])

    def stop(task, block):
        task.job.cancel()
        task.speak(block)

    gc.disable()
    try:
        app.tasks.start(lambda task: task.read(pictures.pop(), functools.partial(stop, task)))
        until(lambda: picture() is None, "the picture to be freed")
    finally:
        gc.enable()


def test_unclear_text_is_admitted_in_a_later_file_too(app, tmp_path):
    paths = [tmp_path / "clear.png", tmp_path / "garbled.png"]
    for path, pixels in zip(paths, [lettered(["First page here"]), garbled_scene()], strict=True):
        Image.fromarray(pixels).save(path)
    app.open(paths)
    app.hears("Some text is too unclear to read.")


def test_a_long_book_keeps_only_the_text_of_its_later_pages(app, tmp_path, monkeypatch):
    monkeypatch.setattr("askew_ui.app.reading._WORDS_WITH_PLACES", 1)
    (tmp_path / "book.pdf").write_bytes(pdf(["First page here", "Second page there"]))
    app.open([tmp_path / "book.pdf"])
    app.hears("Finished reading 2 pages.")
    first, second = app.core.history.current.sheets
    assert first.page.lines and not second.page.lines and second.page.text == "Second page there"


PNG = encoded(lettering())


@pytest.mark.parametrize(
    ("types", "expected"),
    [
        ({"text/plain": b"Cells from a sheet", "image/png": PNG}, "Cells from a sheet"),
        ({"text/plain": b"https://example.invalid/a.png", "image/png": PNG}, [PNG]),
        ({"text/uri-list": b"https://example.invalid/a.png", "application/octet-stream;name=a.png": PNG}, [PNG]),
        ({"text/uri-list": b"file:///gone/already.png", "image/png": PNG}, [PNG]),
        ({"text/uri-list": b"data:image/png;base64," + base64.b64encode(PNG)}, [PNG]),
        ({"text/uri-list": QUrl.fromLocalFile(__file__).toEncoded().data(), "image/png": PNG}, [Path(__file__)]),
        ({"text/plain": b"  \n"}, Problem("Empty")),
        ({"text/plain": b"hunter2", "x-kde-passwordManagerHint": b"secret"}, Problem("password")),
        ({"audio/wav": b"RIFF"}, Problem("not a picture")),
        ({"text/plain": b"a " * 600_000}, Problem("too long")),
    ],
    ids=range(10),
)
def test_what_is_read_of_a_transfer(qt, types, expected):
    transfer = Transfer.of_types(types, "Empty")
    if isinstance(expected, Problem):
        with pytest.raises(Problem, match=str(expected)):
            transfer.content()
    else:
        assert transfer.content() == expected


def test_a_system_bitmap_keeps_its_transparency(app):
    data = QMimeData()
    data.setImageData(QImage.fromData(encoded(lettering(ink="white", ground=(0, 0, 0, 0), mode="RGBA"))))
    app.reading.transfer(Transfer(data, "").content, "")
    app.hears("apples")
