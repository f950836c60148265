"""Pictures of known text."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from askew import geometry

PROSE = [
    "The ferry leaves from the north pier at 7:45 each morning",
    "and returns before the evening tide. Tickets cost $12.50",
    "for adults, while children under six travel without charge.",
    "Bicycles must be booked a day ahead at the harbour office,",
    "which also keeps lost property for up to three months.",
]


def lettered(lines, size=24, ink="black", ground="white", margin=30, font="DejaVuSans.ttf"):
    face = ImageFont.truetype(font, size)
    pitch = round(size * 1.45)
    width = round(max(map(face.getlength, lines)))
    image = Image.new("RGB", (width + 2 * margin, pitch * len(lines) + 2 * margin), ground)
    for n, line in enumerate(lines):
        ImageDraw.Draw(image).text((margin, margin + n * pitch), line, ink, face)
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def turned(pixels, degrees):
    ground = tuple(pixels[0, 0].tolist())
    return np.array(Image.fromarray(pixels).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=ground))


def arched(text, bend, size=44):
    """Each letter upright on a circle."""
    face, image = ImageFont.truetype("DejaVuSans-Bold.ttf", size), Image.new("L", (700, 500))
    for n, letter in enumerate(text):
        x = face.getlength(text[:n]) + face.getlength(letter) / 2 - face.getlength(text) / 2
        tile = Image.new("L", (2 * size, 2 * size))
        ImageDraw.Draw(tile).text((size, size), letter, 255, face, "mm")
        tile = tile.rotate(np.degrees(x * bend), Image.Resampling.BICUBIC)
        centre = geometry.along_arc(np.array([350, 250, 0, 0, 0]), bend, np.array(x), np.array(0))
        image.paste(255, tuple((centre - size).round().astype(int).tolist()), tile)
    return cv2.cvtColor(255 - np.asarray(image), cv2.COLOR_GRAY2BGR)


def garbled_scene():
    """A clear sign above blurred strings of letters, beside a speckled wall."""
    rng = np.random.default_rng(0)
    scene = np.full((420, 420, 3), 255, np.uint8)
    sign = lettered(["Way out"], 40, margin=10)
    strings = ["".join(rng.choice(list("BHMNRGSEKaesmnr"), 9)) for _ in range(8)]
    blurred = [cv2.GaussianBlur(lettered([text], 18, margin=5), (0, 0), 1.5 + n / 8) for n, text in enumerate(strings)]
    for part, top in zip([sign, *blurred], [0, *range(120, 420, 37)], strict=False):
        scene[top : top + len(part), 60 : 60 + part.shape[1]] = part
    scene[:, 260:] = rng.integers(0, 255, (420, 160, 1))
    return scene
