"""The recognizer's batches: lines cut as a detector might box them, laid in one strip."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from askew import geometry
from askew.geometry import Floats, Pixels
from askew.recognize import crops
from askew.recognize.alphabet import CLASS_OF, SCRIPT_MARKS, UPSIDE_DOWN, WRITABLE, to_shapes
from askew_training.synth import pictures, screens, wear
from askew_training.synth.material import Material
from askew_training.synth.paint import any_colour, chance, flat, ink_for, lay_icon, log_uniform, photo_patch
from askew_training.synth.pool import Pool
from askew_training.synth.scene import Label, Scene, joined, turn

STRIP_WIDTH = 12288
_LONGEST = 36
_SCRIPT_LETTERS = {"Jpan": "ぁ-ヿ", "Hang": "가-힣", "Hani": "一-鿿", "Arab": "\u0600-\u06ff", "Deva": "\u0900-\u097f"}
_SCRIPT_LETTERS |= {"Thai": "\u0e00-\u0e7f", "Taml": "\u0b80-\u0bff", "Telu": "\u0c00-\u0c7f", "Hebr": "\u0590-\u05ff"}
_SHAPES = re.escape("".join(sorted(WRITABLE)))
_UNREAD_RUN = re.compile(f"[^{_SHAPES}](?:[ -/:-@]*[^{_SHAPES}])*")


@dataclass(frozen=True)
class Sample:
    crop: Pixels
    shapes: str
    kind: str


def transcribe(text: str) -> str | None:
    """What the network should write for a text, or None if that is not clear."""
    if WRITABLE.issuperset(text):
        return to_shapes(" ".join(text.split()))
    script = next((script for script, letters in _SCRIPT_LETTERS.items() if re.search(f"[{letters}]", text)), None)
    if script is None:
        return None
    marked = _UNREAD_RUN.sub(SCRIPT_MARKS[script], text)
    if not re.search(r"\w", marked):
        return SCRIPT_MARKS[script]
    # Right-to-left lines do not show their Latin parts in the order of the text.
    return None if script in ("Arab", "Hebr") else to_shapes(marked)


def _piece(text: str) -> tuple[int, int]:
    """The range of a few whole words."""
    words = [word.span() for word in re.finditer(r"\S+", text)]
    if len(text) <= _LONGEST or not words:
        return 0, len(text)
    start, end = random.choice(words)
    for _ in range(6):
        before = [a for a, _ in words if a < start and end - a <= _LONGEST][-1:]
        start = before[0] if before else start
        end = next((b for _, b in words if b > end and b - start <= _LONGEST), end)
    return start, end


def _area(label: Label, start: int, end: int, error: float) -> tuple[Floats, float]:
    """The area to cut and its bend. `error` scales the detector's mistakes."""
    box, bend = geometry.from_corners(label.quad(start, end)), 0.0
    if label.curved and end - start > 2:
        first, middle, last = label.rails[[start, (start + end) // 2, end]].mean(1)
        box, bend = geometry.arc_through(first, middle, last, float(np.hypot(*np.diff(label.rails[start], axis=0)[0])))
        bend *= random.gauss(1, 0.1)
    height = box[3]
    # A piece of a line must not show the next word's first letter, which its label lacks.
    before, after = (
        height * (random.uniform(0.15, 0.36) if inner else max(0.08, random.gauss(crops.END_ROOM, 0.13 * error)))
        for inner in (start > 0, end < len(label.text))
    )
    shift = np.array((after - before) / 2), np.array(random.gauss(0, 0.04 * error) * height)
    tilt = random.gauss(0, error * min(2.0, 4 * height / box[2])) if chance(0.5) else 0
    size = box[2] + before + after, height * crops.HEADROOM * np.exp(random.gauss(0, 0.07 * error))
    return np.array([*geometry.along_arc(box, bend, *shift), *size, box[4] + tilt]), bend


class LineSource:
    """Draws samples by kind."""

    def __init__(self, material: Material) -> None:
        self.material = material
        self._draw: dict[str, Callable[[], tuple[Scene, Label]]] = {
            "screen": Pool(self._screen_lines, 20_000, 2.5).draw,
            "paper": Pool(lambda: self._lines(screens.paper(material, 480, 200)), 8_000, 3).draw,
            "sign": Pool(lambda: self._lines(pictures.sign(material)), 30_000, 4).draw,
            "page": lambda: self._any_line(material.pages),
            "street": lambda: self._any_line(material.street),
        }

    @staticmethod
    def _lines(scene: Scene) -> list[tuple[Scene, Label]]:
        # The detector sometimes runs on into the next cell of a table, and the gap must then read as a space.
        labels = joined(scene.labels, random.uniform(1, 3)) if len(scene.labels) > 4 and chance(0.25) else scene.labels
        return [(scene, label) for label in labels]

    @staticmethod
    def _any_line(scenes: list[Scene]) -> tuple[Scene, Label]:
        scene = random.choices(scenes, [len(scene.labels) for scene in scenes])[0]
        return scene, random.choice(scene.labels)

    def _screen_lines(self) -> list[tuple[Scene, Label]]:
        scene = (screens.vertical_panel if chance(0.005) else screens.screen_panel)(self.material, 360, 160)
        if chance(0.2):
            scene = scene.fitted(turn(random.uniform(-45, 45)), any_colour())
        elif chance(0.12):
            scene = scene.resized(random.uniform(0.8, 1.5))
        if chance(0.1):
            scene.pixels = wear.jpeg(scene.pixels, random.randint(50, 95))
        return self._lines(scene)

    def _not_text(self) -> Pixels:
        if chance(0.5):
            pixels = photo_patch(self.material, int(log_uniform(20, 110)), 24)
            return crops.cut_line(pixels, np.array([pixels.shape[1] / 2, 12, pixels.shape[1], 24, 0]))
        side, count, ground = random.randint(12, 40), random.choice((1, 1, 1, 2, 3)), any_colour(0.8)
        pitch, ink = int(side * random.uniform(1.2, 1.8)), ink_for(ground)
        pixels = flat(ground, pitch * count + side, 2 * side)
        for n in range(count):
            lay_icon(pixels, self.material, pitch * n + pitch // 2, side // 2, side, ink)
        box = np.array([pixels.shape[1] / 2, side, pitch * (count - 1) + side, side * random.uniform(0.85, 1.3), 0])
        if chance(0.3):  # The detector may box one edge of a large icon.
            box[1], box[3] = side * random.uniform(0.6, 1.4), side * random.uniform(0.3, 0.6)
        return crops.cut_line(pixels, crops.with_room(box))

    def sample(self, kind: str) -> Sample:
        if kind == "nothing":
            return Sample(self._not_text(), "", kind)
        while True:
            scene, label = self._draw[kind]()
            if kind == "sign" and chance(0.1):
                scene = pictures.tightly_cropped(scene, label)
                label = scene.labels[0]
            start, end = _piece(label.text)
            if end - start > 2 * _LONGEST or not (shapes := transcribe(label.text[start:end])):
                continue
            if geometry.from_corners(label.quad(start, end))[2:4].min() < 1:
                continue
            area, bend = _area(label, start, end, 1.0 if kind in ("screen", "page") else 1.4)
            if sum(map(str.isalnum, set(shapes) - set("oOsSxXzZHINl0869nupdbq"))) > 1 and chance(0.025):
                area[4], bend, shapes = area[4] + 180, -bend, UPSIDE_DOWN
            crop = crops.cut_line(scene.pixels, area, bend, crops.STRETCH * log_uniform(0.88, 1.16))
            if len(shapes) * 1.15 <= crop.shape[1] // crops.STRIDE <= 220:
                crop = wear.wobbled(crop, crops.HEIGHT / 2) if kind != "sign" and chance(0.15) else crop
                return Sample(wear.recoloured(crop), shapes, kind)


def line_batches(material: Material, mix: dict[str, float]) -> Iterator[dict[str, np.ndarray]]:
    """Endless strips with their lines' places and classes. `mix` gives each kind's share of the lines."""
    source = LineSource(material)
    while True:
        samples, room = [], STRIP_WIDTH - crops.GAP
        while room > 60:
            sample = source.sample(random.choices(list(mix), list(mix.values()))[0])
            if (room := room - sample.crop.shape[1] - crops.GAP) >= 0:
                samples.append(sample)
        strip, starts = crops.lay_strip([sample.crop for sample in samples], STRIP_WIDTH)
        # Each line is scored among its own few classes, which makes CTC many times cheaper.
        own = [["", *dict.fromkeys(sample.shapes)] for sample in samples]
        classes = np.full((len(samples), max(map(len, own))), -1)
        marks = np.full(STRIP_WIDTH // crops.STRIDE, -1)
        for row, shapes, sample, start in zip(classes, own, samples, starts, strict=True):
            row[: len(shapes)] = [CLASS_OF[shape] for shape in shapes]
            if sample.shapes in (UPSIDE_DOWN, *SCRIPT_MARKS.values()):
                marks[start + 2 : start + sample.crop.shape[1] // crops.STRIDE - 2] = row[1]
        yield {
            "strip": strip[None],
            "starts": np.array(starts),
            "steps": np.array([sample.crop.shape[1] // crops.STRIDE for sample in samples]),
            "classes": classes,
            "targets": np.array([o.index(shape) for o, s in zip(own, samples, strict=True) for shape in s.shapes]),
            "lengths": np.array([len(sample.shapes) for sample in samples]),
            "marks": marks,
        }
