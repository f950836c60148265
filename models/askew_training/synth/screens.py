"""Screens and printed pages: panels of paragraphs, lists, tables, buttons and icons."""

import random
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from askew.recognize.alphabet import UNREAD_SCRIPTS
from askew_training.synth import text, wear
from askew_training.synth.faces import Face
from askew_training.synth.glyphs import Pen, Smoothing, any_redesign, any_variant
from askew_training.synth.material import Material
from askew_training.synth.paint import (
    any_colour,
    chance,
    flat,
    gradient,
    ink_for,
    lay,
    lay_icon,
    log_uniform,
    near,
    photo_patch,
)
from askew_training.synth.scene import Label, Scene, turn

_SMOOTHINGS: tuple[Smoothing, ...] = ("grey", "subpixel", "hinted", "none")


def _plain_face(family: list[Face]) -> Face:
    return random.choices(family, [(0.25 if f.italic else 1) * (0.5 if f.bold else 1) for f in family])[0]


class Panel:
    """Writes rows down one rectangle of a scene."""

    def __init__(self, material: Material, width: int, height: int, cap: float, topic: str, paper: bool) -> None:
        self.material, self.width, self.height, self.topic, self.paper = material, width, height, topic, paper
        self.ground = (255, 255, 255) if paper else any_colour(0.75)
        self.ink = (0, 0, 0) if paper else ink_for(self.ground, 80, 0.8)
        self.scene = Scene(flat(self.ground, width, height))
        if not paper and chance(0.15):
            wallpaper = (
                photo_patch(material, width, height)
                if chance(0.5)
                else gradient(any_colour(), self.ground, width, height)
            )
            self.scene.pixels = cv2.addWeighted(self.scene.pixels, 0.75, wallpaper, 0.25, 0)
        self.words = text.words_on(material, topic)
        fixed_width = chance(0.8 if topic == "code" else 0.35 if paper else 0.03)
        # Other languages have fewer samples to learn each letter's many forms from.
        is_english = text.is_english(topic)
        self.family = material.family(text.needs_of(topic), chance(0.62 if is_english else 0.35), fixed_width)
        smoothing = "grey" if paper else random.choices(_SMOOTHINGS, (42, 28, 27, 3 * (cap > 8)))[0]
        self.pen = Pen(
            _plain_face(self.family),
            cap,
            smoothing,
            tracking=random.uniform(-0.03, 0.07) if chance(0.3) else 0,
            spacing=log_uniform(0.5, 1.5) if chance(0.5) and not fixed_width else 1,
            stretch=random.uniform(0.65, 1.15) if paper and chance(0.5) else 1,
            case="upper" if chance(0.35 if paper else 0.05 if is_english else 0.14) else "as is",
            script=topic if topic in UNREAD_SCRIPTS else "",
            kerned=chance(0.1),
            variant=any_variant(topic),
            redesign=any_redesign() if chance(0.3) else None,
        )
        self.pitch = cap * random.uniform(1.55, 2.5)
        self.y = random.uniform(0.1, 1.5) * cap

    def _write(self, words: str, x: float, pen: Pen, decorated: bool = False) -> Label:
        stamp, ink = pen.stamp(words), self.ink
        left, top = round(x - stamp.edges[0]), round(self.y + 1.3 * pen.cap - stamp.baseline)
        label = stamp.label.moved(left, top)
        (x0, y0), _, (x1, y1), _ = label.quad().round().astype(int).tolist()
        if decorated and not self.paper:
            ink = ink_for(self.ground, 60, 0.1) if chance(0.7) else ink
            if chance(0.3):
                cv2.rectangle(self.scene.pixels, (x0 - 2, y0 - 1), (x1 + 1, y1 + 1), near(self.ground), cv2.FILLED)
        if decorated and chance(0.25):
            under = round(top + stamp.baseline + random.uniform(0.08, 0.28) * pen.cap)
            cv2.line(self.scene.pixels, (x0, under), (x1, under), ink, max(1, int(pen.cap / 14)))
        lay(self.scene.pixels, stamp.mask, ink, left, top)
        return label

    def _other_pen(self) -> Pen:
        if self.pen.script or chance(0.6):
            return replace(self.pen, face=random.choice(self.family))
        return replace(self.pen, face=_plain_face(self.material.family(text.needs_of(self.topic), True, True)))

    def _line(self, x: float, right: float, most: int = 99, styled: bool = False) -> float:
        """Write one line, in one run or in runs of changing style, and say where it ends."""
        runs: list[Label] = []
        for _ in range(8 if styled else 1):
            odd = chance(0.5 if styled else 0.15)
            pen = self._other_pen() if odd and chance(0.6) else self.pen
            words = pen.fill(self.words, right - x, random.randint(1, 3) if styled else most)
            if not words:
                break
            runs.append(self._write(words, x, pen, odd))
            x = runs[-1].rails[-1, 0, 0] + self.pen.cap * (0.85 if pen.face.fixed_width else random.uniform(0.4, 0.65))
        if runs:
            self.scene.labels.append(Label(" ".join(r.text for r in runs), np.concatenate([r.rails for r in runs])))
        return x

    def _icon(self, x: float, side: float) -> None:
        ink = self.ink if self.paper or chance(0.7) else ink_for(self.ground)
        lay_icon(
            self.scene.pixels, self.material, round(x), round(self.y + 0.8 * self.pen.cap - side / 2), int(side), ink
        )

    def _rule(self, x0: float, y0: float, x1: float, y1: float) -> None:
        ink = self.ink if chance(0.4) else near(self.ground, 60)
        cv2.rectangle(self.scene.pixels, (round(x0), round(y0)), (round(x1), round(y1)), ink)

    def _rows(self, most: int) -> range:
        return range(max(1, min(random.randint(1, most), int((self.height - self.y) / self.pitch))))

    def paragraph(self) -> None:
        styled, cap = chance(0.35), self.pen.cap
        for _ in self._rows(7):
            indent = cap * (0.8 + 3 * random.randint(0, 3) * (self.topic == "code"))
            self._line(indent, self.width - cap * 0.6, 99 if chance(0.8) else random.randint(1, 4), styled)
            self.y += self.pitch

    def listing(self) -> None:
        cap, bullets = self.pen.cap, chance(0.4)
        for _ in self._rows(6):
            if bullets:
                centre = round(1.3 * cap), round(self.y + 0.9 * cap)
                cv2.circle(self.scene.pixels, centre, round(cap / 4), self.ink, random.choice((-1, -1, 1)), cv2.LINE_AA)
            else:
                self._icon(0.6 * cap, cap * 1.5)
            self._line(cap * random.uniform(2.6, 3), self.width, random.randint(1, 5))
            self.y += self.pitch * 1.15

    def table(self) -> None:
        cap, ruled = self.pen.cap, chance(0.4)
        lefts = np.cumsum([cap] + [cap * random.uniform(4, 14) for _ in range(12)]).tolist()
        columns = [(a, min(b - 1.3 * cap, self.width)) for a, b in pairwise(lefts) if a < self.width]
        prose, figures = self.words, text.words_on(self.material, self.topic if self.pen.script else "figures")
        sources = [random.choice((prose, prose, figures)) for _ in columns]
        pitch = max(self.pitch, 2.1 * cap) if ruled else self.pitch
        for _ in self._rows(6):
            for (left, right), self.words in zip(columns, sources, strict=True):
                if ruled:
                    middle = self.y + 0.85 * cap
                    self._rule(left - 0.6 * cap, middle - pitch / 2, right + 0.7 * cap, middle + pitch / 2)
                if chance(0.9):
                    self._line(left, right, random.randint(1, 3))
            self.y += pitch
        self.words = prose

    def toolbar(self) -> None:
        cap, icons, boxed = self.pen.cap, random.choice((0, 0.3, 0.7, 1)), chance(0.4)
        x, self.y = cap, self.y + 0.6 * cap
        while x < self.width - 2 * cap:
            if chance(icons):
                self._icon(x, side := cap * random.uniform(1.3, 2.4))
                x += side + cap * random.uniform(0.5, 1.5)
            else:
                end = self._line(x, self.width - cap, random.randint(1, 2))
                if boxed:
                    self._rule(x - 0.6 * cap, self.y - 0.4 * cap, end + 0.2 * cap, self.y + 2 * cap)
                x = end + cap * random.uniform(1.3, 4)
        self.y += 3 * cap

    def keys(self) -> None:
        """Lone digits or letters in a grid: a keypad, a calendar or a puzzle."""
        pen = replace(self.pen, cap=min(self.pen.cap * log_uniform(1, 2.5), 40), smoothing="grey", script="")
        side, ruled, filled = pen.cap * random.uniform(2.2, 3.6), chance(0.6), random.uniform(0.4, 1.3)
        signs = text.lone_signs()
        for _ in range(min(random.randint(1, 4), int((self.height - self.y) / side))):
            top, self.y = self.y, self.y + side / 2 - 0.8 * pen.cap
            for left in np.arange(2, self.width - side, side).tolist():
                if ruled:
                    self._rule(left, top, left + side, top + side)
                if chance(filled) and (sign := pen.fill(signs, side, 1)):
                    self.scene.labels.append(self._write(sign, left + side / 2 - 0.38 * pen.cap * len(sign), pen))
            self.y = top + side

    def heading(self) -> None:
        body = self.pen
        cap = min(body.cap * random.uniform(1.15, 2.5), (self.height - self.y) / 1.7)
        self.pen = replace(body, face=random.choice(self.family), cap=max(cap, body.cap))
        self._line(random.uniform(0.01, 0.3) * self.width, self.width, random.randint(1, 5))
        self.y += self.pen.cap * 1.9
        self.pen = body

    def divider(self) -> None:
        self._rule(0, self.y, self.width, self.y)
        self.y += self.pen.cap * random.uniform(0.3, 3)

    def figure(self) -> None:
        top, height = int(self.y), min(random.randint(20, 120), self.height - int(self.y))
        width = random.randint(self.width // 4, self.width)
        self.scene.pixels[top : top + height, :width] = photo_patch(self.material, width, height)
        self.y += height + 2

    def fill(self) -> Scene:
        parts = [self.paragraph, self.listing, self.table, self.toolbar, self.keys]
        parts += [self.heading, self.divider, self.figure]
        weights = (5, 0.3, 4, 0.3, 1, 1, 1.5, 0.1) if self.paper else (6, 1.5, 1.5, 2.5, 0.6, 1.5, 1.2, 0.4)
        while self.y + 1.8 * self.pen.cap < self.height:
            random.choices(parts, weights)[0]()
            self.y += self.pen.cap * random.uniform(0, 1)
        return self.scene


def screen_panel(material: Material, width: int, height: int, topic: str = "") -> Scene:
    cap = random.choices((random.uniform(5.8, 8), random.uniform(8, 13), log_uniform(13, 30)), (1, 6.5, 2.5))[0]
    return Panel(material, width, height, cap, topic or text.choose_topic(text.SCREEN), paper=False).fill()


def vertical_panel(material: Material, width: int, height: int) -> Scene:
    """Chinese or Japanese in columns."""
    panel = Panel(material, height, width, log_uniform(9, 26), random.choice(("Hani", "Jpan", "Jpan")), paper=False)
    panel.pen = replace(panel.pen, sideways=True, smoothing="grey")
    panel.pitch = max(panel.pitch, 1.9 * panel.pen.cap)
    return panel.fill().fitted(turn(-90))


def screen(material: Material, width: int, height: int, topic: str = "") -> Scene:
    """Panels side by side and one above another."""
    if max(width, height) < 280 or (max(width, height) < 600 and chance(0.5)):
        return screen_panel(material, width, height, topic)
    beside = width > height * random.uniform(0.8, 2)
    cut = int((width if beside else height) * random.uniform(0.3, 0.7))
    first = screen(material, *((cut, height) if beside else (width, cut)), topic)
    second = screen(material, *((width - cut, height) if beside else (width, height - cut)), topic)
    labels = first.labels + [label.moved(cut * beside, cut * (not beside)) for label in second.labels]
    return Scene(np.concatenate([first.pixels, second.pixels], int(beside)), labels)


def paper(material: Material, width: int, height: int) -> Scene:
    cap = log_uniform(9, 26)
    scene = Panel(material, width, height, cap, text.choose_topic(text.PAPER), paper=True).fill()
    scene.pixels = wear.printed(scene.pixels, cap)
    return scene
