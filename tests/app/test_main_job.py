"""The real chain: a key from xdotool, a capture of another program, the shipped models, and sound in a null sink."""

import sys
import time

import pytest
from PIL import Image

from askew_ui.control import Refused
from rig import wait_for
from rig.app import CLIPBOARD, WINDOW, page
from rig.documents import encoded, lettering, locked_pdf, pdf, symbol
from rig.lettering import garbled_scene

LONG = "This sentence goes on and on. " * 200


def test_a_hotkey_speaks_the_window_and_disturbs_nothing(desk):
    viewer = desk.show("Seven apples on the table")
    desk.screen.copy(b"mine")
    desk.settle()
    desk.audio.wait_for_silence(0.2)
    start = time.monotonic()
    desk.press(WINDOW, "Seven apples on the table")
    wait_for(lambda: desk.audio.seconds_of_sound(start) > 0.15, "the speech in the null sink")
    desk.screen.key("x")
    wait_for(lambda: "X" in viewer.events("key"), "typing to go on")
    assert "O" not in viewer.events("key")
    assert desk.screen.active() == viewer.window
    assert desk.pasted() == "mine"


def test_an_upside_down_page_is_read_from_its_first_line(desk):
    picture = page((30, 30, "The first line comes first."), (30, 200, "The last line comes last."))
    said = desk.read(picture.rotate(180), "Upside down")
    assert "The first line comes first. The last line comes last." in said


@pytest.mark.parametrize("way", ["Control", "askew stop", "a new request"])
def test_speech_stops(desk, way):
    desk.show("Something else")
    desk.screen.copy(LONG.encode())
    start = time.monotonic()
    desk.press(CLIPBOARD, "This sentence goes on")
    desk.audio.wait_for_sound(start)
    if way == "Control":
        desk.screen.key("Control_L")
    elif way == "askew stop":
        desk.box.run(sys.executable, "-m", "askew_ui", "stop")
    else:
        desk.press(WINDOW, "Something else")
    desk.settle()
    desk.audio.wait_for_silence(0.3)
    assert desk.said().count("This sentence goes on") < 200


def test_each_kind_of_nothing_is_said_in_its_own_words(desk):
    desk.read(Image.new("RGB", (400, 200), "white"), "No text found.")
    desk.read(Image.new("RGB", (400, 200), "black"), "The capture is all black.")
    desk.box.end(desk.screen.copy(b"gone"))
    desk.press(CLIPBOARD, "The clipboard is empty.")
    locked, good = desk.box.root / "locked.pdf", desk.save("Still read")
    locked.write_bytes(locked_pdf())
    with desk.hearing("locked.pdf", "password", "Still read"):
        desk.box.run(sys.executable, "-m", "askew_ui", "open", locked, good)


@pytest.mark.parametrize("ink", ["black", "white"])
def test_the_clipboard_may_hold_text_on_transparency(desk, ink):
    desk.screen.copy(encoded(lettering(ink=ink, ground=(0, 0, 0, 0), mode="RGBA")), "image/png")
    desk.press(CLIPBOARD, "Seven apples")


def test_the_clipboard_may_hold_files_or_a_bitmap(desk):
    files = [desk.save("Winter garden", "зима 1.png"), desk.save("Summer house", "été #2.PNG")]
    desk.screen.copy("\r\n".join(path.as_uri() for path in files).encode(), "text/uri-list")
    desk.press(CLIPBOARD, "Winter garden", "Summer house")
    desk.screen.copy(encoded(lettering("Plain bitmap"), "BMP"), "image/bmp")
    desk.press(CLIPBOARD, "Plain bitmap")


@pytest.mark.parametrize("kind", ["file", "pixels", "address"])
def test_drag_and_drop(desk, kind):
    picture = desk.save("Dropped from above", "a drôp.png")
    data, spoken = {
        "file": ((picture.as_uri().encode(), "text/uri-list", (1000, 300)), "Dropped from above"),
        "pixels": ((picture.read_bytes(), "image/png", (400, 300)), "Dropped from above"),
        "address": ((b"https://example.invalid/a.png",), "only a web address"),
    }[kind]
    with desk.dragging(*data), desk.hearing(spoken):
        desk.screen.xdotool("mouseup", 1)


