"""Give words their script back: the recognizer has one class for letters that look alike."""

import re
from collections.abc import Sequence

from askew.recognize.alphabet import CLASSES, CYRILLIC_TWINS, GREEK_TWINS
from askew.recognize.lexicon import Lexicon

RUN = re.compile(r"[^\W\d_²³½¼¾]+")
CYRILLIC_OR_GREEK = re.compile("[\u0370-\u04ff]")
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
    "Cyrl": str.maketrans("bgkmnruwhtYNRWVαγηικμνπρτυφχωΛΔδ", "ьдктпгишнтУИЯШУаупікмупртифхшЛДб"),
    "Grek": str.maketrans("abeiknpuvwxytáéíúлпфтЛДб", "αδειкηρυνωχγτάέίύλπφτΛΔδ"),
}
_FIGURES_IN = {
    "Cyrl": (str.maketrans("036", "OЗБ"), str.maketrans("036", "oзб")),
    "Grek": (str.maketrans("0", "O"), str.maketrans("0", "o")),
}


def _fitting(run: str) -> list[str]:
    return [script for script in SCRIPTS if _SHAPES[script].issuperset(run)]


def spellings(shapes: str) -> list[str]:
    """The ways to write a run of letters in one script."""
    return [shapes.translate(_FROM_SHAPES[script]) for script in _fitting(shapes)]


def nearest(shapes: str, script: str) -> str:
    """The same word if its letters and figures were look-alikes from one script, or nothing if they cannot be."""
    if script != "Latn":
        capitals, small = _FIGURES_IN[script]
        shapes = shapes[0].translate(capitals) + shapes[1:].translate(capitals if shapes.isupper() else small)
    shapes = shapes.translate(_NEAREST[script])
    return shapes if all(map(_SHAPES[script].issuperset, RUN.findall(shapes))) else ""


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


def _plausible(run: str, scripts: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """The scripts in which a chosen language could write a run, and those in which it is a common enough word."""
    words = {script: run.translate(_FROM_SHAPES[script]) for script in scripts}
    possible = [
        each for each in scripts if each not in lexicon.scripts or not lexicon.is_foreign(words[each])
    ] or scripts
    ranks = {script: lexicon.rank(words[script]) for script in possible if len(run) > 1}
    return possible, [script for script, rank in ranks.items() if rank >= max(1, max(ranks.values()) - 1)]


def restore(words: Sequence[str], usual: str, lexicon: Lexicon) -> list[str]:
    """A line's words, letter for letter. A word of look-alikes alone follows its neighbours, or else `usual`."""
    line = " ".join(words)
    if usual == "Latn" and not CYRILLIC_OR_GREEK.search(line):
        return list(words)
    line = RUN.sub(_unmixed, line)
    choices = {match.start(): _fitting(match[0]) for match in RUN.finditer(line)}
    known = [(start, scripts[0]) for start, scripts in choices.items() if len(scripts) == 1]

    def written(match: re.Match[str]) -> str:
        run, scripts = match[0], choices[match.start()]
        if len(scripts) > 1:
            # Latin names stray into Cyrillic and Greek text more often than the reverse, so they count for less.
            beside = sorted(known, key=lambda pair: abs(pair[0] - match.start()) + 30 * (pair[1] == "Latn"))
            scripts, real = _plausible(run, scripts, lexicon)
            in_code = re.search(r"[\d_/\\=@]", line[max(0, match.start() - 1) : match.end() + 1])
            foreign = ["Latn"] if in_code or (not real and len(run) > 1 and run.isupper()) else []
            liked = [*foreign, *(script for _, script in beside), usual, *SCRIPTS]
            scripts = [script for script in liked if script in (real or scripts)]
        return run.translate(_FROM_SHAPES[scripts[0]]) if scripts else run

    return RUN.sub(written, line).split(" ")
