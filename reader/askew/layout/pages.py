"""Put blocks together as a page, and say how it lies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from askew.geometry import Floats, corners, from_corners, wrap
from askew.results import Block, Line, Order, Page

from .blocks import compose
from .frames import frames, median, project
from .joins import is_right_to_left, is_unspaced
from .planning import plan

_PROSE_WIDTH = 8.0
"""About three words, in line heights. Text is seldom wrapped any narrower."""
_RECEIPT_WIDTH = 36.0
"""In line heights: about 64 characters."""
_AMOUNT = re.compile(r"\d[.,]\d\d\b")
_NUMBERS = ("two", "three", "four", "five", "six")


def assemble(blocks: Iterable[Block], size: tuple[int, int]) -> Page:
    """The page of these blocks, with its angle and description."""
    page = Page(tuple(blocks), size)
    if not (lines := page.lines):
        return page
    boxes = _boxes(lines)
    frame = next(frames(boxes))
    own = boxes[frame.members]
    in_prose = np.array([block.kind == "paragraph" for block in page.blocks for _ in block.lines])[frame.members]
    vertical = abs(float(wrap(frame.angle + 90))) < 45 and _is_unspaced([lines[n] for n in frame.members])
    angle = float(wrap(frame.angle + 90 * vertical))
    phrases = [
        _turn(angle),
        "vertical text" if vertical else _columns(own[in_prose], frame.angle),
        _cut_off(own, size, vertical),
    ]
    sentence = ", ".join(filter(None, phrases))
    return replace(page, angle=round(angle, 1) + 0.0, description=sentence and sentence.capitalize() + ".")


def reorder(page: Page, order: Order) -> Page:
    """The same lines in another order, without recognising them again."""
    if not (lines := page.lines):
        return page
    return replace(page, blocks=tuple(ordered(lines, _boxes(lines), order)))


def ordered(lines: Sequence[Line], boxes: Floats, order: Order) -> Iterator[Block]:
    """The blocks of lines that are all recognised, whose words may then tell more than their boxes."""
    order = "rows" if order == "auto" and _is_receipt(lines, boxes) else order
    groups = plan(boxes, order, is_right_to_left(lines))
    return filter(None, (compose(group, [lines[n] for n in group.indices]) for group in groups))


def _is_receipt(lines: Sequence[Line], boxes: Floats) -> bool:
    """A narrow strip with many amounts has no columns, however its header is set."""
    if sum(bool(_AMOUNT.search(line.text)) for line in lines) < max(4, len(lines) / 10):
        return False
    frame = next(frames(boxes))
    own = boxes[frame.members]
    return bool(np.ptp(project(corners(own), frame.angle)[0]) < _RECEIPT_WIDTH * median(own[:, 3]))


def other_order(page: Page) -> Order:
    """The order that differs most from the page's own, for a command that switches between the two."""
    across = sum(len(block.lines) for block in page.blocks if "\t" in block.text and "\n" in block.text)
    return "columns" if across > len(page.lines) / 4 else "rows"


def _boxes(lines: Sequence[Line]) -> Floats:
    boxes = from_corners(np.array([line.quad for line in lines], dtype=float))
    boxes[:, 2:4] = np.maximum(boxes[:, 2:4], 1e-3)
    return boxes


def _is_unspaced(lines: Sequence[Line]) -> bool:
    text = "".join(line.text for line in lines)
    unread = sum(line.unread_script in ("Hani", "Hans", "Hant", "Jpan") for line in lines)
    return sum(map(is_unspaced, text)) > len(text) / 2 or unread > len(lines) / 2


def _turn(angle: float) -> str:
    side = "left" if angle > 0 else "right"
    if abs(angle) < 10:
        return ""
    if abs(angle) < 60:
        return f"tilted to the {side}"
    return f"sideways, top to the {side}" if abs(angle) < 135 else "upside down"


def _columns(boxes: Floats, angle: float) -> str:
    """Count the runs of prose that stand side by side. A run ends where reading goes back up the page."""
    boxes = boxes[boxes[:, 2] > _PROSE_WIDTH * boxes[:, 3]]
    y = project(boxes[:, :2], angle)[1]
    runs = [run for run in np.split(y, np.flatnonzero(np.diff(y) < -1.5 * boxes[1:, 3]) + 1) if len(run) >= 4]
    depths = np.zeros(len(y), int)
    for run in runs:
        depths += (run.min() <= y) & (y <= run.max())
    count = int(np.sort(depths)[int(0.6 * (len(depths) - 1))]) if runs else 0
    return f"{_NUMBERS[count - 2]} columns" if 2 <= count < len(_NUMBERS) + 2 else ""


def _cut_off(boxes: Floats, size: tuple[int, int], vertical: bool) -> str:
    """The sides, as the text has them, on which lines run into the edge of the picture."""
    quads = corners(boxes)
    middles = (quads + np.roll(quads, -1, axis=1)) / 2
    # For the middle of each box's top, right, bottom and left side: how far it lies outside, in line heights.
    outside = np.maximum(-middles, middles - size).max(-1) / boxes[:, 3:4]
    reaching = (outside > -0.25).sum(0)
    top, bottom = (outside[:, ::2] > 0.3).any(0) & (reaching[2::-2] == 0)
    # A close crop touches both sides. A terminal's text starts at its left edge, but does not cross it.
    right = reaching[1] >= max(2, len(boxes) / 10) and reaching[3] < reaching[1] / 2
    left = (outside[:, 3] > 0.05).sum() >= max(2, reaching[3] / 2) and reaching[1] < reaching[3] / 4
    names = ["at the top", "on the right", "at the bottom", "on the left"]
    names = names[1:] + names[:1] if vertical else names
    sides = [name for name, cut in zip(names, (top, right, bottom, left), strict=True) if cut]
    return "cut off " + " and ".join(sides) if sides else ""
