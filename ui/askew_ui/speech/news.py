"""Which lines of a watched picture are worth saying: each one once, however its reading jitters."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

MEMORY_SECONDS = 2.5
"""A line that is gone for less has only flickered. One that is gone for longer is stale, and news if it returns."""
_SHORTEST_FORGIVEN_WORD = 4
_WORD = re.compile(r"(?:[^\W_]|[-−.,:](?=\d)|['’])+")
_LOOK_ALIKES = str.maketrans("ilo", "110", "'’")


@dataclass(frozen=True)
class Sighting:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @cached_property
    def words(self) -> list[str]:
        """Without case or punctuation."""
        return [word for word in _WORD.findall(self.text.casefold()) if _folded(word)]

    @cached_property
    def key(self) -> str:
        return _folded("".join(self.words))

    def overlaps(self, other: "Sighting") -> bool:
        return self.left < other.right and other.left < self.right and self.top < other.middle < self.bottom


@dataclass(eq=False)
class _Known:
    line: Sighting
    seen_at: float
    confirmed: bool = False
    unsaid: str = ""
    present: bool = True


class News:
    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._is_first = True

    def update(self, lines: list[Sighting], now: float) -> bool:
        """`lines` is all that the picture shows, new lines in reading order. True if there is something to `take`."""
        lines = [line for line in lines if line.key]
        self._forget(now)
        matches = self._match(lines)
        for known in self._known:
            known.present = known in matches
        # A line that was seen only once was a misreading, a fade, or half typed.
        self._known = [known for known in self._known if known.present or known.confirmed]
        ripe = []
        for known, line in matches.items():
            is_growing = len(line.key) > len(known.line.key) and line.key.startswith(known.line.key)
            ripe += [] if known.confirmed or is_growing else [known]
            # What was said is kept, so that letters added one at a time add up to news.
            known.line = replace(line, text=known.line.text) if known.confirmed and is_growing else line
            known.seen_at = now
        matched = set(matches.values())
        fresh = [_Known(line, now) for line in lines if line not in matched]
        self._known += fresh
        for known in fresh if self._is_first else ripe:
            self._confirm(known, lines)
        self._is_first = False
        return any(known.unsaid for known in self._known)

    def take(self, now: float) -> list[str]:
        self._forget(now)
        unsaid = [known.unsaid for known in self._known if known.unsaid]
        for known in self._known:
            known.unsaid = ""
        return unsaid

    def _forget(self, now: float) -> None:
        self._known = [known for known in self._known if known.present or now - known.seen_at <= MEMORY_SECONDS]

    def _match(self, lines: list[Sighting]) -> dict[_Known, Sighting]:
        """One to one, so that a second "80" is news. Lines that stayed put go first, then those that scrolled."""
        matches: dict[_Known, Sighting] = {}
        waiting = list(lines)
        for is_same in (
            lambda a, b: a.key == b.key and a.overlaps(b),
            lambda a, b: a.key == b.key,
            is_misreading,
        ):
            free = [known for known in self._known if known not in matches]
            for line in list(waiting):
                if known := next((one for one in free if is_same(one.line, line)), None):
                    matches[known] = line
                    free.remove(known)
                    waiting.remove(line)
        return matches

    def _confirm(self, known: _Known, lines: list[Sighting]) -> None:
        line = known.line
        replaced = [old for old in self._known if not old.present and old.line.overlaps(line)]
        known.confirmed, known.unsaid = True, line.text
        for old in replaced:
            # It is stale now, and news if it returns: 80, 30 and 80 again are three things to say.
            self._known.remove(old)
            if not old.unsaid and (rest := _continuation(old.line, line)):
                known.unsaid = rest
        if not self._is_first and not any(map(str.isalpha, line.text)) and (label := _label_of(line, lines)):
            is_said_anyway = any(one.line is label and (one.unsaid or not one.confirmed) for one in self._known)
            known.unsaid = known.unsaid if is_said_anyway else f"{label.text} {line.text}"


def is_misreading(a: Sighting, b: Sighting) -> bool:
    """Whether two readings differ only by slips. Another number, or another short word, is a real change."""
    allowed = 1 + len(a.key) // 15
    if abs(len(a.key) - len(b.key)) > allowed or len(set(a.key) ^ set(b.key)) > 2 * allowed:
        return False
    matcher = SequenceMatcher(None, [*map(_folded, a.words)], [*map(_folded, b.words)], autojunk=False)
    pairs: list[tuple[str, str]] = []
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag != "equal":
            old, new = a.words[i:j], b.words[k:m]
            pairs += zip(old, new, strict=True) if len(old) == len(new) else [("".join(old), "".join(new))]
    slips = [(old, new) for old, new in pairs if _folded(old) != _folded(new)]
    return len(slips) <= allowed and all(_is_slip(*pair) for pair in slips)


def _is_slip(a: str, b: str) -> bool:
    if not a or not b:
        return len(a + b) == 1 and (a + b).isalpha()
    if re.search(r"\d", a) and re.search(r"\d", b):
        return False
    a, b = _folded(a), _folded(b)
    edits = [max(j - i, m - k) for tag, i, j, k, m in SequenceMatcher(None, a, b).get_opcodes() if tag != "equal"]
    return min(len(a), len(b)) >= _SHORTEST_FORGIVEN_WORD and sum(edits) <= 1


def _folded(word: str) -> str:
    return word.translate(_LOOK_ALIKES)


def _continuation(old: Sighting, new: Sighting) -> str:
    """The words that a caption has gained since it was said."""
    words, count = new.text.split(), len(old.text.split())
    start = Sighting(" ".join(words[:count]), 0, 0, 0, 0)
    return " ".join(words[count:]) if count > 1 and start.key == old.key else ""


def _label_of(value: Sighting, lines: list[Sighting]) -> Sighting | None:
    """The nearest words to the left of a bare number."""
    beside = [
        line
        for line in lines
        if line.top < value.middle < line.bottom and line.left < value.left and any(map(str.isalpha, line.text))
    ]
    return max(beside, key=lambda line: line.right, default=None)
