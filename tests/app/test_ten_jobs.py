"""What blind, low-vision and dyslexic people do with OCR, by keyboard alone. Braille is in test_with_orca.py."""

import time
import wave

import numpy as np
import pytest

from rig import wait_for
from rig.app import CLIPBOARD, page
from rig.documents import encoded, lettering, pdf

INSTALLER = page((30, 30, "Welcome to the setup"), (200, 280, "Back"), (420, 280, "Next"))


def walk_to_next(desk):
    desk.read(INSTALLER, "Welcome to the setup", "Next")
    desk.view()
    desk.screen.key("ctrl+f")
    with desk.hearing("Next"):
        desk.enter("next")


@pytest.mark.parametrize(("key", "kind"), [("Return", "left"), ("shift+Return", "double"), ("ctrl+Return", "right")])
def test_1_get_through_an_installer(desk, key, kind):
    walk_to_next(desk)
    viewer, before = desk.viewer, len(desk.viewer.events(kind))
    following = desk.save(page((30, 30, "Choose a folder"), (200, 280, "Back"), (420, 280, "Next")))
    with desk.hearing("licked Next.", "Choose a folder") as said:
        desk.screen.key(key)
        x, y = map(int, wait_for(lambda: viewer.events(kind)[before:], "the click")[0].split())
        viewer.change(following)
    assert 420 < x < 490 and 280 < y < 315
    assert desk.screen.active() == viewer.window
    desk.settle()
    assert "Back" not in said()


@pytest.mark.parametrize("change", ["has moved", "is no longer there"])
def test_1_no_click_lands_on_what_has_changed(desk, change):
    walk_to_next(desk)
    viewer, before = desk.viewer, desk.viewer.events("left")
    if change == "has moved":
        desk.screen.xdotool("windowmove", "--sync", viewer.window, 130, 140)
    else:
        viewer.change(desk.save(page((30, 30, "Welcome to the setup"), (200, 280, "Back"), (420, 280, "Erase"))))
    desk.press("Return", "Nothing was clicked", change)
    assert viewer.events("left") == before
    desk.close_viewer()


def test_2_read_a_picture_from_a_chat_and_copy_a_part(desk):
    desk.screen.copy(encoded(page((30, 30, "Party on Friday"), (30, 200, "Bring some bread"))), "image/png")
    desk.press(CLIPBOARD, "Party on Friday", "Bring some bread")
    desk.settle()
    desk.view()
    desk.press("Down", "Bring some bread")
    desk.press("ctrl+shift+l", "Copied Bring some bread")
    assert desk.pasted() == "Bring some bread"


def test_3_read_a_scanned_letter_jump_search_and_save(desk):
    letter, saved = desk.box.root / "letter.pdf", desk.box.root / "letter"
    letter.write_bytes(pdf(["Dear reader", "Your balance is due", "Kind regards"], page="/Rotate 180"))
    desk.screen.copy(letter.as_uri().encode(), "text/uri-list")
    desk.press(CLIPBOARD, "Page 1 of 3. Dear reader", "Upside down", "Finished reading 3 pages.")
    desk.settle()
    desk.view()
    assert "Dear" not in desk.press("ctrl+Next", "Page 2 of 3. Your balance is due")
    desk.screen.key("ctrl+f")
    with desk.hearing("From the top.", "Dear reader"):
        desk.enter("READER")
    for key, title, suffix in (("ctrl+s", "Save as text", ".txt"), ("ctrl+shift+s", "Save as audio", ".wav")):
        desk.wait_for_title("letter.pdf")
        desk.screen.key(key)
        desk.wait_for_title(title)
        with desk.hearing(f"Saved letter{suffix}"):
            desk.enter(str(saved))
    assert saved.with_suffix(".txt").read_text().split("\n\n")[1::2] == [
        "Dear reader",
        "Your balance is due",
        "Kind regards\n",
    ]
    with wave.open(str(saved.with_suffix(".wav"))) as audio:
        assert audio.getnframes() > audio.getframerate()


def test_4_spell_and_copy_an_exact_code(desk):
    desk.read("Code K7M4-X9", "K7M4")
    desk.view()
    desk.press("Right", "K7M4")
    desk.press("F2", "capital K", "7", "capital M", "hyphen")
    desk.press("F2", "Kilo", "Mike")
    desk.press("ctrl+shift+c", "Copied")
    assert desk.pasted() == "K7M4-X9"


def test_5_hear_a_table_by_rows_or_by_columns(desk):
    rows = [("Rent", "May", "450"), ("Water", "June", "32"), ("Power", "July", "78"), ("Phone", "March", "25")]
    table = page(*[(30 + 200 * x, 30 + 50 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)])
    desk.read(table, "Table, 4 rows, 3 columns.", "Rent May 450 Water")
    desk.view()
    desk.press("Down", "Water June 32")
    desk.show("The picture is not needed again")
    with desk.hearing("By columns.", "Rent Water Power Phone"):
        desk.menu("n")
    with desk.hearing("By rows.", "Rent May 450"):
        desk.menu("n")


