"""Which lines of a scene are too garbled to be worth hearing unasked."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from askew.geometry import Pixels
from askew.merge import Sighting
from askew.recognize.alphabet import can_write, to_shapes
from askew.recognize.lexicon import Lexicon
from askew.recognize.traits import traits_of, worth_of

WORTH = {"any": -3.39, "found": 2.63, "read": 4.22, "sense": 0.24, "length": -0.6}
"""What each sign adds to the log odds that a word of a line is right. See docs/training.md."""
_LEAST_CHANCE = 0.5
_CODE = re.compile(r"(?=.*\d).{4,}")
_CODE_CONFIDENCE = 0.83
_SMALL_SHARE = 0.01
_SPECK_CONFIDENCE = 0.96


def signs_of(seen: Sighting, lexicon: Lexicon) -> dict[str, float] | None:
    """None for a line that is not to be judged by its words."""
    line = seen.line
    # A code or an amount with one doubtful character is wrong as a word, yet it is what the listener came for.
    has_code = line.confidence > _CODE_CONFIDENCE and any(_CODE.fullmatch(word.text) for word in line.words)
    if has_code or line.unread_script or not line.words or not can_write(line.text):
        return None
    sense = worth_of(traits_of(to_shapes(line.text), lexicon)) / len(line.words)
    return {
        "any": 1,
        "found": seen.score,
        "read": fmean(word.confidence for word in line.words),
        "sense": min(6, max(-3, sense)),
        "length": math.log(len(line.text)),
    }


def _chance_of_words(seen: Sighting, lexicon: Lexicon) -> float:
    """About the share of a line's words that are right."""
    if (signs := signs_of(seen, lexicon)) is None:
        return seen.line.confidence
    return 1 / (1 + math.exp(-sum(WORTH[name] * sign for name, sign in signs.items())))


def _is_small(seen: Sighting, pixels: Pixels) -> bool:
    return seen.box[2] * seen.box[3] < _SMALL_SHARE * pixels.shape[0] * pixels.shape[1]


def without_garble(seen: Sequence[Sighting], pixels: Pixels, lexicon: Lexicon) -> list[Sighting]:
    """If nothing is clear, the large lines stay: they are what the picture was taken for."""
    clear = [each for each in seen if _chance_of_words(each, lexicon) > _LEAST_CHANCE]
    return clear or [each for each in seen if not _is_small(each, pixels)]


def is_speck(seen: Sighting, pixels: Pixels) -> bool:
    """Small and unsure: if a picture holds nothing better, this is a pattern or a garbled watermark."""
    return _is_small(seen, pixels) and seen.line.confidence < _SPECK_CONFIDENCE and not seen.line.unread_script
