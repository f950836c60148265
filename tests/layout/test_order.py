import re

import numpy as np
import pytest

from askew import layout
from askew_training.layout.samples import disturb
from rig.drawn_pages import PAGES
from rig.typeset import line, read, turned, typeset

ORDERS = ["auto", "rows", "columns"]


def heard(page):
    return re.sub(r"[\t\n]+", " | ", page.text)


def drawn(name):
    return typeset(PAGES[name][0])


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_heard_as_a_person_reads_it(name):
    assert heard(read(*drawn(name))) == PAGES[name][1]


@pytest.mark.parametrize("name", PAGES)
def test_turning_scaling_and_shuffling_change_nothing(name):
    texts, boxes = drawn(name)
    upright = [(block.kind, block.text) for block in read(texts, boxes).blocks]
    rng = np.random.default_rng(1)
    for angle in [*range(0, 360, 15), 44.6, 179.9, -179.9]:
        shuffled, scale = rng.permutation(len(texts)), rng.uniform(0.4, 25)
        page = read([texts[n] for n in shuffled], turned(boxes, angle)[shuffled] * [*[scale] * 4, 1])
        assert [(block.kind, block.text) for block in page.blocks] == upright, angle


@pytest.mark.parametrize("name", PAGES)
def test_the_order_holds_under_a_detectors_noise(name):
    texts, boxes = drawn(name)
    rng = np.random.default_rng(2)
    wanted = PAGES[name][1].replace("|", "").split()
    pages = [read(texts, disturb(boxes, rng, 0.7, rng.uniform(-180, 180))) for _ in range(20)]
    assert sum(page.text.split() == wanted for page in pages) >= 18


@pytest.mark.parametrize("order", ORDERS)
def test_every_box_is_planned_exactly_once(order):
    rng = np.random.default_rng(3)
    for count in [0, 1, 2, 3, 5, 8, 20, 60, 129, 400] * 3:
        spread, fan = rng.choice([0, 30, 3000]), rng.choice([0, 3, 180])
        sizes = rng.choice([0, 1, 16, 16, 16, 400], (count, 2))
        boxes = np.column_stack([rng.uniform(0, spread, (count, 2)), sizes, rng.uniform(-fan, fan, count)])
        assert sorted(n for group in layout.plan(boxes, order) for n in group.indices) == list(range(count))


def test_a_table_of_five_thousand_cells_is_read_by_row():
    boxes = np.array(
        [[100 * column, 24 * row, 40 + (row * column) % 30, 16, 0] for row in range(500) for column in range(10)]
    )
    assert [n for group in layout.plan(turned(boxes, 33)) for n in group.indices] == list(range(5000))


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("columns", ["heading", "paragraph"]),
        ("table", ["table"]),
        ("list", ["paragraph", "list"]),
        ("cards", ["heading", "paragraph"] * 6),
    ],
)
def test_blocks_have_their_kinds(name, kinds):
    assert [block.kind for block in read(*drawn(name)).blocks] == kinds


def test_a_sidebar_is_a_list_before_the_text():
    assert [block.kind for block in read(*drawn("sidebar")).blocks][-4:] == [
        "list",
        "heading",
        "paragraph",
        "paragraph",
    ]


def test_labels_and_values_make_a_form():
    [form] = [block for block in read(*drawn("dialog")).blocks if block.kind == "form"]
    assert form.text == "Address:\tfiles.example.org\nPort:\t2222\nUser name:\treader"


def test_an_empty_cell_keeps_its_tab():
    assert "\nNight mail\t23:30\t\t58.20\n" in read(*drawn("table")).text


def test_a_box_without_text_leaves_its_row_in_place():
    texts, boxes = drawn("table")
    page = read([None if text == "Highland" else text for text in texts], boxes)
    assert "23.50\n\t09:05\t13:10\t41.00\n" in page.text


