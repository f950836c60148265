"""Lines of text as coverage masks."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from askew.geometry import Floats, Pixels
from askew_training.synth.faces import Face
from askew_training.synth.scene import ABOVE, BELOW, Label, straight_label

MASTER_EM = 44
"""Unhinted text is drawn at this size and scaled."""
Smoothing = Literal["grey", "subpixel", "hinted", "none"]


@dataclass(frozen=True)
class Stamp:
    mask: Pixels
    """One channel, or three with subpixel smoothing."""
    baseline: float
    edges: Floats
    label: Label


class Variant(NamedTuple):
    """Other forms that a font may hold for its characters."""

    features: tuple[str, ...] | None = None
    language: str | None = None
    borrowed: str = ""
    """Letters that are drawn in their cursive form, which the font holds as another character."""

    def options(self) -> dict[str, Any]:
        return {"features": self.features, "language": self.language}


class Redesign(NamedTuple):
    """Proportions that the font's designer did not choose."""

    x_height: float
    """Its rise, in cap heights."""
    accents: float
    descenders: float
    """How much these are stretched."""
    weight: float
    """From -1 to 1."""
    weighted_strokes: tuple[int, int]

    def applied(self, ink: Pixels, baseline: int, cap: float) -> Pixels:
        heights = np.array([-1, 0, 0.72, 1, 2.0])
        moved = np.array([-self.descenders, 0, 0.72 + self.x_height, 1, 1 + self.accents])
        rows = baseline - cap * np.interp((baseline - np.arange(len(ink)) - 0.5) / cap, moved, heights) - 0.5
        x, y = np.meshgrid(np.arange(ink.shape[1], dtype=np.float32), rows.astype(np.float32))
        ink = cv2.remap(ink, x, y, cv2.INTER_LINEAR)
        other = (cv2.dilate if self.weight > 0 else cv2.erode)(ink, np.ones(self.weighted_strokes, np.uint8))
        return cv2.addWeighted(ink, 1 - abs(self.weight), other, abs(self.weight), 0)


_PLAIN = Variant()
_CURSIVE = dict(zip("γθφκβεπρυтипдк", "ɣϑϕϰϐɛϖϱumungk", strict=True))
WITHOUT_TONOS = str.maketrans("ΆΈΉΊΌΎΏάέήίόύώΐΰ", "ΑΕΗΙΟΥΩαεηιουωϊϋ")
_VARIANTS = (Variant(("onum",)), Variant(("onum", "salt")), Variant(("onum", "pnum")), Variant(("zero",)))


def any_variant(topic: str) -> Variant:
    """Old-style figures and other alternates, or a language's own forms of Cyrillic and Greek."""
    if topic in ("bg", "sr", "mk", "uk", "ru", "be") and random.random() < (0.5 if topic == "bg" else 0.2):
        return Variant(None, "sr" if topic in ("sr", "mk") else "bg", random.choice(("", "", "тип", "типдк")))
    if topic == "el" and random.random() < 0.6:
        # Greek capitals take no accents, but a program that does not know the language leaves them on.
        return Variant(None, random.choice(("el", None, None)), "".join(random.sample("γγγθφκβεπρυ", 2)))
    return random.choice(_VARIANTS) if random.random() < 0.2 else _PLAIN


def any_redesign() -> Redesign:
    spread = random.uniform
    strokes = random.choice(((1, 3), (3, 1), (3, 3)))
    return Redesign(spread(-0.09, 0.07), spread(0.75, 1.1), spread(0.75, 1.25), spread(-0.45, 0.6), strokes)


