"""Pages drawn as monospaced text, turned into the lines that the detector and the recognizer would give."""

import re
from textwrap import dedent

import numpy as np

from askew import layout
from askew.geometry import axes, corners
from askew.results import Line, Word

ADVANCE, HEIGHT = 8, 16


def line(text, box):
    quad = tuple(map(tuple, corners(np.array(box, dtype=float)).tolist()))
    return Line(text, 1.0, quad, tuple(Word(word, 1.0, quad) for word in text.split()))


def typeset(drawing, pitch=21):
    """The texts and their boxes. Two spaces part boxes, a blank line is a small gap, and `#` starts large type."""
    texts, boxes, top = [], [], 40
    for row in dedent(drawing).strip("\n").split("\n"):
        scale = 1.6 if "#" in row else 1
        for found in re.finditer(r"\S+(?: \S+)*", row):
            text, own = found[0].lstrip("#"), 1.6 if found[0].startswith("#") else 1
            width = len(text) * ADVANCE * own
            texts.append(text)
            boxes.append([40 + found.start() * ADVANCE + width / 2, top + pitch * scale / 2, width, HEIGHT * own, 0])
        top += pitch * scale if row.strip() else 0.75 * pitch
    return texts, np.array(boxes, dtype=float)


def turned(boxes, angle):
    """The page turned about its middle, in a picture 4,000 pixels square."""
    centres = (boxes[:, :2] - boxes[:, :2].mean(0)) @ np.stack(axes(angle)) + 2000
    return np.column_stack([centres, boxes[:, 2:4], boxes[:, 4] + angle])


def read(texts, boxes, order="auto", size=(4000, 4000)):
    """The page, by the steps that the reader takes. A text of None is a box that held none."""
    lines = [text and line(text, box) for text, box in zip(texts, boxes, strict=True)]
    groups = layout.plan(boxes, order, layout.is_right_to_left(lines))
    blocks = (layout.compose(group, [lines[n] for n in group.indices]) for group in groups)
    return layout.assemble(filter(None, blocks), size)
