"""Random pages of the kinds that are printed."""

from .writer import Make, Writer, beside, div


def _columns(w: Writer, count: int, html: str) -> str:
    style = f"columns:{count};gap:{w.size(1.1, 3.5)}em;text-align:{w.pick('left', 'left', 'justify')}"
    return div(html, style, w.maybe("indented", 0.35))


def article(w: Writer) -> str:
    count, headed = w.pick(1, 2, 2, 2, 3, 3, 4), w.pick(0, 0.3, 0.6)

    def section() -> str:
        extra = w.pick(w.bullets, lambda: w.grid([w.name, w.amount], w.number(2, 5)))
        return w.maybe(w.heading(3), headed) + w.paragraphs(1, 3, w.pick(2, 5)) + w.maybe(extra(), 0.1)

    title = div(f"<h1>{w.phrase(2, 12)}</h1>" + w.maybe(f"<p>{w.name(2, 4)}</p>", 0.3), w.maybe("text-align:center"))
    body = _columns(w, count, w.some(count, count + 2, section))
    return w.maybe(w.ends(), 0.3) + w.maybe(title, 0.8) + w.paragraphs(0, 1) + body + w.maybe(w.paragraphs(1, 1), 0.3)


def _around_quote(w: Writer) -> str:
    """Two columns that give way to a pull quote, which is read after them."""
    top, width = w.number(4, 10), w.number(6, 9)

    def column(side: str) -> tuple[str, str]:
        room = div("", f"float:{side};height:{top}em") + div("", f"float:{side};clear:both;width:{width}em;height:9em")
        return "1", room + w.paragraphs(5, 6, 5)

    quote = f"position:absolute;top:{top + 1}em;left:calc(50% - {width - 1}em);width:{2 * width - 2}em"
    quoted = div(div(w.phrase(5, 8), "font-size:1.5em;line-height:1.15;text-align:center"), quote)
    return div(beside(2, column("right"), column("left")) + quoted, "position:relative;max-width:56em")


def magazine(w: Writer) -> str:
    def story() -> str:
        picture = div("", f"height:{w.number(5, 14)}em") + w.maybe(f"<p><small>{w.prose(1, 1)}</small></p>")
        body = w.maybe(picture, 0.15) + w.paragraphs(2, 3) + w.maybe(picture) + w.paragraphs(2, 3)
        return f"<h2>{w.phrase(3, 10)}</h2>" + _columns(w, w.number(2, 3), body)

    brief = w.some(2, 4, lambda: w.heading(3, 2) + w.paragraphs(1, 2, 2))
    brief, stories = div(brief, w.maybe("font-size:.85em")), w.some(1, 2, story)
    page = w.pick(
        stories + story(),
        beside(2, ("3", stories), ("1", brief)),
        beside(2, ("1", brief), ("3", stories)),
        _around_quote(w),
    )
    return w.maybe(w.ends()) + w.maybe(f"<h1>{w.phrase(4, 8)}</h1>") + page + w.maybe(w.ends())


def table(w: Writer) -> str:
    def make() -> Make:
        return w.pick(w.name, w.amount, w.amount, w.count, w.date, w.value, lambda: w.maybe(w.value(), 0.6))

    def section() -> str:
        first = w.pick(w.name, w.name, lambda: w.phrase(2, 6), lambda: w.name(1, 1), make())
        shared = make()
        makers = [first, *(w.pick(shared, make()) for _ in range(w.number(1, w.pick(3, 8))))]
        grid = w.grid(makers, w.number(2, 14), w.pick("", "width:100%", "margin:1em auto"))
        return w.maybe(w.heading(2)) + w.paragraphs(0, 1) + grid

    return w.some(1, w.pick(1, 2), section) + w.paragraphs(0, 1)


def wrapped_table(w: Writer) -> str:
    texts: list[Make] = [lambda: w.prose(1, 3), lambda: w.phrase(4, 20), lambda: w.phrase(2, 7)]
    makers = [w.pick(*texts), *(w.pick(w.amount, w.value, w.name, *texts) for _ in range(w.number(0, 3)))]
    w.random.shuffle(makers)
    first = w.pick(w.name, w.name, lambda: w.name(1, 1), w.count, texts[2])
    grid = w.grid([first, *makers], w.number(2, 8), f"width:{w.number(60, 100)}%")
    return w.maybe(w.heading(2)) + w.maybe(w.paragraphs(1, 1), 0.3) + grid + w.paragraphs(0, 1)


def form(w: Writer) -> str:
    label, space, count = w.pick("small", "span"), w.size(1.1, 2), w.pick(1, 2, 2, 3)

    def stacked() -> tuple[str, str]:
        return "1", div(f"<{label}>{w.name()}</{label}>", f"margin-top:{space}em") + div(w.value(), "padding:.3em")

    body = w.pick(
        w.fields(3, 12),
        w.fields(3, 12),
        w.some(2, 3, lambda: w.heading(3, 2) + w.fields(2, 6)),
        w.some(2, 5, lambda: beside(2, *(stacked() for _ in range(count)))),
    )
    return div(w.heading(2) + w.paragraphs(0, 1, 2) + body + w.maybe(w.bar(1, 3)), f"width:{w.number(32, 50)}em")


