"""The shipped weights, end to end."""

import cv2
import numpy as np
import pytest

import askew
from askew import geometry
from askew.merge import Sighting, every, rotate_and_merge
from rig.lettering import PROSE, arched, lettered, turned


@pytest.fixture(scope="module")
def reader():
    return askew.Reader()


def texts(page):
    return [line.text for line in page.lines]


@pytest.mark.parametrize("angle", [0, 20, 90, 137, 180, -90, -45])
@pytest.mark.parametrize("lines", [PROSE[:1], PROSE, PROSE * 4], ids=["line", "paragraph", "page"])
def test_any_angle_reads_from_the_first_line(reader, lines, angle):
    page = reader.read(turned(lettered(lines), angle))
    assert texts(page) == lines
    assert abs(geometry.wrap(page.angle - angle)) < 2


@pytest.mark.parametrize("size", [11, 16, 40, 70, 150, 550])
def test_any_size(reader, size):
    assert texts(reader.read(lettered(["Way out 24"], size))) == ["Way out 24"]


def test_small_text_on_a_4k_screen(reader):
    screen, note = np.full((2160, 3840, 3), 255, np.uint8), lettered(["Battery is almost empty"], 11)
    screen[1050 : 1050 + note.shape[0], 1850 : 1850 + note.shape[1]] = note
    assert texts(reader.read(screen)) == ["Battery is almost empty"]


def test_a_scrolling_screenshot_taller_than_opencv_warps(reader):
    top, bottom = lettered(["First message"]), lettered(["Final message"])
    scroll = np.full((40_000, 300, 3), 255, np.uint8)
    scroll[: len(top), : top.shape[1]], scroll[-len(bottom) :, : bottom.shape[1]] = top, bottom
    assert texts(reader.read(scroll)) == ["First message", "Final message"]


@pytest.mark.parametrize(("ink", "ground"), [("white", "black"), ("#e00000", "#007400"), ("#999999", "#dddddd")])
def test_colours(reader, ink, ground):
    assert texts(reader.read(lettered(PROSE[:2], ink=ink, ground=ground))) == PROSE[:2]


@pytest.mark.parametrize("text", ["OK", "7", "42"])
def test_a_very_short_line_is_not_taken_for_junk(reader, text):
    assert texts(reader.read(lettered([text], margin=80))) == [text]


@pytest.mark.parametrize("angle", [0, 180, 70])
def test_a_line_that_also_reads_upside_down_follows_the_others(reader, angle):
    lines = ["Delete the file?", "NO", "98"]
    assert texts(reader.read(turned(lettered(lines, 30), angle))) == lines


def test_no_clear_character_of_a_code_is_said_to_be_maybe_absent(reader):
    """Glances that put one letter on different steps still agree on it."""
    rng, words = np.random.default_rng(0), []
    for size in range(14, 22):
        codes = ["".join(rng.choice(list("ADEFHKMNRT2347"), 8)) + "7" for _ in range(10)]
        page = reader.read(lettered(codes, size))
        assert texts(page) == codes
        words += [word for line in page.lines for word in line.words]
    assert [word.text for word in words for doubt in word.doubts if not doubt.alternative] == []


def test_a_keypad_of_lone_digits(reader):
    rows = ["7       8       9", "", "4       5       6", "", "1       2       3"]
    assert reader.read(lettered(rows, 30)).text.split() == list("789456123")


@pytest.mark.parametrize("size", [14, 40, 120])
def test_a_tightly_cropped_word(reader, size):
    pixels = lettered(["Bakery"], size)
    x, y, w, h = cv2.boundingRect(255 - pixels[..., 0])
    assert texts(reader.read(pixels[y - 1 : y + h + 1, x - 1 : x + w + 1])) == ["Bakery"]


@pytest.mark.parametrize("bend", [1 / 220, -1 / 220])
def test_curved_text(reader, bend):
    assert texts(reader.read(arched("COFFEE HOUSE", bend))) == ["COFFEE HOUSE"]


def test_scripts_mixed_in_one_picture(reader):
    lines = ["Größere Änderungen später", "Сохранить все изменения", "Αποθήκευση των αλλαγών", "Lưu tất cả thay đổi"]
    assert texts(reader.read(lettered(lines, 28))) == lines


def test_a_script_without_a_pack_is_named_and_not_read_as_latin(reader):
    page = reader.read(lettered(["שלום לכולם וברוכים הבאים"[::-1]], 28))
    assert [(line.text, line.unread_script) for line in page.lines] == [("", "Hebr")]


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (3, 3), (300, 400), (700, 900)])
def test_nothing_is_read_where_nothing_is_written(reader, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert [reader.read(pixels).text for pixels in (noise, noise * 0)] == ["", ""]


def test_word_boxes_hold_their_words(reader):
    pixels = lettered(["alpha beta gamma"], 30)
    ink = np.flatnonzero((pixels[..., 0] < 128).any(0))
    inked = np.split(ink, np.flatnonzero(np.diff(ink) > 9) + 1)
    found = [(word.quad[0][0], word.quad[1][0]) for word in reader.read(pixels).lines[0].words]
    assert np.array(found) == pytest.approx(np.array([(word[0], word[-1]) for word in inked]), abs=12)


def test_cancelling_ends_the_stream(reader):
    reading = reader.stream(lettered([*PROSE, ""] * 5))
    first = next(reading)
    reading.cancel()
    assert reading.page().blocks == (first,)


def test_thorough_reads_each_line_once(reader):
    assert texts(reader.read(turned(lettered(PROSE[:2]), 100), thorough=True)) == PROSE[:2]


def test_rotate_and_merge_turns_any_upright_reader_into_one_for_all_angles(reader):
    def upright_only(pixels):
        boxed = [(line, geometry.from_corners(np.array(line.quad))) for line in reader.read(pixels).lines]
        return [Sighting(line, box, 0, 0.9) for line, box in boxed if abs(box[4]) < 20]

    pixels = turned(lettered(["Keep frozen"]), 125)
    assert upright_only(pixels) == []
    (seen,) = rotate_and_merge(pixels, upright_only, every(30))
    assert seen.line.text == "Keep frozen"
    assert np.array(seen.line.quad) == pytest.approx(np.array(reader.read(pixels).lines[0].quad), abs=8)
    assert geometry.corners(seen.box) == pytest.approx(np.array(seen.line.quad), abs=1)


def test_the_library_call_takes_a_path(tmp_path):
    cv2.imwrite(tmp_path / "note.png", lettered(PROSE))
    assert askew.read(tmp_path / "note.png").text == " ".join(PROSE)


def test_typing_errors_are_read_as_they_stand(reader):
    lines = ["I will recieve teh parcel tommorow", "and definately wriet back"]
    assert texts(reader.read(lettered(lines, 16))) == lines
