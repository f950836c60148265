"""A page as JSON data: what `askew read --json` prints and plug-ins receive. docs/command-line.md lists the keys."""

from typing import Any

from askew.results import Block, Line, Page, Quad, Word

Json = dict[str, Any]


def page_to_dict(page: Page) -> Json:
    blocks, first = [], 0
    for block in page.blocks:
        blocks.append(_block(block, first))
        first += len(block.lines)
    return {
        "page": page.number,
        "width": int(page.size[0]),
        "height": int(page.size[1]),
        "text": page.text,
        "angle": _rounded(page.angle, 1),
        "description": page.description,
        "unclear": page.unclear,
        "lines": [_line(line) for line in page.lines],
        "blocks": blocks,
        "codes": [{"format": code.format, "text": code.text, "quad": _quad(code.quad)} for code in page.codes],
    }


def _block(block: Block, first: int) -> Json:
    return {"kind": block.kind, "text": block.text, "lines": list(range(first, first + len(block.lines)))}


def _line(line: Line) -> Json:
    return _shared(line) | {"words": [_word(word) for word in line.words], "unread_script": line.unread_script}


def _word(word: Word) -> Json:
    doubts = [{"index": int(doubt.index), "alternative": doubt.alternative} for doubt in word.doubts]
    return _shared(word) | {"doubts": doubts}


def _shared(part: Line | Word) -> Json:
    return {"text": part.text, "confidence": _rounded(part.confidence, 3), "quad": _quad(part.quad)}


def _quad(quad: Quad) -> list[list[float]]:
    return [[_rounded(x, 1), _rounded(y, 1)] for x, y in quad]


def _rounded(value: float, places: int) -> float:
    """A plain float, never NumPy's and never minus zero."""
    return round(float(value) * 10**places) / 10**places
