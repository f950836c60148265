"""Choose among the readings of a word that the network is unsure of, and say what else it might be."""

import math
import re

from askew.recognize import scripts, traits
from askew.recognize.lexicon import Lexicon
from askew.results import Doubt

DOUBTFUL = 0.9
"""A word that is less likely than this has doubts."""
_IN_CODES = re.compile(r"[\d@/\\_=]")
_CODE_KINDS = {r"\d+": 40, r"[\da-f]+": 15, r"[\dA-Z]+": 8, r"[A-Z]?[\da-z]+": 4, "[!-~]*": 1}
_SPLIT_NEEDS = 0.03
_MENDED_CHANCE = 0.01
_LEAST_MENDED = 4
"""Anything shorter that looks like a word may be a house number."""

Candidate = tuple[str, float, traits.Traits]
"""A reading, the network's chance for it, and its traits."""


def _is_code(shapes: str, lexicon: Lexicon) -> bool:
    """A figure or two prove nothing among Cyrillic or Greek letters, which they pass for."""
    signs = _IN_CODES.findall(shapes)
    may_be_letters = scripts.CYRILLIC_OR_GREEK.search(shapes) or ("Cyrl" in lexicon.scripts and set(signs) == {"3"})
    return len(signs) > (2 if may_be_letters else 0)


def candidates(readings: list[tuple[str, float]], lexicon: Lexicon, before: str, after: str) -> list[Candidate]:
    """The network's readings, and the real words in a chosen script that its best one looks like."""
    seen, chance = max(readings, key=lambda pair: pair[1])
    # Any compound or identifier splits into known words, so the network must have seen some sign of a space.
    readings = [pair for pair in readings if pair[0].count(" ") <= seen.count(" ") or pair[1] > _SPLIT_NEEDS * chance]
    found = {text: (text, each, traits.traits_of(text, lexicon, before, after)) for text, each in readings}
    for script in scripts.SCRIPTS:
        if len(seen) >= _LEAST_MENDED and (script in lexicon.scripts or scripts.CYRILLIC_OR_GREEK.search(seen)):
            text = scripts.nearest(seen, script)
            if text and text not in found and (own := traits.traits_of(text, lexicon, before, after))["known"]:
                own["mended"] = 1
                found[text] = text, _MENDED_CHANCE * chance, own
    for text, _, own in found.values():
        own["added spaces"] = max(0, text.count(" ") - seen.count(" "))
    return list(found.values())


def _difference(chosen: str, other: str) -> Doubt:
    index = next(
        (n for n, (a, b) in enumerate(zip(chosen, other, strict=False)) if a != b), min(len(chosen), len(other))
    )
    absent = len(other) < len(chosen) and other[index:] == chosen[index + 1 :]
    if index == len(chosen) or chosen[index] == " ":
        return Doubt(index - 1, other[index - 1 : index + 1])
    inserted = other[index + 1 :] == chosen[index:]
    return Doubt(index, "" if absent else other[index : index + 1 + inserted])


def _odds_of_code(shapes: str) -> float:
    """Most codes keep to one small set of characters."""
    signs = re.sub(r"[\W_]", "", shapes)
    odds = next((odds for kind, odds in _CODE_KINDS.items() if re.fullmatch(kind, signs)), 0.1)
    return odds ** min(1, len(signs) / 6)


def _with_threes(readings: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Beside figures and Latin letters alone, a Cyrillic З is a 3."""
    merged: dict[str, float] = {}
    for text, chance in readings:
        if (plain := text.replace("З", "3")).isascii() and any(map(str.isdigit, text)):
            text = plain
        merged[text] = merged.get(text, 0) + chance
    return list(merged.items())


def choose(
    readings: list[tuple[str, float]], lexicon: Lexicon, before: str = "", after: str = ""
) -> tuple[str, float, tuple[Doubt, ...]]:
    """The best reading, its chance and its doubts. `before` and `after` are the words beside it.

    Codes, amounts and addresses are never changed into words, nor from what the network saw without a doubt.
    """
    if "Cyrl" not in lexicon.scripts:
        readings = _with_threes(readings)
    seen = max(readings, key=lambda pair: pair[1])[0]
    if _is_code(seen, lexicon):
        weighted = [(text, chance * _odds_of_code(text)) for text, chance in readings]
    else:
        weighted = [
            (text, chance * math.exp(traits.worth_of(own)))
            for text, chance, own in candidates(readings, lexicon, before, after)
        ]
    total = sum(chance for _, chance in weighted) + max(0.0, 1 - sum(chance for _, chance in readings))
    (best, chance), *others = sorted(weighted, key=lambda pair: -pair[1])
    doubts: dict[int, Doubt] = {}
    if best != seen and _IN_CODES.search(seen):
        doubt = _difference(best, seen)
        doubts[doubt.index], chance = doubt, min(chance, 0.95 * DOUBTFUL * total)
    if chance / total >= DOUBTFUL or not best:
        return best, chance / total, ()
    for text, other_chance in others:
        if not doubts or other_chance > 0.15 * chance:
            doubt = _difference(best, text)
            doubts.setdefault(doubt.index, doubt)
    return best, chance / total, tuple(doubts[index] for index in sorted(doubts))