def test_a_table_can_be_read_down_and_back_again():
    page = read(*drawn("table"))
    assert layout.other_order(page) == "columns"
    down = layout.reorder(page, "columns")
    assert heard(down).startswith("Train | Coastal | Highland | Night mail | Valley | Leaves | 08:15 | 09:05 |")
    assert layout.reorder(down, "rows").text == page.text
    assert layout.reorder(down, "auto") == page


def test_columns_can_be_read_across():
    page = read(*drawn("columns"))
    assert layout.other_order(page) == "rows"
    across = layout.reorder(page, "rows")
    assert across.blocks[1].text.startswith("Boats come in before the light\tand the nets are hung along the\nhas gone")
    assert heard(layout.reorder(across, "columns")) == PAGES["columns"][1]


@pytest.mark.parametrize("angle", [0, 90, 200])
@pytest.mark.parametrize("label", [[20, 160, 120, 16, 90], [300, 160, 200, 40, 25]], ids=["sideways", "stamp"])
def test_turned_text_waits_for_the_end_of_the_paragraph(label, angle):
    texts, boxes = drawn("columns")
    page = read([*texts, "PAID IN FULL"], turned(np.vstack([boxes, label]), angle))
    assert heard(page) == PAGES["columns"][1] + " | PAID IN FULL"


def test_two_lines_run_together_do_not_interleave_the_columns():
    rng = np.random.default_rng(4)
    boxes = [
        [x + width / 2, 21 * row, width, 16, 0] for x in (0, 330) for row, width in enumerate(rng.uniform(270, 305, 24))
    ]
    boxes[11] = [315, 21 * 11, 630, 16, 0]
    del boxes[24 + 11]
    assert [n for group in layout.plan(np.array(boxes)) for n in group.indices] == list(range(47))


def test_a_right_to_left_page_starts_at_the_right():
    texts, boxes = drawn("table")
    boxes[:, 0] = 600 - boxes[:, 0]
    page = read([f"خانة{'ب' * n}" for n in range(len(texts))], boxes)
    assert [len(line.text) - 4 for line in page.lines] == list(range(len(texts)))
    assert layout.reorder(page, "rows").lines == page.lines


def test_vertical_japanese_is_read_down_from_the_right():
    texts = ["朝早く港に船が入ってきて市場の人たちが", "魚を並べはじめると町は急ににぎやかにな", "りました。"]
    boxes = np.array([[500 - 32 * n, 100 + 10 * len(text), 20 * len(text), 20, -90] for n, text in enumerate(texts)])
    page = read(texts[::-1], boxes[::-1])
    assert page.text == "".join(texts)
    assert (page.angle, page.description) == (0, "Vertical text.")


def test_a_level_title_comes_before_vertical_text():
    boxes = np.array([[500 - 32 * n, 300, 380, 20, -90] for n in range(8)] + [[400, 50, 120, 30, 0]])
    assert read(["朝早く港に船が入ってきて市場の人たちが"] * 8 + ["港の朝"], boxes).lines[0].text == "港の朝"


def test_a_digit_at_a_wrong_angle_stays_in_its_row():
    texts, boxes = drawn("keypad")
    boxes[texts.index("8"), 4], boxes[texts.index("1"), 4] = 180, 70
    assert heard(read(texts, boxes)) == PAGES["keypad"][1]


@pytest.mark.parametrize(("amount", "by_rows"), [("{}.50", True), ("Row {}", False)])
def test_a_strip_of_amounts_is_read_across_whatever_its_boxes_suggest(amount, by_rows):
    left = [
        "Fresh rye bread with",
        "seeds and a little",
        "salt from the coast",
        "in a paper bag that",
        "keeps it warm for",
    ]
    texts, boxes = typeset(
        "\n".join(f"{words:<28}the next shelf is {amount.format(n)}" for n, words in enumerate(left))
    )
    blocks = layout.ordered(list(map(line, texts, boxes)), boxes, "auto")
    assert ([each.text for block in blocks for each in block.lines] == texts) == by_rows