def test_open_and_paste_in_the_window(desk):
    path = desk.save("Opened by name")
    desk.menu("o", "Open files")
    with desk.hearing("Opened by name"):
        desk.enter(str(path))
    desk.wait_for_title(path.name)
    desk.screen.copy(encoded(lettering("Pasted here")), "image/png")
    desk.press("ctrl+v", "Pasted here")


def test_a_long_document_speaks_at_once_and_can_be_cancelled(desk):
    path = desk.box.root / "book.pdf"
    path.write_bytes(pdf(["The story begins"] + ["and it goes on"] * 999, size=(595, 842)))
    with desk.hearing("Page 1 of 1000.", "The story begins"):
        desk.send("open", paths=[str(path)])
    desk.wait_for_title("book.pdf")
    assert desk.send("status")["reading"]
    desk.press("Escape", "Cancelled after", "of 1000 pages.")
    assert not desk.send("status")["reading"]


def test_look_again_reads_the_same_picture(desk):
    desk.read("Look at this twice", "Look at this twice")
    desk.show("Not this one")
    with desk.hearing("Looking again.", "Look at this twice"):
        desk.menu("l")


def test_a_code_is_announced_and_markup_stays_text(desk):
    markup = "<b>bold</b> <break time='9s'/> [[h@'loU]]\n.\nQUIT"
    picture = Image.new("RGB", (400, 300), "white")
    picture.paste(symbol(markup, module=5), (40, 40))
    desk.read(picture, "QR code: <b>bold</b> <break time='9s'/>", "QUIT")
    desk.view()
    desk.screen.key("ctrl+a")
    desk.press("ctrl+c", "Copied the selection.")
    assert f"QR code: {markup}" in desk.pasted()


def test_the_menu_captures_before_it_opens_and_gives_the_keyboard_back(desk):
    viewer = desk.show("A passing tooltip")
    desk.menu()
    viewer.change(desk.save("Gone already"))
    desk.press("w", "A passing tooltip")
    wait_for(lambda: desk.screen.active() == viewer.window, "the focus to come back")


def test_a_second_start_shows_the_first(desk):
    desk.show("Anything")
    desk.box.run(sys.executable, "-m", "askew_ui")
    wait_for(lambda: desk.title().endswith("Askew"), "our window")


def test_a_plug_in_gets_words_and_nothing_is_said(desk):
    picture = lettering().convert("RGBA")
    desk.settle()
    with desk.hearing() as said:
        reply = desk.send("recognize", width=picture.width, height=picture.height, pixels=picture.tobytes())
    assert [word["text"] for word in reply["page"]["lines"][0]["words"]] == ["Seven", "apples"]
    assert not said()
    with pytest.raises(Refused, match="not a command"):
        desk.send("dance")


def test_the_tray_menu_works(desk):
    desk.screen.copy(b"Through the tray")
    tray = desk.screen.start_tray()

    def icon():
        strip = desk.screenshot().crop((1180, 0, 1280, 26))
        blue = [x for x in range(strip.width) if strip.getpixel((x, 5)) == (0x1F, 0x4F, 0xD8)]
        return blue and 1180 + blue[len(blue) // 2]

    desk.screen.xdotool("mousemove", wait_for(icon, "the tray icon"), 12, "click", 3)
    wait_for(lambda: desk.screenshot().getpixel((1200, 150)) != (0, 0, 0), "the menu")
    with desk.hearing("Through the tray"):
        desk.screen.key(*["Down"] * 6, "Return")
    desk.box.end(tray)


def test_text_that_is_too_unclear_is_admitted_with_the_way_to_hear_it(desk):
    desk.read(Image.fromarray(garbled_scene()), "Some text is too unclear to read. For a best guess, press")


@pytest.mark.parametrize("command", ["highlighted", "areas", "watch"])
def test_every_way_of_reading_admits_unclear_text(desk, command):
    desk.show(Image.fromarray(garbled_scene()))
    with desk.hearing("Some text is too unclear to"):
        desk.send(command)
