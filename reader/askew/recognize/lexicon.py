"""Which strings are words, as a Bloom filter. It only ever chooses among readings that the network offers."""

from collections.abc import Collection
from hashlib import blake2b

_HASHES = 6
_BITS_PER_WORD = 14


def _bits(word: str, size: int) -> list[int]:
    digest = int.from_bytes(blake2b(word.lower().encode(), digest_size=4 * _HASHES).digest())
    return [(digest >> 32 * n & 0xFFFFFFFF) % (8 * size) for n in range(_HASHES)]


def build(words: Collection[str]) -> bytes:
    table = bytearray(len(words) * _BITS_PER_WORD // 8 + 1)
    for word in words:
        for bit in _bits(word, len(table)):
            table[bit >> 3] |= 1 << (bit & 7)
    return bytes(table)


class Lexicon:
    def __init__(self, table: bytes) -> None:
        self._table = table

    def knows(self, word: str) -> bool:
        return all(self._table[bit >> 3] >> (bit & 7) & 1 for bit in _bits(word, len(self._table)))
