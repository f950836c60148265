import random

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

import askew
from askew_ui.speech.news import News, Sighting
from askew_ui.watch import Watch
from rig.documents import bgr, lettering


def rows(*texts):
    return [Sighting(text, 0, 40 * row, 300, 40 * row + 30) for row, text in enumerate(texts) if text]


def heard(*frames):
    """Each frame is a line, or a tuple of lines. They come four to the second, to a voice that is always free."""
    news, said = News(), []
    for count, frame in enumerate(frames):
        news.update(rows(frame) if isinstance(frame, str) else rows(*frame), count / 4)
        said += news.take(count / 4)
    return said


def held(*frames):
    return [frame for frame in frames for _ in range(2)]


def test_each_subtitle_is_said_once_despite_jitter():
    chance = random.Random(1)
    lines = ["Where were you last night?", "Nobody will believe that story.", "I was at home, all alone."]

    def jittered(line):
        slips = [("l", "I"), ("o", "0"), (" ", ""), ("night", "nighl"), ("story", "stery"), (".", ""), (line, "")]
        return line.replace(*chance.choice(slips), 1)

    frames = [frame for line in lines for frame in [line, line, *(jittered(line) for _ in range(30))]]
    assert heard(*frames) == lines


@pytest.mark.parametrize(
    "pair",
    [
        ("HP 80", "HP 30"),
        ("Your balance today is 1000 gold coins", "Your balance today is 1001 gold coins"),
        ("Speed 1.5", "Speed 15"),
        ("Temperature 5", "Temperature -5"),
        ("The cellar door is now locked", "The cellar door is now unlocked"),
        ("The cellar door is not open", "The cellar door is now open"),
        ("Player A wins the round", "Player B wins the round"),
        ("You can go through there", "You can't go through there"),
    ],
)
def test_a_small_real_change_is_said_and_so_is_its_undoing(pair):
    assert heard(*held(*pair, pair[0])) == [*pair, pair[0]]


def test_one_frame_of_nonsense_is_not_news():
    assert heard("HP 80", "HP 30", "HP 80", "HP 80", ("HP 80", "wVv"), "HP 80", "", "HP 80", "HP 80") == ["HP 80"]


def test_typed_text_is_said_whole_and_a_growing_caption_only_in_its_new_part():
    line = "Welcome to the village"
    frames = [line[:count] for count in range(0, len(line), 2)]
    assert heard(*frames, line, line, *held(f"{line} of Oakvale")) == [line, "of Oakvale"]


def test_scrolling_chat_and_a_logo():
    frames = held(("News 24", "one apple", "two pears"), ("News 24", "two pears", "three plums"))
    assert heard(*frames) == ["News 24", "one apple", "two pears", "three plums"]


def test_a_line_that_returns_much_later_is_said_again():
    assert heard("Help!", *[""] * 20, "Help!", "Help!") == ["Help!", "Help!"]


def test_a_bare_number_gets_its_label():
    news = News()
    for now, value in enumerate(["80", "30", "30"]):
        news.update([Sighting("Health", 0, 0, 80, 30), Sighting(value, 200, 0, 240, 30)], now / 4)
        said = news.take(now / 4)
    assert said == ["Health 30"]


def test_lines_that_went_while_the_voice_was_busy_are_dropped():
    news = News()
    for count, frame in enumerate(held(("Slide", "first thing", "note"), *[("Slide", "second thing")] * 8)):
        news.update(rows(*frame), count / 4)
    assert news.take(5) == ["Slide", "second thing"]


def screen(health, caret=False):
    image = lettering("Dragon Quest", (640, 480), 32)
    draw = ImageDraw.Draw(image)
    draw.text((12, 400), f"Health {health}", "black", ImageFont.truetype("DejaVuSans.ttf", 32))
    if caret:
        draw.line((300, 200, 300, 230), "black")
    return bgr(image)


def test_only_changed_rows_are_read_again():
    reader, heights = askew.Reader(), []
    watch = Watch(lambda pixels: heights.append(len(pixels)) or reader.read(pixels))
    assert watch.look(screen(80))
    assert watch.take() == ["Dragon Quest", "Health 80"]

    noisy = screen(80) ^ np.random.default_rng(0).integers(0, 8, (480, 640, 3), np.uint8)
    assert not any(map(watch.look, [screen(80), noisy, screen(80, caret=True)]))
    assert heights == [480]

    assert [watch.look(screen(30)), watch.look(screen(30))] == [False, True]
    assert watch.take() == ["Health 30"]
    assert len(heights) == 2 and heights[1] < 140

    resized = screen(30)[:460, :600]
    assert not watch.look(resized) and not watch.look(resized)
