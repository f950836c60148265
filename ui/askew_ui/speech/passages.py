"""Turning blocks into words to say, while keeping track of where each came from."""

import re
import unicodedata
from dataclasses import dataclass

from askew.results import Block, Doubt, Word
from askew_ui.i18n import tr
from askew_ui.speech.characters import either, spelled

MOST_DOUBTS_NAMED = 3


@dataclass(frozen=True)
class Passage:
    text: str
    language: str | None = None
    """None: identified from the block if there is one, else the main language."""
    block: Block | None = None
    origin: int = 0
    """Where `text` starts in the block's text."""
    remarks: tuple[tuple[int, int], ...] = ()
    """The start and end of each part of `text` that is our own remark and not the block's."""

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Where a part of `text` stands in the block's text. A remark gives the word that it is about."""
        for first, last in self.remarks:
            if first <= start < last:
                start = first - len(self.text[:first].rsplit(maxsplit=1)[-1])
        return self._without_remarks(start), self._without_remarks(end)

    def _without_remarks(self, offset: int) -> int:
        return self.origin + offset - sum(min(last, offset) - first for first, last in self.remarks if first < offset)


def passage_of(block: Block, start: int = 0, end: int | None = None) -> Passage:
    """A block, or a part of its text, with every doubt in a code, amount or address admitted after its word."""
    end = len(block.text) if end is None else end
    text, remarks, done = "", [], start
    for span in block.spans:
        if start <= span.start and span.end <= end and span.word.doubts and must_be_exact(span.word):
            text += block.text[done : span.end]
            remark = f" ({_admission(span.word)})"
            remarks.append((len(text), len(text) + len(remark)))
            text, done = text + remark, span.end
    return Passage(text + block.text[done:end], block=block, origin=start, remarks=tuple(remarks))


def plain_blocks(text: str) -> list[Block]:
    """The paragraphs of text that came without a picture, such as the clipboard's."""
    paragraphs = re.split(r"\n\s*\n", "\n".join(text.splitlines()))
    return [Block("paragraph", (), paragraph.strip(), ()) for paragraph in paragraphs if paragraph.strip()]


def spelling(text: str, doubts: tuple[Doubt, ...] = (), *, phonetic: bool = False) -> str:
    """Every character by name, and both readings of each doubtful one. `phonetic` says "Lima" for "l"."""
    others = {doubt.index: doubt.alternative for doubt in doubts}
    return ", ".join(
        either(character, others[index]) if index in others else spelled(character, phonetic)
        for index, character in enumerate(text)
    )


def must_be_exact(word: Word) -> bool:
    """Whether a word looks like a code, amount or address. In prose, a listener mends a wrong letter unaided."""
    text = word.text.strip(".,:;!?()[]\"'“”‘’«»")
    has_sign = any(c.isdigit() or c in "@#%_=\\" or unicodedata.category(c) == "Sc" for c in text)
    is_path = re.search(r"\w[./:]+\w\w", text) is not None
    is_ordinary = all(part.islower() or part.istitle() for part in re.split(r"[-'’]", text) if part)
    may_hold_digit = any(doubt.alternative.isdigit() for doubt in word.doubts)
    has_sign |= may_hold_digit and len(text) == 1
    is_plain_capitals = text.isupper() and re.search("[AEIOUY]|[^\x00-\x7f]", text) is not None and not may_hold_digit
    return has_sign or is_path or not (is_ordinary or is_plain_capitals or text.upper() == text.lower())


def _admission(word: Word) -> str:
    if len(word.doubts) > MOST_DOUBTS_NAMED:
        return tr("{count} characters are doubtful").format(count=len(word.doubts))
    named = [(doubt.index, either(word.text[doubt.index], doubt.alternative)) for doubt in word.doubts]
    if len(word.text) == 1:
        return named[0][1]
    template = tr("character {number}: {readings}")
    return "; ".join(template.format(number=index + 1, readings=readings) for index, readings in named)
