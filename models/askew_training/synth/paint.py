"""Colours, grounds, icons, and laying one over another."""

import colorsys
import math
import random
from functools import cache

import cv2
import numpy as np

from askew.geometry import Floats, Pixels
from askew_training.synth.glyphs import draw, open_font
from askew_training.synth.material import Material
from askew_training.synth.scene import Colour

_LUMA = np.array([0.114, 0.587, 0.299])


def chance(share: float) -> bool:
    return random.random() < share


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def any_colour(plain: float = 0.4) -> Colour:
    """Near white or near black with the given chance, and otherwise anything."""
    if chance(plain):
        saturation, value = random.choice(((0.0, 1.0), (0.06, 0.95), (0.0, 0.93), (0.3, 0.18), (0.0, 0.02)))
    else:
        saturation, value = random.random() ** 0.7, random.uniform(0.15, 1) ** 0.7
    red, green, blue = (int(255 * part) for part in colorsys.hsv_to_rgb(random.random(), saturation, value))
    return blue, green, red


def ink_for(ground: Colour | Floats, least: float = 60, plain: float = 0.5, hue_alone: bool = True) -> Colour:
    """A colour that stands out: by brightness, or now and then by hue alone."""
    while True:
        ink = any_colour(plain)
        difference = np.subtract(ink, ground)
        if abs(difference @ _LUMA) > least or (hue_alone and np.abs(difference).max() > 150 and chance(0.15)):
            return ink


def near(colour: Colour, spread: int = 25) -> Colour:
    step = random.randint(-spread, spread)
    blue, green, red = (min(255, max(0, part + step + random.randint(-6, 6))) for part in colour)
    return blue, green, red


def flat(colour: Colour, width: int, height: int) -> Pixels:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, cv2.FILLED)


def gradient(first: Colour, second: Colour, width: int, height: int) -> Pixels:
    ends = np.array([[first], [second]] if chance(0.7) else [[first, second]], np.uint8)
    return cv2.resize(ends, (width, height))


def photo_patch(material: Material, width: int, height: int) -> Pixels:
    photo = random.choice(material.photos)
    rows, columns = photo.shape[:2]
    scale = min(log_uniform(0.15, 1.6), columns / width, rows / height)
    w, h = max(1, int(width * scale)), max(1, int(height * scale))
    x, y = random.randint(0, columns - w), random.randint(0, rows - h)
    patch = cv2.resize(photo[y : y + h, x : x + w], (width, height))
    return cv2.flip(patch, random.randint(-1, 1)) if chance(0.6) else patch


def lay(canvas: Pixels, mask: Pixels, ink: Colour | Pixels, x: int = 0, y: int = 0) -> None:
    """Paint a colour, or a picture of the mask's size, through a mask whose corner is at (x, y)."""
    place = canvas[max(0, y) : max(0, y + mask.shape[0]), max(0, x) : max(0, x + mask.shape[1])]
    rows, columns = place.shape[:2]
    if not place.size:
        return
    shown = np.s_[max(0, -y) : max(0, -y) + rows, max(0, -x) : max(0, -x) + columns]
    cover = mask[shown] if mask.ndim == 3 else cv2.cvtColor(mask[shown], cv2.COLOR_GRAY2BGR)
    paint = flat(ink, columns, rows) if isinstance(ink, tuple) else ink[shown]
    place[:] = cv2.add(cv2.multiply(paint, cover, scale=1 / 255), cv2.multiply(place, ~cover, scale=1 / 255))


@cache
def _icon_glyph(path: str, code: int) -> Pixels:
    return draw(open_font(path, 64, False), chr(code))[0]


@cache
def _icon_picture(path: str) -> Pixels:
    return cv2.cvtColor(cv2.imread(path, cv2.IMREAD_UNCHANGED), cv2.COLOR_BGR2BGRA)


def lay_icon(canvas: Pixels, material: Material, x: int, y: int, side: int, ink: Colour) -> None:
    if chance(0.7):
        path, codes = random.choice(list(material.icon_fonts.items()))
        glyph = _icon_glyph(str(material.root / path), random.choice(codes))
        w, h = (max(1, length * side // max(64, *glyph.shape)) for length in glyph.shape[::-1])
        lay(canvas, cv2.resize(glyph, (w, h), interpolation=cv2.INTER_AREA), ink, x, y + (side - h) // 2)
    else:
        picture = _icon_picture(str(material.root / random.choice(material.icons)))
        icon = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA).astype(np.uint8)
        lay(canvas, icon[..., 3].copy(), icon[..., :3].copy(), x, y)
