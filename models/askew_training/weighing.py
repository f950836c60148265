"""Fit what each trait of a reading is worth, on lines in held-out fonts and text."""

import random
from collections.abc import Iterator
from unittest.mock import patch

import torch

from askew import geometry
from askew.languages import LANGUAGES, Language
from askew.recognize import choosing, traits
from askew.recognize.alphabet import to_shapes
from askew.recognize.lexicon import Lexicon
from askew.recognize.recognizer import Glance, Recognizer
from askew_models.runtime import WEIGHTS
from askew_training.fitting import least
from askew_training.synth import paint, text, wear
from askew_training.synth.glyphs import Pen
from askew_training.synth.material import Material

_LINES = 9000
_MISSPELT = 0.04
"""The share of words with a slip in them. They stand for names and typing errors, which must be read as written."""

Case = tuple[list[choosing.Candidate], list[bool]]
"""The readings of one place, and which are right."""


def _with_slips(words: Iterator[str], letters: str) -> Iterator[str]:
    for word in words:
        at = random.randrange(len(word))
        slip = word[:at] + random.choice(("", random.choice(letters))) + word[at + random.randint(0, 1) :]
        yield slip if slip and paint.chance(_MISSPELT) else word


def _cases_of_line(material: Material, recognizer: Recognizer, language: Language, topic: str) -> Iterator[Case]:
    face = random.choice(material.family(text.needs_of(topic)))
    pen = Pen(face, paint.log_uniform(7, 18), case=random.choices(("as is", "upper", "title"), (7, 2, 1))[0])
    if not (line := pen.fill(_with_slips(text.words_on(material, topic, False), language.letters), 450)):
        return
    stamp = pen.stamp(line)
    pixels = paint.flat((255, 255, 255), *stamp.mask.shape[::-1])
    paint.lay(pixels, stamp.mask, (0, 0, 0), 0, 0)
    pixels = wear.photographed(pixels, pen.cap) if paint.chance(0.4) else pixels
    box, found = geometry.from_corners(stamp.label.quad())[None], []
    candidates = choosing.candidates

    def noted(*given):  # type: ignore[no-untyped-def]
        found.append(candidates(*given))
        return found[-1]

    with patch.object(choosing, "candidates", noted):
        recognizer.read(pixels, box, 0 * box[:, 0], "Latn", Glance("careful"))
    for each in found:
        if any(right := [f" {shapes} " in f" {to_shapes(line)} " for shapes, _, _ in each]):
            yield each, right


def cases(material: Material) -> Iterator[Case]:
    """A third are English. One in eight is in a language that the reader was not told of."""
    table = (WEIGHTS / "lexicon.bin").read_bytes()
    others = [code for code, language in LANGUAGES.items() if not language.pack] + ["vi", "el"] * 4
    recognizers = {code: Recognizer(WEIGHTS, Lexicon(table, [LANGUAGES[code]])) for code in set(others)}
    for _ in range(_LINES):
        code = "en" if paint.chance(0.35) else random.choice(others)
        topic = random.choice(("prose", "prose", "manuals", "en", "code")) if code == "en" else code
        chosen = "en" if paint.chance(0.12) else code
        yield from _cases_of_line(material, recognizers[chosen], LANGUAGES[code], topic)


def fit(all_cases: list[Case]) -> dict[str, float]:
    """The worths under which the right readings are likeliest."""
    names, most = list(traits.WORTH), max(len(right) for _, right in all_cases)
    rows, absent = torch.zeros(len(all_cases), most, 1 + len(names)), torch.ones(len(all_cases), most, dtype=torch.bool)
    wrong = absent.clone()
    for n, (candidates, right) in enumerate(all_cases):
        rows[n, : len(right)] = torch.tensor(
            [[chance, *(own[name] for name in names)] for _, chance, own in candidates]
        )
        rows[n, : len(right), 0].log_()
        absent[n, : len(right)], wrong[n, : len(right)] = False, ~torch.tensor(right)

    def loss(worths: torch.Tensor) -> torch.Tensor:
        scores = rows @ worths
        surprise = scores.masked_fill(absent, -1e4).logsumexp(1) - scores.masked_fill(wrong, -1e4).logsumexp(1)
        return surprise.sum() + 0.3 * worths.square().sum()

    # The first is the power of the network's chance, about 0.85. The reader uses 1, as most fonts are familiar to it.
    return dict(zip(names, least(loss, rows.shape[2])[1:], strict=True))


def word_worths(material: Material) -> dict[str, float]:
    return fit(list(cases(material)))
