import numpy as np
import pytest

from askew import layout
from rig.drawn_pages import PAGES
from rig.typeset import read, turned, typeset


@pytest.mark.parametrize(
    ("name", "angle", "description"),
    [
        ("dialog", 0, ""),
        ("table", 4, ""),
        ("sidebar", 0, ""),
        ("chat", 0, ""),
        ("columns", 0, "Two columns."),
        ("columns", 178, "Upside down, two columns."),
        ("receipt", 90, "Sideways, top to the left."),
        ("receipt", -90, "Sideways, top to the right."),
        ("receipt", -30, "Tilted to the right."),
    ],
)
def test_the_description_says_how_the_page_lies(name, angle, description):
    texts, boxes = typeset(PAGES[name][0])
    page = read(texts, turned(boxes, angle))
    assert (page.description, page.angle) == (description, angle)


def test_the_side_that_is_cut_off_is_the_texts_own():
    texts, boxes = typeset(PAGES["columns"][0])
    size = (575, 400)
    assert read(texts, boxes, size=size).description == "Two columns, cut off on the right."
    upside_down = np.column_stack([size - boxes[:, :2], boxes[:, 2:4], boxes[:, 4] + 180])
    assert read(texts, upside_down, size=size).description == "Upside down, two columns, cut off on the right."


def test_a_close_crop_is_not_cut_off():
    boxes = np.array([[201, 9 + 21 * n, 400, 16, 0] for n in range(3)])
    assert read(["some words"] * 3, boxes, size=(402, 60)).description == ""


def test_an_empty_page_has_nothing_to_say():
    page = layout.assemble([], (10, 10))
    assert (page.text, page.description) == ("", "")
    assert layout.reorder(page, "rows") == page
