"""A picture with its lines of text."""

import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from askew import geometry
from askew.geometry import Floats, Pixels

Colour = tuple[int, int, int]
ABOVE, BELOW = 1.2, 0.3
"""A line's box, in cap heights above and below its baseline."""


@dataclass(frozen=True)
class Label:
    text: str
    rails: Floats
    """(len(text) + 1, 2, 2): the box's top and bottom point at each boundary between characters."""
    curved: bool = False

    def quad(self, start: int = 0, end: int = -1) -> Floats:
        return self.rails[[start, end, end, start], [0, 0, 1, 1]]

    def moved(self, x: float, y: float) -> "Label":
        return replace(self, rails=self.rails + np.array([x, y]))


def straight_label(text: str, quad: Floats, edges: Floats) -> Label:
    """`edges` are the character boundaries, from 0 at the quad's start to 1 at its end."""
    start, end = quad[[0, 3]], quad[[1, 2]]
    return Label(text, start + (end - start) * edges[:, None, None])


def project(points: Floats, matrix: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), matrix).reshape(points.shape)


def warp(pixels: Pixels, matrix: Floats, size: tuple[int, int], fill: Colour = (0, 0, 0)) -> Pixels:
    """Apply a 3 x 3 matrix that is given for corner coordinates, where OpenCV counts from pixel centres."""
    centred = shift(-0.5, -0.5) @ matrix @ shift(0.5, 0.5)
    return cv2.warpPerspective(pixels, centred, size, borderValue=fill)


def shift(x: float, y: float) -> Floats:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def turn(degrees: float, scale: float = 1.0) -> Floats:
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


@dataclass
class Scene:
    pixels: Pixels
    labels: list[Label] = field(default_factory=list)
    ignored: list[Floats] = field(default_factory=list)
    """Quads of text that is neither to be found nor to be rejected."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def warped(self, matrix: Floats, size: tuple[int, int], fill: Colour = (0, 0, 0)) -> "Scene":
        labels = [replace(label, rails=project(label.rails, matrix)) for label in self.labels]
        return Scene(warp(self.pixels, matrix, size, fill), labels, [project(quad, matrix) for quad in self.ignored])

    def fitted(self, matrix: Floats, fill: Colour = (0, 0, 0)) -> "Scene":
        """Warped onto a canvas that holds all of it."""
        w, h = self.size
        outline = project(np.array([[0, 0], [w, 0], [w, h], [0, h]]), matrix)
        width, height = np.ceil(np.ptp(outline, axis=0)).astype(int).tolist()
        return self.warped(shift(*-outline.min(0)) @ matrix, (width, height), fill)

    def resized(self, scale: float) -> "Scene":
        w, h = (max(1, round(side * scale)) for side in self.size)
        pixels = cv2.resize(self.pixels, (w, h), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
        factor = np.array([w, h]) / self.size
        labels = [replace(label, rails=label.rails * factor) for label in self.labels]
        return Scene(pixels, labels, [quad * factor for quad in self.ignored])


def joined(words: list[Label], gap: float = 0.9) -> list[Label]:
    """Lines from pieces that follow each other within so many heights."""
    lines: list[Label] = []
    for word in sorted(words, key=lambda word: word.rails[0, 0, 0]):
        box = geometry.from_corners(word.quad())
        for n, line in enumerate(lines):
            along, down = np.array(geometry.axes(box[4])) @ (word.rails[0] - line.rails[-1]).T / box[3]
            if -0.5 < along.mean() < gap and np.abs(down).max() < 0.3:
                lines[n] = Label(f"{line.text} {word.text}", np.concatenate([line.rails, word.rails]))
                break
        else:
            lines.append(word)
    return lines


def load_scenes(folder: Path) -> list[Scene]:
    """A labelled folder. Items without `edges` are words boxed tightly by people, and get a line box's margins."""
    scenes = []
    for row in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        scene, words = Scene(cv2.imread(str(folder / row["image"]))), []
        for item in row["items"]:
            quad, text = np.array(item["quad"], float), item["text"]
            _, _, width, height, _ = geometry.from_corners(quad)
            # People box an upright word and a sideways one from the same corner.
            if item["ignore"] or ("edges" not in item and height > 1.2 * width):
                scene.ignored.append(quad)
            elif "edges" in item:
                scene.labels.append(straight_label(text, quad, np.array(item["edges"])))
            else:
                roomy = geometry.corners(geometry.from_corners(quad) * (0, 0, 0, 0.15, 1)) + quad
                words.append(straight_label(text, roomy, np.linspace(0, 1, len(text) + 1)))
        scene.labels += joined(words)
        scenes.append(scene)
    return scenes


def save_scenes(scenes: list[Scene], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w", encoding="utf-8") as file:
        for number, scene in enumerate(scenes):
            cv2.imwrite(str(folder / f"{number:04}.png"), scene.pixels)
            items = [{"text": label.text, "quad": label.quad().tolist(), "ignore": False} for label in scene.labels]
            items += [{"text": "###", "quad": quad.tolist(), "ignore": True} for quad in scene.ignored]
            print(json.dumps({"image": f"{number:04}.png", "items": items}, ensure_ascii=False), file=file)
