"""Which strings are words, as a Bloom filter. It only ever chooses among readings that the network offers."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b

from askew.languages import Language, script_of

_ETHS = str.maketrans("Đđ", "Ðð")
_HASHES = 6
_BITS_PER_WORD = 12


def folded(text: str) -> str:
    """Small letters. Python would write the Turkish İ as two characters."""
    return text.replace("İ", "i").lower()


def _bits(word: str, size: int) -> list[int]:
    digest = int.from_bytes(blake2b(folded(word).encode(), digest_size=4 * _HASHES).digest())
    return [(digest >> 32 * n & 0xFFFFFFFF) % (8 * size) for n in range(_HASHES)]


def build(words: Mapping[str, Collection[str]]) -> bytes:
    """From each language's words."""
    entries = {entry for code, own in words.items() for word in own for entry in (word, f"{code}:{word}")}
    table = bytearray(len(entries) * _BITS_PER_WORD // 8 + 1)
    for entry in entries:
        for bit in _bits(entry, len(table)):
            table[bit >> 3] |= 1 << (bit & 7)
    return bytes(table)


class Lexicon:
    def __init__(self, table: bytes, languages: Sequence[Language] = ()) -> None:
        self._table, self._codes = table, [language.code for language in languages]
        self._letters = set("".join(language.letters for language in languages))

    def knows(self, word: str) -> bool:
        """Whether it is a word of any language."""
        return all(self._table[bit >> 3] >> (bit & 7) & 1 for bit in _bits(word, len(self._table)))

    def is_usual(self, word: str) -> bool:
        """Whether it is a word of a chosen language."""
        return any(self.knows(f"{code}:{word}") for code in self._codes)

    def in_own_letters(self, text: str) -> str:
        """The Icelandic and Faroese Ð is the Croatian Đ in shape."""
        return text.translate(_ETHS) if "ð" in self._letters and "đ" not in self._letters else text

    def is_unusual(self, letter: str) -> bool:
        """Whether it is a Latin letter with an accent that no chosen language has."""
        return letter > "\x80" and script_of(letter) == "Latn" and folded(letter) not in self._letters

    def is_foreign(self, word: str) -> bool:
        """Whether it has an accent or letter that no chosen language has. English alone says too little."""
        return not "".join(self._letters).isascii() and any(
            not c.isascii() and c not in self._letters for c in folded(word)
        )
