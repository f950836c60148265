"""From the order in which right-to-left text is seen to the order in which it is read.

Unicode's bidirectional algorithm has no exact inverse. Where two texts look the same, this takes the likelier:
"Windows 11" rather than "11 Windows".
"""

import re
import unicodedata
from collections.abc import Sequence

# One letter for each character: R and L letters, E European and A Arabic-Indic digits, s what parts digits in a number.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "E", "AN": "A", "CS": "s"}
_NUMBER = r"[EA]+(?:s[EA]+)*%?"
_LEFT_TO_RIGHT = re.compile(rf"(?:E[^RLA]*)?L(?:[^R]*[LE]%?)?|{_NUMBER}")
_RIGHT_TO_LEFT = re.compile(r"(?:[EA][^RL]*)?R(?:[^L]*[RA])?")
_OPENING, _CLOSING = "([{«‹", ")]}»›"
_MIRRORED = dict(zip(_OPENING + _CLOSING, _CLOSING + _OPENING, strict=True))


def logical_order(seen: Sequence[str]) -> list[tuple[int, str]]:
    """For a line's characters from left to right: each one's index and text, in reading order."""
    kinds = "".join(map(_kind, seen))
    # Right-to-left text quotes Latin names far more often than the reverse, and spends fewer letters on a word.
    if "R" in kinds and 3 * kinds.count("R") >= kinds.count("L"):
        backwards = [(0, len(seen))]
    else:
        backwards = [match.span() for match in _RIGHT_TO_LEFT.finditer(kinds)]
    order = list(range(len(seen)))
    turned: set[int] = set()
    for start, end in backwards:
        turned.update(range(start, end))
        for match in _LEFT_TO_RIGHT.finditer(kinds, start, end):
            first, last = _with_brackets(seen, *match.span())
            order[first:last] = order[first:last][::-1]
            turned.difference_update(range(first, last))
        order[start:end] = order[start:end][::-1]
    # A network may name a bracket by its shape or by its meaning. The right reading opens before it closes.
    by_shape = [_MIRRORED.get(seen[index], seen[index]) if index in turned else seen[index] for index in order]
    by_meaning = [seen[index] for index in order]
    return list(zip(order, min(by_shape, by_meaning, key=lambda text: sum(_unmatched(text))), strict=True))


def _kind(character: str) -> str:
    if character == "%":
        return "%"
    if unicodedata.name(character[0], "").startswith("ARABIC") and unicodedata.combining(character[0]):
        return "R"
    return _KINDS.get(unicodedata.bidirectional(character[0]), " ")


def _with_brackets(seen: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """A left-to-right run such as "f(x" owns the bracket that completes it."""
    unopened, unclosed = _unmatched(seen[start:end])
    if unclosed and end < len(seen) and seen[end] in _CLOSING:
        end += 1
    if unopened and start and seen[start - 1] in _OPENING:
        start -= 1
    return start, end


def _unmatched(text: Sequence[str]) -> tuple[int, int]:
    """How many brackets were never opened, and how many never closed."""
    unopened = unclosed = 0
    for character in text:
        if character in _OPENING:
            unclosed += 1
        elif character in _CLOSING:
            unopened += not unclosed
            unclosed = max(0, unclosed - 1)
    return unopened, unclosed
