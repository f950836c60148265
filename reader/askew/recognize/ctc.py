"""Decoding the recognizer's steps: quickly where it is sure, and by search where it is not."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from askew.geometry import Floats, Ints

BEAM = 10
_LEAST = 0.003


class Path(NamedTuple):
    classes: Ints
    firsts: Ints
    lasts: Ints
    """The first and last step of each character."""
    risk: Floats
    """Summed up to each step: about -log of the chance that the text is right."""


def best_path(chances: Floats) -> Path:
    """The likeliest class at each step, with blanks and repeats dropped."""
    best = chances.argmax(1)
    edges = np.flatnonzero(np.diff(best, prepend=0, append=0))
    firsts, lasts = edges[:-1], edges[1:] - 1
    firsts, lasts = firsts[best[firsts] > 0], lasts[best[firsts] > 0]
    classes, steps = best[firsts], np.arange(len(best))
    # A step that hesitates between the blank and the character beside it does not change the text.
    before, after = np.roll(best, 1), np.roll(best, -1)
    harmless = chances[:, 0] + chances[steps, best] * (best > 0)
    harmless += chances[steps, before] * ((before != best) & (before != after) & (before > 0))
    harmless += chances[steps, after] * ((after != best) & (before != after) & (after > 0))
    # Unless every step of that character might be blank.
    earlier, later = (chances[at.clip(0, len(best) - 1), classes] for at in (firsts - 1, firsts + 1))
    harmless[firsts] -= chances[firsts, 0] * (1 - earlier) * (1 - later)
    return Path(classes, firsts, lasts, np.concatenate([[0], np.cumsum(-np.log(harmless.clip(1e-4, 1)), dtype=float)]))


def readings(chances: Floats, width: int = BEAM) -> list[tuple[tuple[int, ...], float]]:
    """The likeliest class sequences with their chances, best first, by prefix beam search."""
    options: list[list[tuple[int, float]]] = [[] for _ in chances]
    steps, classes = np.nonzero(chances > _LEAST)
    for step, number, chance in zip(steps.tolist(), classes.tolist(), chances[steps, classes].tolist(), strict=True):
        options[step].append((number, chance))
    # For each prefix, its chance when the last step was blank and when it was not.
    beam: list[tuple[tuple[int, ...], list[float]]] = [((), [1.0, 0.0])]
    for choices in options:
        if len(choices) == 1 and not choices[0][0]:  # Most steps are surely blank.
            beam = [(prefix, [(closed + running) * choices[0][1], 0.0]) for prefix, (closed, running) in beam]
            continue
        if len(choices) > 5:
            choices = sorted(choices, key=lambda choice: -choice[1])[:5]
        grown: defaultdict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
        for prefix, (closed, running) in beam:
            for number, chance in choices:
                if not number:
                    grown[prefix][0] += (closed + running) * chance
                elif prefix and prefix[-1] == number:
                    grown[prefix][1] += running * chance
                    grown[(*prefix, number)][1] += closed * chance
                else:
                    grown[(*prefix, number)][1] += (closed + running) * chance
        ranked = sorted(grown.items(), key=lambda pair: -pair[1][0] - pair[1][1])[:width] or beam
        floor = sum(ranked[0][1]) * 1e-3
        beam = [pair for pair in ranked if pair[1][0] + pair[1][1] >= floor]
    return [(prefix, sum(ends)) for prefix, ends in beam]
