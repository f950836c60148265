"""How likely a reading is as text, whatever the picture shows: its traits, and what each is worth."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from askew.languages import script_of
from askew.recognize import scripts
from askew.recognize.lexicon import Lexicon

Traits = dict[str, int]

# Fitted by `python -m askew_training weigh`.
WORTH = {
    "part": 0.81,
    "known": -2.81,
    "known letters": 0.83,
    "rank": 0.54,
    "usual": -1.48,
    "usual letters": 0.5,
    "own rank": 0.93,
    "pair": 3.3,
    "foreign letter": -2.52,
    "other script": -0.99,
    "stray accent": -2.06,
    "mixed scripts": -3.6,
    "uneven case": -1.71,
    "odd signs": -0.07,
    "figures and letters": -1.56,
    "capital": -0.52,
    "added spaces": -0.21,
    "mended": 0.75,
}
"""The logarithm of the odds that each trait brings."""

_LONGEST = 9
_WELL_FORMED = re.compile(r"[\"'“‘«„(¿¡]*[^\W_]+(?:[-'’][^\W_]+)*[\"'”’“»).,:;!?]*")
_STRAY_SIGN = re.compile(r"[^\W\d_][!?;|^`][^\W\d_]")
_FIGURES_AND_LETTERS = re.compile(r"\d[^\W\d_]|[^\W\d_]\d")


def _of_spelling(word: str, lexicon: Lexicon) -> Traits:
    traits: Traits = {
        "foreign letter": lexicon.is_foreign(word),
        "other script": script_of(word[0]) not in lexicon.scripts,
    }
    letters = min(len(word), _LONGEST)
    if rank := lexicon.rank(word):
        traits |= {"known": 1, "known letters": letters, "rank": rank - 1}
        if own := lexicon.own_rank(word):
            traits |= {"usual": 1, "usual letters": letters, "own rank": own - 1}
    elif not word.isascii():
        traits["stray accent"] = any(map(lexicon.is_unusual, word))
    return traits


def _spellings(run: str, lexicon: Lexicon) -> list[str]:
    return [lexicon.in_own_letters(each) for each in scripts.spellings(run)]


def _of_run(run: str, lexicon: Lexicon) -> Traits:
    each = [_of_spelling(word, lexicon) for word in _spellings(run, lexicon)] or [{"mixed scripts": 1}]
    traits = max(each, key=worth_of) if len(each) > 1 else each[0]
    traits["uneven case"] = len(run) > 1 and not (run.isupper() or run[1:].islower())
    traits["capital"] = run[0].isupper() and not run[1:].isupper()
    return traits


def _pairs(before: str, shapes: str, after: str) -> Iterator[str]:
    words = f"{before} {shapes} {after}".split()
    return (f"{a} {b}".strip('"“”«»().,:;!?') for a, b in pairwise(words))


def traits_of(shapes: str, lexicon: Lexicon, before: str = "", after: str = "") -> Traits:
    """A reading may hold spaces. `before` and `after` are the words beside it."""
    traits: Traits = defaultdict(int)
    for part in shapes.split():
        traits["part"] += 1
        traits["odd signs"] += not _WELL_FORMED.fullmatch(part)
        if _FIGURES_AND_LETTERS.search(part):
            traits["figures and letters"] += 1
            continue
        for run in scripts.RUN.findall(part):
            for trait, count in _of_run(run, lexicon).items():
                traits[trait] += count
    if lexicon.has_pairs:
        traits["pair"] = sum(map(lexicon.is_usual, _pairs(before, shapes, after)))
    return traits


def worth_of(traits: Traits) -> float:
    return sum([WORTH[trait] * count for trait, count in traits.items()])


def is_ordinary(shapes: str, lexicon: Lexicon) -> bool:
    """Whether it is no surprise in the chosen languages. Most short strings are rare words, so those must be common."""
    if _STRAY_SIGN.search(shapes):
        return False
    if shapes.isascii() and not lexicon.has_accents:
        return True  # English is full of names and identifiers.
    return not _FIGURES_AND_LETTERS.search(shapes) and all(
        any(lexicon.is_usual(word, max(1, 5 - len(run))) for word in _spellings(run, lexicon))
        for run in scripts.RUN.findall(shapes)
    )
