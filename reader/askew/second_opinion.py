"""Have the general pack read doubtful lines again, and keep the likelier reading of each word."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import numpy as np

from askew.geometry import Floats, Pixels, wrap
from askew.languages import main_script
from askew.merge import Sighting
from askew.packs import PackRecognizer
from askew.recognize.alphabet import to_shapes
from askew.recognize.choosing import DOUBTFUL
from askew.recognize.lexicon import Lexicon
from askew.recognize.traits import traits_of, worth_of
from askew.recognize.words import line_of, merit_of
from askew.results import Line, Word, as_quad

_PACK_TRUST = 5.0
"""How many times more our own doubt counts than the pack's, which has seen far more real pictures."""
_PACK_LIMIT = 0.95
"""The pack claims certainty even where it is wrong."""
_LEXICON_WEIGHT = 0.25
_SPACE_NEEDS = 0.25
_MAYBE_INVERTED = 0.9
_UPRIGHT_BIAS = 0.08
_ALONE = 0.8
"""What is left of the confidence in a word that only the pack reads so."""


class SecondOpinion:
    def __init__(self, pack: PackRecognizer, lexicon: Lexicon) -> None:
        self._pack, self._lexicon = pack, lexicon

    def review(self, pixels: Pixels, seen: Sighting) -> Sighting:
        """`seen.line` may be empty, if our own recognizer found nothing in the box."""
        own = seen.line
        if own.unread_script or any(map(_is_beyond_pack, own.words)):
            return seen
        other = self._read(pixels, seen.box, seen.bend)
        if max(own.confidence, other.confidence) < _MAYBE_INVERTED:
            box = np.array([*seen.box[:4], wrap(seen.box[4] + 180)])
            inverted = self._read(pixels, box, -seen.bend)
            if merit_of(inverted) - _UPRIGHT_BIAS > max(merit_of(own), merit_of(other)):
                return replace(
                    seen, line=line_of(_unconfirmed(inverted.words), inverted.quad), box=box, bend=-seen.bend
                )
        if not any(map(str.isalnum, other.text)):
            return seen
        words = self._reconciled(own.words, list(_spaced(other.words, own.words)))
        return replace(seen, line=line_of(list(words), other.quad))

    def _read(self, pixels: Pixels, box: Floats, bend: float) -> Line:
        return self._pack.read_line(pixels, box, bend)

    def _reconciled(self, own: Sequence[Word], other: Sequence[Word]) -> Iterator[Word]:
        matcher = SequenceMatcher(None, [word.text for word in own], [word.text for word in other], autojunk=False)
        for change, a, b, c, d in matcher.get_opcodes():
            if change == "equal":
                yield from map(_agreed, own[a:b], other[c:d])
            elif b - a == d - c:
                for ours, theirs in zip(own[a:b], other[c:d], strict=True):
                    yield from self._likelier([ours], [theirs])
            else:
                yield from self._likelier(own[a:b], other[c:d])

    def _likelier(self, own: Sequence[Word], other: Sequence[Word]) -> Sequence[Word]:
        ours, theirs = ("".join(word.text for word in words) for words in (own, other))
        if not ours or not theirs:
            return _unconfirmed(other) or [word for word in own if word.confidence > DOUBTFUL]
        if ours == theirs:
            return own if _chance(own) > DOUBTFUL else other
        if (not self._pack.can_write(ours) or (theirs.isascii() and not ours.isascii())) and _chance(own) > 0.7:
            return own
        rival = _PACK_LIMIT * _chance(other) * self._odds(other)
        return own if _chance(own) ** _PACK_TRUST * self._odds(own) > rival else _unconfirmed(other)

    def _odds(self, words: Sequence[Word]) -> float:
        shapes = to_shapes(" ".join(word.text for word in words))
        return math.exp(_LEXICON_WEIGHT * worth_of(traits_of(shapes, self._lexicon)))


def _is_beyond_pack(word: Word) -> bool:
    """The pack reads Cyrillic and Greek as nothing or as Latin, and is sure of it."""
    return len(word.text) > 2 and word.confidence > 0.3 and main_script(word.text) in ("Cyrl", "Grek")


def _unconfirmed(words: Sequence[Word]) -> list[Word]:
    return [replace(word, confidence=_ALONE * word.confidence) for word in words]


def _spaced(words: Sequence[Word], own: Sequence[Word]) -> Iterator[Word]:
    """The pack often drops spaces. Put ours in, where both read the same characters on either side."""
    ours, theirs = ("".join(word.text for word in each) for each in (own, words))
    ends = accumulate(len(word.text) for word in own)
    spaces = [at for at, pair in zip(ends, pairwise(own), strict=False) if _chance(pair) > _SPACE_NEEDS**2]
    matches = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    cuts = [at - a + b for a, b, size in matches for at in spaces if a < at < a + size]
    start = 0
    for word in words:
        inside = [at - start for at in cuts if 0 < at - start < len(word.text)]
        yield from (_part(word, a, b) for a, b in pairwise([0, *inside, len(word.text)]))
        start += len(word.text)


def _part(word: Word, start: int, end: int) -> Word:
    corners, shares = np.array(word.quad), np.array([[start], [end], [end], [start]]) / len(word.text)
    quad = corners[[0, 0, 3, 3]] * (1 - shares) + corners[[1, 1, 2, 2]] * shares
    doubts = tuple(replace(doubt, index=doubt.index - start) for doubt in word.doubts if start <= doubt.index < end)
    share = len(doubts) / len(word.doubts) if word.doubts else (end - start) / len(word.text)
    return Word(word.text[start:end], word.confidence**share, as_quad(quad.tolist()), doubts)


def _agreed(own: Word, other: Word) -> Word:
    """Two networks that agree are surer than either, but they are misled by the same look-alikes."""
    confidence = max(own.confidence, other.confidence)
    return replace(own, confidence=confidence, doubts=own.doubts if own.confidence < 0.7 or other.doubts else ())


def _chance(words: Sequence[Word]) -> float:
    return math.prod(word.confidence for word in words)
