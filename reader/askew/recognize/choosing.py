"""Choose among the readings of a word that the network is unsure of, and say what else it might be."""

import re

from askew.recognize import scripts
from askew.recognize.lexicon import Lexicon
from askew.results import Doubt

DOUBTFUL = 0.9
"""A word that is less likely than this has doubts."""
_WORD_ODDS = 12.0
_USUAL_ODDS = 3.0
_FOREIGN_ODDS = 0.05
_STRAY_ACCENT_ODDS = 0.2
"""For an unknown word with an accent that no chosen language has: it is often a speck."""
_SPLIT_ODDS = 0.6
_IN_CODES = re.compile(r"[\d@/\\_=]")
_CODE_KINDS = {r"\d+": 40, r"[\da-f]+": 15, r"[\dA-Z]+": 8, r"[A-Z]?[\da-z]+": 4, "[!-~]*": 1}
_PLAIN_WORD = re.compile(r"[\"'“‘«„(¿¡]*([^\W\d_]+)(?:['’]s)?[\"'”’»).,:;!?]*", re.IGNORECASE)


def odds_of(shapes: str, lexicon: Lexicon) -> float:
    """How much likelier a word is than arbitrary characters."""
    if scripts.is_mixed(shapes):
        return 0.01
    if not (match := _PLAIN_WORD.fullmatch(shapes)):
        return 1.0
    letters, spellings = match[1], scripts.spellings(match[1])
    odds = _FOREIGN_ODDS if all(map(lexicon.is_foreign, spellings)) else 1.0
    if (letters.isupper() or letters[1:].islower()) and any(map(lexicon.knows, spellings)):
        # Most short strings are words in some language.
        odds *= _WORD_ODDS ** min(1, (len(letters) - 0.5) / 4)
        odds *= _USUAL_ODDS if any(map(lexicon.is_usual, spellings)) else 1
    elif any(map(lexicon.is_unusual, letters)):
        odds *= _STRAY_ACCENT_ODDS
    return odds


def _odds_of_parts(shapes: str, lexicon: Lexicon) -> float:
    """A reading may hold spaces. If every part is a word, the short ones do not count against it."""
    odds = [odds_of(part, lexicon) for part in shapes.split()] or [1]
    return min(odds) if min(odds) <= 1 else max(odds) * _SPLIT_ODDS ** (len(odds) - 1)


def _difference(chosen: str, other: str) -> Doubt:
    index = next(
        (n for n, (a, b) in enumerate(zip(chosen, other, strict=False)) if a != b), min(len(chosen), len(other))
    )
    absent = len(other) < len(chosen) and other[index:] == chosen[index + 1 :]
    if index == len(chosen):
        return Doubt(index - 1, other[index - 1 : index + 1])
    inserted = other[index + 1 :] == chosen[index:]
    return Doubt(index, "" if absent else other[index : index + 1 + inserted])


def _odds_of_code(shapes: str) -> float:
    """Most codes keep to one small set of characters."""
    signs = re.sub(r"[\W_]", "", shapes)
    odds = next((odds for kind, odds in _CODE_KINDS.items() if re.fullmatch(kind, signs)), 0.1)
    return odds ** min(1, len(signs) / 6)


def choose(readings: list[tuple[str, float]], lexicon: Lexicon) -> tuple[str, float, tuple[Doubt, ...]]:
    """The best reading, its chance and its doubts.

    Codes, amounts and addresses are never changed into words, nor from what the network saw without a doubt.
    """
    seen = max(readings, key=lambda pair: pair[1])[0]
    is_code = bool(_IN_CODES.search(seen))
    odds = [_odds_of_code(text) if is_code else _odds_of_parts(text, lexicon) for text, _ in readings]
    weighted = [(text, chance * each) for (text, chance), each in zip(readings, odds, strict=True)]
    total = sum(chance for _, chance in weighted) + max(0.0, 1 - sum(chance for _, chance in readings))
    (best, chance), *others = sorted(weighted, key=lambda pair: -pair[1])
    doubts: dict[int, Doubt] = {}
    if is_code and best != seen:
        doubt = _difference(best, seen)
        doubts[doubt.index], chance = doubt, min(chance, 0.95 * DOUBTFUL * total)
    if chance / total >= DOUBTFUL or not best:
        return best, chance / total, ()
    for text, other_chance in others:
        if not doubts or other_chance > 0.15 * chance:
            doubt = _difference(best, text)
            doubts.setdefault(doubt.index, doubt)
    return best, chance / total, tuple(doubts[index] for index in sorted(doubts))
