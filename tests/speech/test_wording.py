import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askew.results import Doubt
from askew_ui.speech import Review, passage_of, plain_blocks, spelling
from askew_ui.speech.sentences import LONGEST, inert, punctuated, sentences
from speech.helpers import block


def pieces(text):
    return [text[start:end] for start, end, _ in sentences(text)]


def said(passages):
    return " ".join(passage.text for passage in passages)


@pytest.mark.parametrize(
    "expected",
    [
        ["Save it?", "Yes.", "Do!"],
        ["Dr. Weber paid 3.50 e.g. for tea.", "Then he left."],
        ["It is OK.", "Go on."],
        ["今日は晴れ。", "明日は雨。"],
    ],
)
def test_sentences(expected):
    assert pieces(" ".join(expected)) == expected


def test_cells_and_rows_are_parted():
    assert pieces("Tea\t3.50\nCake\t4") == ["Tea", "3.50", "Cake", "4"]
    assert punctuated("Tea\t3.50\nCake:\t4") == "Tea, 3.50. Cake: 4"


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.text("aB. \t\n![\0。", max_size=40), st.integers(1, 40))
def test_no_text_is_lost_or_left_as_a_command(part, times):
    text = inert(part * times)
    assert len(text) == len(part) * times and "[[" not in text and "\0" not in text
    assert "".join("".join(pieces(text)).split()) == "".join(text.split())
    assert all(0 < len(piece) <= LONGEST for piece in pieces(text))


@pytest.mark.parametrize(
    ("word", "doubt", "remark"),
    [
        ("X7l9", Doubt(2, "1"), " (character 3: letter l or digit one)"),
        ("€10.50", Doubt(3, ""), " (character 4: dot or nothing)"),
        ("bill@example.org", Doubt(3, "I"), " (character 4: letter l or capital I)"),
        ("O", Doubt(0, "0"), " (capital O or digit zero)"),
        ("Hello", Doubt(2, "I"), ""),
    ],
)
def test_doubt_is_admitted_only_where_a_listener_cannot_mend_it(word, doubt, remark):
    assert passage_of(block(f"Use {word} now", doubts={word: (doubt,)})).text == f"Use {word}{remark} now"


def test_highlight_skips_our_remarks():
    source = block("Code X7l9 today", doubts={"X7l9": (Doubt(2, "1"),)})
    passage = passage_of(source)
    for heard, shown in ("today", "today"), ("digit", "X7l9"), ("Code", "Code"):
        start, end = passage.source(at := passage.text.index(heard), at + len(heard))
        assert source.text[start:end] == shown


def test_spelling():
    assert spelling("aB-0", (Doubt(3, "O"),)) == "a, capital B, hyphen, digit zero or capital O"
    assert spelling("lI", phonetic=True) == "Lima, capital India"


def test_review_walks_blocks_lines_and_words():
    review = Review(
        [block("Title"), block("A hyphen-", "ated word", "ends here."), block("Tea 3", "Cake 4", kind="table")]
    )
    assert said(review.move("word", -1)) == "Top. Title"
    assert said(review.move("line", 1)) == "A hyphenated"
    assert said(review.move("word", 1)) == "hyphenated"
    assert said(review.move("word", 1)) == review.word.text == "word"
    assert said(review.spell()) == "w, o, r, d"
    assert said(review.onwards()) == "word ends here. Tea\t3\nCake\t4"
    assert said(review.move("block", 1)) == "Tea\t3\nCake\t4"
    assert said(review.move("line", 1)) == "Cake\t4"
    assert said(review.move("line", 1)) == "Bottom. Cake\t4"


def test_review_of_clipboard_text_and_of_nothing():
    review = Review(plain_blocks("One two\r\nthree\r\n\r\n  Four ?"))
    assert [said(review.move("word", 1)) for _ in range(4)] == ["two", "three", "Four", "question mark"]
    assert said(Review().spell()) == "There is no text to review."
