"""Fit how likely the words of a line in a photo are to be right, on held-out photos."""

import re
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

import askew
from askew import clarity
from askew.recognize.lexicon import Lexicon
from askew_models.runtime import WEIGHTS
from askew_training.fitting import least
from askew_training.synth.material import Material
from askew_training.synth.scene import Scene
from askew_training.validation import close_photo

_SYNTHETIC = 150


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _cases(material: Material) -> Iterator[list[float]]:
    """Each line's signs, and then the share of its words that are right."""
    looks, lexicon = askew.Reader().looks, Lexicon((WEIGHTS / "lexicon.bin").read_bytes())
    for scene in [*material.street, *map(Scene, material.photos), *(close_photo(material) for _ in range(_SYNTHETIC))]:
        truth = {word for label in scene.labels for word in _words(label.text)}
        for seen in looks.closer(scene.pixels, looks.once(scene.pixels), photographic=True):
            centre, words = seen.box[:2].tolist(), _words(seen.line.text)
            is_ignored = any(cv2.pointPolygonTest(quad.astype(np.float32), centre, False) > 0 for quad in scene.ignored)
            if words and not is_ignored and (signs := clarity.signs_of(seen, lexicon)):
                yield [*(signs[name] for name in clarity.WORTH), sum(word in truth for word in words) / len(words)]


def line_worths(material: Material) -> dict[str, float]:
    cases = torch.tensor(list(_cases(material)))
    worths = least(lambda worths: cross_entropy(cases[:, :-1] @ worths, cases[:, -1]), len(clarity.WORTH))
    return dict(zip(clarity.WORTH, worths, strict=True))