def test_6_play_a_game_with_a_remembered_area(desk):
    def game(health):
        items = [(300, 150, "Attack"), (300, 195, "Defend", "black", "gold"), (300, 240, "Magic"), (300, 285, "Escape")]
        return page((30, 30, f"Health {health}"), *items, ground="navy", ink="white")

    viewer = desk.show(game(80))
    with desk.hearing("Health 80, top left"):
        desk.menu("a", "Areas")
    assert "Attack" not in desk.press("1", "Health 80")
    wait_for(lambda: desk.settings().get("regions"), "the region to be saved")
    desk.show(game(35))
    desk.screen.xdotool("windowmove", "--sync", viewer.window, 300, 200)
    with desk.hearing("Health 35") as said:
        desk.menu("m")
    desk.settle()
    assert "Attack" not in said()
    wait_for(lambda: desk.screen.active() == viewer.window, "the game to have the keyboard")
    with desk.hearing("Highlighted: Defend"):
        desk.menu("g")
    desk.close_viewer()


def test_7_follow_subtitles_then_find_them_in_the_history(desk):
    def film(subtitle):
        return page((30, 30, "Channel logo"), (60, 290, subtitle), ground="#203040", ink="white")

    desk.show(film("Tell me the place."))
    with desk.hearing() as said:
        with desk.hearing("Tell me the place."):
            desk.menu("k", "Watch", "b")
        with desk.hearing("Down by the river."):
            desk.show(film("Down by the river."))
        with desk.hearing("Watching is paused."):
            other = desk.screen.show(desk.save(film("A private letter")), title="Other")
        desk.box.end(other.process)
        with desk.hearing("All night long."):
            desk.show(film("All night long."))
    assert said().count("Tell me the place.") == said().count("Down by the river.") == 1
    assert "logo" not in said() and "private" not in said()
    with desk.hearing("Stopped watching."):
        desk.menu("k", "Watch", "x")
    desk.read("Something later", "Something later")
    with desk.hearing("Down by the river. All night long."):
        desk.menu("h", "History", "2")


def test_9_point_at_a_paragraph_then_see_it_larger(desk):
    text = [(30, 30, "Not this part of it."), (30, 220, "The pointer rests on\nthese two lines.")]
    desk.close_viewer()
    desk.show(page(*text, ground="#181818", ink="#e0e0e0"))
    desk.screen.xdotool("mousemove", "--window", desk.viewer.window, 150, 280)
    with desk.hearing("The pointer rests on these two lines.") as said:
        desk.menu("p")
    desk.settle()
    assert "Not this" not in said()
    desk.view()
    desk.press("ctrl+plus", "Print size 22.")
    desk.press("ctrl+minus", "Print size 20.")


@pytest.mark.parametrize("hand", ["keyboard", "mouse"])
def test_10_draw_a_region(desk, hand):
    desk.close_viewer()
    desk.show(page((250, 165, "Inside"), (20, 15, "Outside"), (440, 315, "Beyond")))
    desk.menu("r", "Draw a region")
    with desk.hearing("Inside") as said:
        if hand == "mouse":
            desk.screen.drag((300, 230), (560, 340))
        else:
            desk.press("shift+Left", "Across from")
            desk.screen.key("Return")
    desk.settle()
    assert "Outside" not in said() and "Beyond" not in said()


def test_10_follow_along_pause_go_back_and_slow_down(desk):
    def mark():
        """The middle of the yellow outline on the picture."""
        ys, xs = np.nonzero((np.asarray(desk.screenshot())[120:] == (0xFF, 0xD5, 0x3D)).all(-1))
        return len(ys) and (round(xs.mean()), round(ys.mean()))

    lines = [
        "The first sentence is long enough to",
        "wrap. Another one comes after it.",
        "And a third one ends the page.",
    ]
    desk.read(
        lettering("\n".join(lines), (700, 200), 32).rotate(20, expand=True, fillcolor="white", resample=3), "third"
    )
    desk.view()
    desk.press("F7", "580 words a minute.")
    desk.press("Right", "first")
    first = wait_for(mark, "the mark")
    desk.press("space", "first sentence is long enough to wrap.")
    wait_for(lambda: mark() not in (0, first), "the mark to follow the voice")
    desk.screen.key("space")
    wait_for(lambda: not desk.send("status")["speaking"], "the pause")
    desk.audio.wait_for_silence(0.2)
    resumed = time.monotonic()
    desk.screen.key("space")
    desk.audio.wait_for_sound(resumed)
    desk.settle()
    desk.screen.key("Down")
    desk.press("Down", "And a third")
    desk.press("BackSpace", "Another one comes after it.")
    desk.screen.key("F8")
