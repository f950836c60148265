"""What is said about a page, besides its text."""

from askew.results import Block, Code, Page, Span, Word
from askew_ui.app.documents import Sheet
from askew_ui.i18n import tr
from askew_ui.speech import plain_blocks

_UNSURE = 0.6


def table_size(block: Block) -> str:
    """Empty for anything but a table that is long enough to get lost in."""
    rows = block.text.split("\n")
    if block.kind != "table" or len(rows) < 3:
        return ""
    columns = 1 + max(row.count("\t") for row in rows)
    return tr("Table, {rows} rows, {columns} columns.").format(rows=len(rows), columns=columns)


def code_block(code: Code) -> Block:
    """The content is one word, so that it is spelled and copied whole."""
    is_qr = "qr" in code.format.lower()
    start = tr("QR code: ") if is_qr else tr("Bar code, {format}: ").format(format=code.format)
    content = "\n".join(block.text for block in plain_blocks(code.text)) or tr("empty")
    span = Span(len(start), len(start + content), Word(content, 1.0, code.quad))
    return Block("paragraph", (), start + content, (span,))


def doubtful_words(page: Page) -> list[Word]:
    return [word for line in page.lines for word in line.words if is_doubtful(word)]


def is_doubtful(word: Word) -> bool:
    return bool(word.doubts) or word.confidence < _UNSURE


def describe(sheet: Sheet) -> str:
    words = sum(len(block.spans or block.text.split()) for block in sheet.page.blocks)
    doubtful = len(doubtful_words(sheet.page))
    sentences = [
        sheet.label.text if sheet.label else "",
        sheet.page.description,
        tr("One word.") if words == 1 else tr("{count} words.").format(count=words),
        tr("Doubtful: {count}.").format(count=doubtful) if doubtful else "",
        *map(table_size, sheet.page.blocks),
        tr("Codes: {count}.").format(count=len(sheet.codes)) if sheet.codes else "",
    ]
    return " ".join(filter(None, sentences))
