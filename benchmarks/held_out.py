"""Figures on text rendered in fonts that were kept out of training.

python benchmarks/held_out.py MATERIAL languages|codes|scripts [--seed N]
"""

import argparse
import random
import re
import string
from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from scoring import heading, row

import askew
from askew.geometry import Pixels
from askew.languages import LANGUAGES
from askew.recognize.alphabet import UNREAD_SCRIPTS
from askew.recognize.lexicon import folded
from askew_training.synth import paint
from askew_training.synth.glyphs import Pen
from askew_training.synth.material import Material

_SAME_LETTER = str.maketrans("şţς", "șțσ")
"""Romanian is typed with either cedillas or commas, and capitals have only one sigma."""


def render(pen: Pen, lines: list[str]) -> Pixels:
    ground = paint.any_colour(1)
    pixels, ink = paint.flat(ground, 760, int(pen.cap * 2.2 * len(lines)) + 50), paint.ink_for(ground, 150, 1, False)
    for n, line in enumerate(lines):
        paint.lay(pixels, pen.stamp(line).mask, ink, 20, 15 + int(n * 2.2 * pen.cap))
    return pixels


def any_pen(material: Material, needs: str, script: str = "", common: bool = False) -> Pen:
    """Text of about 13 to 22 pixels."""
    faces = material.family(needs, common)
    face = random.choices(faces, [0.2 if face.italic or face.bold else 1 for face in faces])[0]
    return Pen(face, random.uniform(9, 15), random.choice(("grey", "subpixel", "hinted")), script=script)


def words_of(material: Material, topic: str) -> Iterator[str]:
    return chain.from_iterable(random.choice(material.corpus[topic]).split() for _ in repeat(None))


def languages(material: Material) -> None:
    heading("language", "words F1", "words")
    for code, language in LANGUAGES.items():
        if language.pack:
            continue
        reader, words, right, total = askew.Reader([code]), words_of(material, code), 0, 0
        for _ in range(48):
            pen = any_pen(material, language.letters)
            lines = [line for _ in range(8) if (line := pen.fill(words, 700))]
            truth, read = (
                Counter(re.findall(r"[^\W_]+", folded(text).translate(_SAME_LETTER)))
                for text in (" ".join(lines), " ".join(line.text for line in reader.read(render(pen, lines)).lines))
            )
            right, total = right + (truth & read).total(), total + truth.total() + read.total()
        row(language.name, f"{200 * right / total:.1f}", total // 2)


def codes(material: Material) -> None:
    heading("fonts", "codes read wrong", "of those flagged, %", "read right", "of those flagged, %")
    row("held out", *_code_counts(material, common=False))
    row("common, trained on", *_code_counts(Material(material.root), common=True))


def _code_counts(material: Material, common: bool) -> Iterator[object]:
    reader, counts = askew.Reader(), Counter[tuple[bool, bool]]()
    kinds = (
        string.ascii_uppercase + string.digits,
        string.ascii_letters + string.digits,
        "0123456789abcdef",
        string.digits,
    )
    for _ in range(300):
        lines = ["".join(random.choices(random.choice(kinds), k=random.randint(6, 10))) for _ in range(10)]
        for line in reader.read(render(any_pen(material, string.ascii_letters, common=common), lines)).lines:
            counts[line.text in lines, any(word.doubts for word in line.words)] += 1
    for right in (False, True):
        count = counts[right, True] + counts[right, False]
        yield from (count, f"{100 * counts[right, True] / count:.1f}")


def scripts(material: Material) -> None:
    """The fonts of these scripts are not held out; the text is."""
    reader = askew.Reader()
    heading("script", "lines", "named rightly, %", "read as Latin, %")
    for script in UNREAD_SCRIPTS:
        words = (word for word in words_of(material, script) if not re.search("[A-Za-z]", word))
        read, count = [], 0
        for _ in range(16):
            pen = any_pen(material, script, script)
            lines = [line for _ in range(6) if (line := pen.fill(words, 600))] or ["."]
            read, count = [*read, *reader.read(render(pen, lines)).lines], count + len(lines)
        named = sum(line.unread_script == script for line in read)
        junk = sum(bool(re.search(r"[^\W\d_]", line.text)) for line in read)
        row(script, count, f"{100 * named / max(count, len(read)):.0f}", f"{100 * junk / count:.0f}")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (languages, codes, scripts)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("material", type=Path)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    random.seed(given.seed)
    np.random.seed(given.seed)
    measures[given.measure](Material(given.material, held_out=True))
