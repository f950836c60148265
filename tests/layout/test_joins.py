import numpy as np
import pytest

from askew import layout
from askew.results import Line
from rig.drawn_pages import PAGES
from rig.typeset import read, typeset


def paragraph(*texts):
    return read(texts, np.array([[300, 100 + 21 * n, 400, 16, 0] for n in range(len(texts))]))


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("we read the infor-", "mation twice", "we read the information twice"),
        ("we read the infor\u00ad", "mation twice", "we read the information twice"),
        ("она читала инфор-", "мацию вслух", "она читала информацию вслух"),
        ("PLEASE READ THE INFOR-", "MATION TWICE", "PLEASE READ THE INFORMATION TWICE"),
        ("it is a well-", "known fact", "it is a well-known fact"),
        ("an old Anglo-", "Saxon word", "an old Anglo-Saxon word"),
        ("your code is XK7-", "42b for today", "your code is XK7-42b for today"),
        ("see pages 10-", "12 of the book", "see pages 10-12 of the book"),
        ("pass the flag --dry-", "run to it", "pass the flag --dry-run to it"),
        ("one log-in, then a log-", "in again", "one log-in, then a log-in again"),
        ("both the short-", "and long-term plans", "both the short- and long-term plans"),
        ("it was late -", "far too late", "it was late - far too late"),
        ("go to example.org/", "help for more", "go to example.org/help for more"),
        ("今天的天气非常", "适合出去散步", "今天的天气非常适合出去散步"),
        ("오늘은 날씨가 아주", "좋아서 산책을 했다", "오늘은 날씨가 아주 좋아서 산책을 했다"),
    ],
)
def test_a_wrapped_line_is_joined(above, below, joined):
    assert paragraph(above, below, "end").text.removesuffix("end").strip() == joined


def test_both_halves_of_a_broken_word_have_a_span():
    [block] = paragraph("we read the infor-", "mation twice").blocks
    halves = [(block.text[span.start : span.end], span.word.text) for span in block.spans[3:5]]
    assert halves == [("infor", "infor-"), ("mation", "mation")]


@pytest.mark.parametrize("name", PAGES)
def test_each_word_has_its_span(name):
    for block in read(*typeset(PAGES[name][0])).blocks:
        assert [span.word for span in block.spans] == [word for line in block.lines for word in line.words]
        assert [block.text[span.start : span.end] for span in block.spans] == block.text.split()


def test_lines_of_code_stay_apart():
    code = ["total = add(first, second);", "share = divide(total, two);", "print(total, share, width);"]
    assert paragraph(*code).text.split("\n") == code


def test_a_line_in_an_unread_script_is_kept_without_text():
    [group] = layout.plan(np.array([[100, 100, 80, 16, 0]]))
    unread = Line("", 0.0, ((0, 0),) * 4, (), "Jpan")
    block = layout.compose(group, [unread])
    assert (block.lines, block.text) == ((unread,), "")
    assert layout.compose(group, [None]) is None
