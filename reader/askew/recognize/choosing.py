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
        odds *= _WORD_ODDS ** min(1, (len(letters) - 1) / 3.5)
        odds *= _USUAL_ODDS if any(map(lexicon.is_usual, spellings)) else 1
    return odds


def _difference(chosen: str, other: str) -> Doubt:
    index = next(
        (n for n, (a, b) in enumerate(zip(chosen, other, strict=False)) if a != b), min(len(chosen), len(other))
    )
    absent = len(other) < len(chosen) and other[index:] == chosen[index + 1 :]
    if index == len(chosen):
        return Doubt(index - 1, other[index - 1 : index + 1])
    inserted = other[index + 1 :] == chosen[index:]
    return Doubt(index, "" if absent else other[index : index + 1 + inserted])


def choose(readings: list[tuple[str, float]], lexicon: Lexicon) -> tuple[str, float, tuple[Doubt, ...]]:
    """The best reading, its chance and its doubts. Codes, amounts and addresses are never changed into words."""
    is_code = bool(re.search(r"[\d@/\\_=]", readings[0][0]))
    weighted = [
        (text, chance * (1.0 if is_code else min([odds_of(part, lexicon) for part in text.split()] or [1])))
        for text, chance in readings
    ]
    unsearched = max(0.0, 1 - sum(chance for _, chance in readings))
    total = sum(chance for _, chance in weighted) + unsearched
    (best, chance), *others = sorted(weighted, key=lambda pair: -pair[1])
    if chance / total >= DOUBTFUL or not best:
        return best, chance / total, ()
    doubts: dict[int, Doubt] = {}
    for text, other_chance in others:
        if not doubts or other_chance > 0.15 * chance:
            doubt = _difference(best, text)
            doubts.setdefault(doubt.index, doubt)
    return best, chance / total, tuple(doubts[index] for index in sorted(doubts))
