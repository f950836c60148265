"""Which strings are words, and how common, as a Bloom filter. It only ever chooses among a word's readings."""

import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b

from askew.languages import LANGUAGES, Language, script_of

PAIRED = ("vi",)
"""Languages that write a word's syllables apart, so that only a neighbour can vouch for an accent."""
IN_CAPITALS = "^"
"""Follows an entry that is a word only in capitals, which in Greek have no accents."""
_ETHS = str.maketrans("Đđ", "Ðð")
_GREEK_CAPITALS = re.compile("[Α-Ϋ]+")
_HASHES = struct.Struct("<6I")
_BITS_PER_ENTRY = 12
_SHARES = (0.0, 2e-5, 2e-4, 2e-3)
"""The share of running text at which each rank of word starts."""


def folded(text: str) -> str:
    """Small letters. Python would write the Turkish İ as two characters."""
    return text.replace("İ", "i").lower()


def _hashes(entry: str) -> tuple[int, ...]:
    return _HASHES.unpack(blake2b(folded(entry).casefold().encode(), digest_size=_HASHES.size).digest())


def _entries(shares: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    for code, words in shares.items():
        for word, share in words.items():
            for rank in range(sum(share >= least for least in _SHARES)):
                yield f"{code}{rank}{word}"
                if " " not in word:
                    yield f"{rank}{word}"


def build(shares: Mapping[str, Mapping[str, float]]) -> bytes:
    """From each language's words, and pairs of words, with their shares of its running text."""
    entries = set(_entries(shares))
    table = bytearray(len(entries) * _BITS_PER_ENTRY // 8 + 1)
    for entry in entries:
        for number in _hashes(entry):
            table[(number >> 3) % len(table)] |= 1 << (number & 7)
    return bytes(table)


class Lexicon:
    def __init__(self, table: bytes, languages: Sequence[Language] = ()) -> None:
        languages = languages or [LANGUAGES["en"]]
        self._table, self._codes = table, [language.code for language in languages]
        self._letters = set("".join(language.letters for language in languages))
        self.scripts = {language.script for language in languages}
        self.has_pairs = any(code in PAIRED for code in self._codes)
        self.has_accents = not "".join(self._letters).isascii()

    def _holds(self, entry: str) -> bool:
        table, size = self._table, len(self._table)
        for number in _hashes(entry):  # noqa: SIM110 - a generator takes twice as long.
            if not table[(number >> 3) % size] >> (number & 7) & 1:
                return False
        return True

    def _rank(self, word: str, code: str) -> int:
        rank = 0
        while rank < len(_SHARES) and self._holds(f"{code}{rank}{word}"):
            rank += 1
        return rank or (self._rank(folded(word) + IN_CAPITALS, code) if _GREEK_CAPITALS.fullmatch(word) else 0)

    def rank(self, word: str) -> int:
        """From 0 for no word to 4 for the commonest, in whichever language uses it most."""
        return self._rank(word, "")

    def own_rank(self, word: str) -> int:
        """The same among the chosen languages."""
        return max(self._rank(word, code) for code in self._codes)

    def is_usual(self, words: str, rank: int = 1) -> bool:
        """Whether it is a word of at least that rank in a chosen language, or a pair that belongs together in one."""
        return any(self._holds(f"{code}{rank - 1}{words}") for code in self._codes)

    def in_own_letters(self, text: str) -> str:
        """The Icelandic and Faroese Ð is the Croatian Đ in shape."""
        return text.translate(_ETHS) if "ð" in self._letters and "đ" not in self._letters else text

    def is_unusual(self, letter: str) -> bool:
        """Whether it is a Latin letter with an accent that no chosen language has."""
        return letter > "\x80" and script_of(letter) == "Latn" and folded(letter) not in self._letters

    def is_foreign(self, word: str) -> bool:
        """Whether it has an accent or letter that no chosen language has. English alone says too little."""
        return self.has_accents and any(not c.isascii() and c not in self._letters for c in folded(word))
