"""The lexicon's words, and how common each is."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import wordfreq

from askew.languages import LANGUAGES
from askew.recognize import lexicon
from askew.recognize.alphabet import UNREAD_SCRIPTS, can_write
from askew_training.synth.glyphs import WITHOUT_TONOS
from askew_training.synth.material import Material

_WORD = r"\b[^\W\d_]+\b"
_LEAST_SHARE = 4e-6
"""Of everyday text. The lexicon is held in memory, so rarer words are left out."""
_EVERYDAY_LISTS = {"bs": "sh", "hr": "sh"}


def _of_corpus(text: str, pairs: bool) -> dict[str, float]:
    counts = Counter(words := re.findall(_WORD, text))
    # A short string that is seen once is more often an abbreviation than a word.
    shares = {word: count / len(words) for word, count in counts.items() if count > 1 or len(word) > 4}
    return shares | dict.fromkeys(re.findall(f"(?=({_WORD} {_WORD}))", text) if pairs else (), 0.0)


def _everyday(code: str) -> dict[str, float]:
    if (name := _EVERYDAY_LISTS.get(code, code)) not in wordfreq.available_languages():
        return {}
    least = _LEAST_SHARE / (8 if code == "en" else 1)
    words = wordfreq.get_frequency_dict(name).items()
    return {word: share for word, share in words if share >= least and word.isalpha() and can_write(word)}


def write_lexicon(material: Material, folder: Path) -> None:
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for topic, sentences in material.corpus.items():
        if topic not in ("code", "words", *UNREAD_SCRIPTS):
            texts[topic if len(topic) == 2 else "en"] += sentences
    shares = {}
    for code in texts.keys() & LANGUAGES.keys():
        shares[code] = own = _of_corpus(lexicon.folded("\n".join(texts[code])), code in lexicon.PAIRED)
        own |= {word: max(share, own.get(word, 0)) for word, share in _everyday(code).items()}
    shares["en"] = dict.fromkeys(map(str.lower, material.dictionary), 0.0) | shares["en"]
    # They rank lowest, so that an accent which is printed is not lost.
    shares["el"] |= {word.translate(WITHOUT_TONOS) + lexicon.IN_CAPITALS: 0.0 for word in shares["el"]}
    (folder / "lexicon.bin").write_bytes(lexicon.build(shares))
