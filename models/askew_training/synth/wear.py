"""What cameras, scanners, printers and compression do to a picture."""

import random
from functools import cache

import cv2
import numpy as np

from askew.geometry import Pixels
from askew_training.synth.paint import chance


@cache
def _noise_field() -> Pixels:
    return np.random.default_rng(0).normal(128, 32, (1536, 1536, 3)).clip(0, 255).astype(np.uint8)


def noise(width: int, height: int, grain: float = 1.0) -> Pixels:
    """Three channels around 128 with a spread near 32, in grains of the given size."""
    w, h = (min(1024, max(2, int(side / grain))) for side in (width, height))
    x, y = random.randrange(512), random.randrange(512)
    return cv2.resize(_noise_field()[y : y + h, x : x + w], (width, height))


def jpeg(pixels: Pixels, quality: int) -> Pixels:
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def grainy(pixels: Pixels, spread: float, grain: float = 1.0) -> Pixels:
    speckle = noise(pixels.shape[1], pixels.shape[0], grain)
    if grain > 4 or chance(0.5):
        speckle = cv2.cvtColor(speckle[..., 0], cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(pixels, 1, speckle, spread / 32, -4 * spread)


def wobbled(pixels: Pixels, cap: float) -> Pixels:
    """Letter shapes that no font has: each part is moved a little, by a smooth random field."""
    height, width = pixels.shape[:2]
    moves = noise(width, height, cap * random.uniform(0.35, 1))[..., :2] - np.float32(128)
    moves *= cap / 32 * random.uniform(0.02, 0.06)
    moves += np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    return cv2.remap(pixels, moves, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _shaken(pixels: Pixels, length: float) -> Pixels:
    kernel = np.zeros((9, 9), np.uint8)
    dx, dy = (round(min(4, length / 2) * random.uniform(-1, 1)) for _ in range(2))
    cv2.line(kernel, (4 - dx, 4 - dy), (4 + dx, 4 + dy), (255,), 1, cv2.LINE_AA)
    return cv2.filter2D(pixels, -1, kernel / np.float32(kernel.sum()))


def photographed(pixels: Pixels, cap: float) -> Pixels:
    """Uneven light, blur, noise and JPEG, kept mild enough for letters `cap` pixels high to be legible."""
    if chance(0.6):
        pixels = grainy(pixels, random.uniform(5, 35), random.uniform(40, 200))
    if chance(0.6):
        contrast = random.uniform(0.4, 1)
        pixels = cv2.convertScaleAbs(pixels, alpha=contrast, beta=random.uniform(0, 200) * (1 - contrast))
    if chance(0.2):
        pixels = _shaken(pixels, cap * 0.35)
    if chance(0.8):
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.3 + min(2.0, cap * 0.11) * random.random() ** 1.5)
    if chance(0.6):
        pixels = grainy(pixels, random.uniform(1, 8), random.uniform(1, 2.5))
    return jpeg(pixels, random.randint(30, 92)) if chance(0.7) else pixels


def printed(pixels: Pixels, cap: float) -> Pixels:
    """Dark print on light paper, as a thermal printer, a dot matrix or a copier leaves it and a scanner sees it."""
    ink = ~cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    rows, columns = ink.shape
    kind = random.choices(("clean", "copied", "thermal", "dots"), (2, 3, 4, 1.5))[0]
    if kind == "copied" and cap > 11:
        ink = cv2.GaussianBlur(ink, (0, 0), random.uniform(0.4, cap / 18))
        ink = cv2.addWeighted(ink, 1, noise(columns, rows, 1.5)[..., 0], 0.6, -77)
        ink = cv2.threshold(ink, random.randint(65, 130), 255, cv2.THRESH_BINARY)[1]
        return cv2.cvtColor(~ink, cv2.COLOR_GRAY2BGR)
    if kind == "thermal" and cap > 11 and chance(0.6):
        dot = max(1.0, cap / random.uniform(10, 17))
        coarse = cv2.resize(ink, (round(columns / dot), round(rows / dot)), interpolation=cv2.INTER_AREA)
        ink = cv2.resize(cv2.threshold(coarse, random.randint(60, 120), 255, cv2.THRESH_BINARY)[1], (columns, rows))
    if kind == "dots" and cap > 13:
        pitch = max(2, round(cap / random.uniform(7, 9)))
        ink = cv2.convertScaleAbs(cv2.blur(ink, (pitch, pitch)), alpha=1.8)
        ink[::pitch] //= 4
        ink[:, ::pitch] //= random.choice((1, 4))
    if kind != "clean":
        faded = cv2.convertScaleAbs(noise(columns, rows, random.uniform(1.5, 8))[..., 0], alpha=random.uniform(1.2, 2))
        faded[:, np.random.randint(0, columns, random.randint(0, columns // 20))] //= 3
        ink = cv2.multiply(ink, faded, scale=1 / 255)
    paper = cv2.cvtColor(~cv2.GaussianBlur(ink, (0, 0), random.uniform(0.3, 0.8)), cv2.COLOR_GRAY2BGR)
    return photographed(paper, cap * 0.6) if chance(0.35) else jpeg(paper, random.randint(35, 90))


def recoloured(pixels: Pixels) -> Pixels:
    """The same picture, perhaps as a negative and with its channels exchanged."""
    if chance(0.3):
        pixels = cv2.transform(pixels, np.eye(3)[random.sample(range(3), 3)])
    return ~pixels if chance(0.25) else pixels