def draw(font: ImageFont.FreeTypeFont, text: str, variant: Variant = _PLAIN) -> tuple[Pixels, int, int]:
    """The ink, and its offset from the pen."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls", **variant.options()))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, "ls", **variant.options())
    return np.asarray(image), left, top


class _Glyphs(dict[str, tuple[Pixels, int, int, float]]):
    def __init__(self, path: str, em: int, variant: Variant) -> None:
        self.path, self.em, self.variant = path, em, variant

    def __missing__(self, character: str) -> tuple[Pixels, int, int, float]:
        font = open_font(self.path, self.em, any(self.variant.options().values()))
        form = _CURSIVE[character] if character in self.variant.borrowed else character
        if form != character and np.array_equal(draw(font, form)[0], draw(font, "\uffff")[0]):
            form = character  # The font lacks it.
        self[character] = (*draw(font, form, self.variant), font.getlength(form, **self.variant.options()))
        return self[character]


@lru_cache(400)
def open_font(path: str, em: int, shaping: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, em, layout_engine=ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC)


_glyphs = lru_cache(6000)(_Glyphs)


@dataclass(frozen=True)
class Pen:
    face: Face
    cap: float
    """The cap height in pixels; hinting rounds it."""
    smoothing: Smoothing = "grey"
    tracking: float = 0.0
    """Extra room after each character, in ems."""
    spacing: float = 1.0
    stretch: float = 1.0
    case: Literal["as is", "upper", "title"] = "as is"
    script: str = ""
    """A script that needs shaping."""
    kerned: bool = False
    sideways: bool = False
    """Each character lies on its side, so that the line is vertical text once it is turned."""
    variant: Variant = _PLAIN
    redesign: Redesign | None = None

    @cached_property
    def _em(self) -> int:
        hinted = self.smoothing in ("hinted", "none") or self.cap > 36
        return max(9, round(self.cap / self.face.cap_height)) if hinted else MASTER_EM

    @cached_property
    def _scale(self) -> float:
        return self.cap / self.face.cap_height / MASTER_EM if self._em == MASTER_EM else 1.0

    @property
    def _glyphs(self) -> _Glyphs:
        return _glyphs(self.face.path, self._em, self.variant)

    def _advances(self, text: str) -> list[float]:
        glyphs, extra = self._glyphs, self.tracking * self._em
        return [(glyphs[c][3] + extra * 2) * self.spacing if c == " " else glyphs[c][3] + extra for c in text]

    def _writable(self, word: str) -> str:
        if self.script:
            return re.sub(r"[!-~]", lambda sign: sign[0] * (sign[0] in self.face.characters), word)
        if self.case == "upper" or self.face.capitals_only:
            word = word.upper().translate(WITHOUT_TONOS if self.variant.language == "el" else {})
        elif self.case == "title":
            word = word[:1].upper() + word[1:]
        return "".join(c for c in word if c in self.face.characters)

    def fill(self, words: Iterator[str], width: float, most: int = 99) -> str:
        """The next words, as many as fit."""
        joint = "" if self.script in ("Hani", "Jpan", "Thai") else " "
        taken: list[str] = []
        room = width / self._scale / self.stretch
        for _ in range(most):
            word = self._writable(next(words))
            if (needed := sum(self._advances(word + joint))) < room:
                taken += [word] * bool(word)
                room -= needed
            elif taken or random.random() < 0.3:
                break
        return joint.join(taken)

    def _ink(self, text: str) -> tuple[Pixels, int, Floats]:
        em = self._em
        margin, baseline = em // 2, round(1.25 * em)
        edges = np.cumsum([0.0, *self._advances(text)])
        if self.sideways:
            inks = [np.rot90(self._glyphs[c][0]) for c in text]
            pieces = [(ink, (em - ink.shape[1]) // 2, -round(0.38 * em + len(ink) / 2)) for ink in inks]
        elif self.script or self.kerned:
            font = open_font(self.face.path, em, True)
            edges *= font.getlength(text, **self.variant.options()) / max(1, edges[-1])
            pieces = [draw(font, text, self.variant)]
        else:
            glyphs = self._glyphs
            pieces = [glyphs[c][:3] for c in text]
        canvas = np.zeros((round(1.75 * em), int(edges[-1]) + 2 * margin), np.uint8)
        for (ink, left, top), pen in zip(pieces, edges.tolist(), strict=False):
            x, y = max(0, round(margin + pen + left)), max(0, baseline + top)
            place = canvas[y : y + ink.shape[0], x : x + ink.shape[1]]
            np.maximum(place, ink[: place.shape[0], : place.shape[1]], out=place)
        edges[-1] -= 0 if self.script or self.kerned else self.tracking * em
        if self.redesign and em >= MASTER_EM and not self.script:
            canvas = self.redesign.applied(canvas, baseline, em * self.face.cap_height)
        return canvas, baseline, edges + margin

    def stamp(self, text: str) -> Stamp:
        mask, baseline, edges = self._ink(text)
        rows, columns = mask.shape
        width, height = max(1, round(columns * self._scale * self.stretch)), max(1, round(rows * self._scale))
        if self.smoothing == "subpixel":
            thirds = cv2.resize(mask, (width * 3, height), interpolation=cv2.INTER_AREA)
            mask = np.ascontiguousarray(cv2.blur(thirds, (3, 1)).reshape(height, width, 3)[..., ::-1])
        elif self.smoothing == "none":
            mask = cv2.threshold(cv2.resize(mask, (width, height)), 80, 255, cv2.THRESH_BINARY)[1]
        elif (width, height) != (columns, rows):
            mask = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        edges *= width / columns
        base, cap = baseline * height / rows, self._em * self.face.cap_height * height / rows
        left, right, top, bottom = edges[0], max(edges[-1], edges[0] + 1), base - ABOVE * cap, base + BELOW * cap
        quad = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        return Stamp(mask, base, edges, straight_label(text, quad, (edges - left) / (right - left)))
