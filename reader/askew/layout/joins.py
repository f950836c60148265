"""Join recognised lines into text to be spoken, keeping track of where each word stands."""

import re
import unicodedata
from collections.abc import Iterable

from askew.results import Line, Span

_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f]")
"""Scripts written without spaces: Thai, Lao, Burmese, Khmer, Chinese and Japanese."""
_HYPHENS = "-\u2010\u00ad"
_PLAIN_WORD = re.compile(r"\W*([^\W\d_]+(?:['’][^\W\d_]+)?)\W*")
_COMPOUND_HEADS = {"self", "non", "well", "cross", "half", "third", "built"}
_COMPOUND_TAILS = {"based", "known", "specific", "level", "defined", "only", "related", "free", "friendly", "party"}
_AFTER_OPEN_HYPHEN = {"and", "und", "oder"}


def is_unspaced(char: str) -> bool:
    return bool(_UNSPACED.match(char))


def is_right_to_left(lines: Iterable[Line | None]) -> bool:
    """Whether most letters in these lines belong to a script that is written from the right."""
    classes = [unicodedata.bidirectional(char) for line in lines if line for char in line.text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def ends_in_hyphen(text: str) -> bool:
    return len(text) > 1 and text[-1] in _HYPHENS and text[-2].isalnum()


class Transcript:
    """The text of a block, as it grows."""

    def __init__(self, context: str) -> None:
        """`context` is all of the block's text, which may show how a broken word is spelt."""
        self.text = ""
        self.lines: list[Line] = []
        self.spans: list[Span] = []
        self._separator = ""
        self._context = context.casefold()

    def part(self, separator: str) -> None:
        """Put this before the next text, if any comes."""
        self._separator = separator if separator.startswith("\n") else self._separator + separator

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if not line.text:
            return
        self.text += self._separator if self.text else self._separator.lstrip("\n")
        self._separator, at = "", len(self.text)
        self.text += line.text
        for word in line.words:
            if (start := self.text.find(word.text, at)) >= 0:
                at = start + len(word.text)
                self.spans.append(Span(start, at, word))

    def go_on(self, line: Line, wrapped: bool) -> None:
        """Add the next piece of the same passage, which stands on the next line if it is `wrapped`."""
        if self.text and line.text.strip() and not self._separator:
            self._separator = self._mend(line.text) if wrapped else self._space(line.text)
        self.add(line)

    def _mend(self, text: str) -> str:
        """What stands for the line break before `text`. Takes away a hyphen that only the break called for."""
        if not ends_in_hyphen(self.text):
            return "" if self.text[-1] in "–—/" and self.text[-2:-1].isalnum() else self._space(text)
        head, tail = self.text.rsplit(maxsplit=1)[-1], text.split()[0]
        if tail in _AFTER_OPEN_HYPHEN:
            return " "
        if head[-1] == "\u00ad" or self._is_broken_word(head[:-1], tail):
            self.text = self.text[:-1]
            if self.spans and (last := self.spans[-1]).end > len(self.text):
                self.spans[-1] = Span(last.start, len(self.text), last.word)
        return ""

    def _space(self, text: str) -> str:
        return "" if is_unspaced(self.text[-1]) and is_unspaced(text[0]) else " "

    def _is_broken_word(self, before: str, after: str) -> bool:
        """Whether the hyphen is the typesetter's. In a code, an address or a compound it is the author's."""
        first, second = _PLAIN_WORD.fullmatch(before), _PLAIN_WORD.fullmatch(after)
        if not first or not second or before.startswith("-"):
            return False
        head, tail = first[1].casefold(), second[1].casefold()
        if head + tail in self._context:
            return True
        if f"{head}-{tail}" in self._context or head in _COMPOUND_HEADS or tail in _COMPOUND_TAILS or len(head) < 2:
            return False
        # Capitals are hyphenated in a text that is all capitals; elsewhere they are likelier a code.
        return (second[1][0].islower() and not first[1].isupper()) or (self.text.isupper() and " " in self.text)