def receipt(w: Writer) -> str:
    width, code = w.size(4, 5.5), w.pick("", "", " S")

    def row(*cells: str) -> str:
        amounts = ((f"0 0 {width}em", div(cell, "text-align:right;white-space:nowrap")) for cell in cells[1:])
        return beside(0, ("1", cells[0]), *amounts, kind="row")

    def part(html: str, style: str = "", kind: str = "block") -> str:
        return div(html, f"margin-top:{w.pick(0, 0.5, 1, 1.5)}em;{style}", kind)

    def centred(low: int, high: int) -> str:
        return part(w.some(low, high, lambda: div(w.phrase(1, 7))), "text-align:center", "")

    def detail() -> str:
        left, right = w.name(1, 1) + w.maybe(f": {w.value()}"), w.maybe(w.maybe("Time: ") + w.value(), 0.7)
        if not tabbed:
            return beside(1, ("1", left), (side, right), kind="row")
        second = [("0 0 5em", w.name(1, 1)), ("1", f": {w.count()}")] * w.pick(0, 1)
        return beside(1, ("0 0 6em", w.name(1, 1)), ("1", ": " + w.maybe(w.date(), 0.8)), *second, kind="row")

    def figures() -> str:
        return row(w.pick(str(w.number(10**4, 10**9)), "", w.name(1, 1)), w.count(), w.amount(), w.amount() + code)

    side, tabbed = w.pick("none", "1", "2"), w.pick(0, 0, 1)
    item = w.pick(
        lambda: row(w.name(1, 3), w.amount() + code),
        lambda: row(f"{w.count()}&emsp;&emsp;{w.name(1, 3)}", w.amount()),
        lambda: row(w.name(), w.count(), w.amount(), w.amount()),
        lambda: row(w.name(2, 4)) + figures(),
        lambda: figures() + row(w.name(2, 4)),
        lambda: row(w.name(1, 3), w.amount()) + w.maybe(row(f"&emsp;2 x {w.amount()}")),
    )
    totals = w.some(2, 7, lambda: row(w.name(1, 3), *w.pick([], [], [], ["EUR"]), w.amount()))
    body = centred(2, 6) + part(w.some(1, 7, detail)) + w.maybe(centred(1, 1), 0.3)
    body += part(w.maybe(row("Item", "Qty", "Price", "Total")) + w.some(1, 9, item))
    body += part(totals, f"margin-left:{w.pick(0, 0, 4, 8)}em;text-align:{w.pick('left', 'left', 'right')}")
    body += w.maybe(part(w.some(2, 3, lambda: row(w.name(1, 1), w.amount(), w.amount())), "width:80%")) + centred(1, 4)
    style = f"width:{w.size(24, 34)}em;text-transform:{w.pick('none', 'uppercase')}"
    return div(body, style + w.maybe(f";font-family:monospace;line-height:{w.size(1, 1.4)}"))


def _address(w: Writer, label: str = "") -> str:
    return div((label and div(label)) + w.some(3, 5, lambda: div(w.name(2, 3))), "margin-bottom:2em", "block")


def invoice(w: Writer) -> str:
    style = f"width:100%;margin:{w.size(1, 3)}em 0 1em"
    items = w.grid([lambda: w.name(2, 5), w.count, w.amount, w.amount], w.number(2, 7), style)
    totals = w.grid([w.name, w.amount], w.number(2, 3), "margin-left:auto")
    other = w.pick(_address(w, "Ship to:"), w.grid([w.name, w.date], w.number(2, 4)))
    parties = beside(2, ("1", _address(w, "Bill to:")), ("1", other))
    return div(f"<h1>Invoice</h1>{parties}{items}{totals}{w.paragraphs(0, 2)}", "max-width:56em")


def letter(w: Writer) -> str:
    head = div(_address(w), w.pick("", "text-align:right", "margin-left:65%")) + _address(w)
    body = f"<p>{w.name(2, 3)},</p>{w.paragraphs(2, 4)}{w.maybe(w.bullets(), 0.3)}<p>{w.name()},</p><p>{w.name()}</p>"
    return div(head + body, f"width:{w.number(30, 46)}em")


def contents(w: Writer) -> str:
    """Contents, an index or a restaurant's menu: names with their figures, in one column or several."""
    figure, noted = w.pick(w.count, w.amount), w.pick(0, 0, 1)

    def entry() -> str:
        note = w.maybe(div(f"<small>{w.phrase(4, 14)}</small>", "margin:0 4em .7em 0"), noted)
        return div(beside(1.5, ("1", w.name(1, 4)), ("none", figure()), kind="row") + note, "break-inside:avoid")

    sections = w.some(2, 5, lambda: w.heading(3, 2) + div(w.some(3, 7, entry), kind="block"))
    return w.heading(1) + div(sections, w.pick("columns:2;gap:4em", "width:30em"))


def poster(w: Writer) -> str:
    """A sign, an advert, a slide or a meme: a few lines in any size."""

    def part() -> str:
        style = f"font-size:{w.pick(1, 1.3, 2, 3)}em;line-height:{w.size(0.95, 1.4)};margin:{w.pick(0.2, 0.6, 2)}em 0"
        return div(w.phrase(1, w.pick(2, 5, 12)), style + w.maybe(f";margin-left:{w.size(0, 3)}em", 0.2))

    style = f"width:{w.number(14, 40)}em;text-align:{w.pick('center', 'center', 'left', 'right')}"
    return div(w.some(1, 5, part) + w.maybe(w.ends(), 0.2), style + w.maybe(";text-transform:uppercase"))


FAMILIES = [article, magazine, table, wrapped_table, form, receipt, invoice, letter, contents, poster]
