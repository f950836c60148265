"""Give words their script back: the recognizer has one class for letters that look alike."""

import re
from collections.abc import Callable, Sequence

from askew.recognize.alphabet import CLASSES, CYRILLIC_TWINS, GREEK_TWINS

_RUN = re.compile(r"[^\W\d_²³½¼¾]+")
_CYRILLIC_WORD = re.compile("[\u0400-\u04ff]{5,}")
_THREE_IN_A_WORD = re.compile(r"(?<=[б-яa-z])3(?=[б-я])|(?<=[б-я])3(?=[a-z])")
_FROM_SHAPES = {
    "Latn": {},
    "Cyrl": str.maketrans({shape: letter for letter, shape in CYRILLIC_TWINS.items()}),
    "Grek": str.maketrans({shape: letter for letter, shape in GREEK_TWINS.items()}),
}
_BLOCKS = {"Latn": "[^\u0370-\u04ff]", "Cyrl": "[\u0400-\u04ff]", "Grek": "[\u0370-\u03ff]"}
_SHAPES = {
    script: frozenset(shape for shape in CLASSES if re.match(block, shape.translate(_FROM_SHAPES[script])))
    for script, block in _BLOCKS.items()
}
SCRIPTS = tuple(_BLOCKS)
# The nearest letter in each script, for a stray that the network has put into a word of another.
_NEAREST = {
    "Latn": str.maketrans("бвгзийкмнптчшьяЗИЛПУЬГαβγεηικμνρτυχωάέίύ", "bBreuŭkMHnTywbRENAPYbFaByenikuvptuxwáéíú"),
    "Cyrl": str.maketrans("bgkmnruwhtYNRWVαγηικμνπρτυφχωΛΔδ", "ьдкмпгишнтУИЯШУаупікмупртифхшЛДб"),
    "Grek": str.maketrans("abeiknpuvwxytáéíúлпфтЛДб", "αδειкηρυνωχγτάέίύλπφτΛΔδ"),
}


def _fitting(run: str) -> list[str]:
    return [script for script in SCRIPTS if _SHAPES[script].issuperset(run)]


def is_mixed(shapes: str) -> bool:
    return not shapes.isascii() and not all(map(_fitting, _RUN.findall(shapes)))


def spellings(shapes: str) -> list[str]:
    """The ways to write a run of letters in one script."""
    return [shapes.translate(_FROM_SHAPES[script]) for script in _fitting(shapes)]


def _unmixed(match: re.Match[str]) -> str:
    run = match[0]
    if _fitting(run):
        return run
    if len(run) == 2 and (run[0] in "μΔ" or run[1] == "Ω"):
        return run  # A unit does mix scripts.

    def cost(script: str) -> float:
        """A Cyrillic or Greek letter is misread as a Latin one more often than the reverse."""
        strays = sum(shape not in _SHAPES[script] for shape in run) * (1.5 if script == "Latn" else 1)
        return strays + 2 * sum(shape not in _SHAPES[script] for shape in run.translate(_NEAREST[script]))

    script = min(SCRIPTS, key=cost)
    return "".join(shape if shape in _SHAPES[script] else "?" for shape in run.translate(_NEAREST[script]))


def restore(words: Sequence[str], usual: str, is_word: Callable[[str], bool]) -> list[str]:
    """A line's words, letter for letter. A word of look-alikes alone follows its neighbours, or else `usual`."""
    line = " ".join(words)
    if usual == "Latn" and not re.search("[\u0370-\u04ff]", line):
        return list(words)
    line = _RUN.sub(_unmixed, _THREE_IN_A_WORD.sub("з", line))
    choices = {match.start(): _fitting(match[0]) for match in _RUN.finditer(line)}
    known = [(start, scripts[0]) for start, scripts in choices.items() if len(scripts) == 1]

    def written(match: re.Match[str]) -> str:
        run, scripts = match[0], choices[match.start()]
        if len(scripts) > 1:
            # Latin names stray into Cyrillic and Greek text more often than the reverse, so they count for less.
            nearest = sorted(known, key=lambda pair: abs(pair[0] - match.start()) + 30 * (pair[1] == "Latn"))
            real = [script for script in scripts if len(run) > 1 and is_word(run.translate(_FROM_SHAPES[script]))]
            in_code = re.search(r"[\d_/\\=@]", line[max(0, match.start() - 1) : match.end() + 1])
            foreign = ["Latn"] if in_code or (not real and len(run) > 1 and run.isupper()) else []
            liked = [*foreign, *(script for _, script in nearest), usual, *SCRIPTS]
            scripts = [script for script in liked if script in (real or scripts)]
        return run.translate(_FROM_SHAPES[scripts[0]]) if scripts else run

    return _CYRILLIC_WORD.sub(_evenly_cased, _RUN.sub(written, line)).split(" ")


def _evenly_cased(match: re.Match[str]) -> str:
    """Most small Cyrillic letters are capitals in shape, so a stray capital inside a word is a misjudged height."""
    word = match[0]
    return word[0] + word[1:].lower() if 4 * sum(map(str.islower, word)) >= len(word) else word
