"""Random pages of the kinds that programs and web sites show."""

from .writer import Make, Writer, beside, div


def menu(w: Writer) -> str:
    headed, longest = w.pick(0, 1), w.pick(2, 3, 6)
    sections = w.some(1, 4, lambda: w.maybe(w.heading(3, 2), headed) + w.links(2, w.pick(6, 16), longest))
    style = f"margin-top:{w.pick(0, 0, w.size(0, 12))}em;padding-left:{w.pick(0, w.size(0, 2))}em;"
    title = w.maybe(div(w.name(1, 2), f"text-align:center;font-size:{w.size(1, 1.8)}em;margin-bottom:1.5em"), 0.25)
    return div(
        title + sections,
        style + f"width:{w.number(11, 19)}em;font-size:{w.size(0.8, 1)}em;line-height:{w.size(1.2, 1.7)}",
    )


def manual(w: Writer) -> str:
    def terms() -> str:
        indent = f"margin:.2em 0 1em {w.size(1.5, 3)}em"
        return w.some(2, 3, lambda: div(w.phrase(1, 7)) + div(w.paragraphs(1, 2, 3), indent))

    def entries() -> str:
        """Signatures in an API reference, each with a link at the far right."""
        return w.some(2, 4, lambda: head() + div(w.paragraphs(1, 2, 2) + w.maybe(w.code(2, 6)), "margin-left:1.5em"))

    def head() -> str:
        return beside(2, ("1", w.phrase(2, 9)), ("none", w.name(1, 2)), style="margin:1em 0 .6em", kind="row")

    def grid() -> str:
        return w.grid([w.name, w.value, lambda: w.phrase(2, 16)][w.number(0, 1) :], w.number(2, 6))

    def section() -> str:
        extras: list[Make] = [w.bullets, lambda: w.code(2, 12), lambda: w.links(3, 12, 7), terms, entries, grid, str]
        extra = w.pick(*extras)
        picture = w.maybe(div("", f"height:{w.size(3, 14)}em"), 0.15)
        return w.maybe(w.heading(w.pick(1, 2, 3)), 0.8) + w.paragraphs(0, 2) + extra() + picture + w.paragraphs(0, 1)

    left, body, right = ("none", menu(w)), ("1", w.some(2, 3, section)), ("none", menu(w))
    parts = w.pick((left, body), (left, body), (left, body), (left, body, right), (body, right), (body,))
    return (
        w.pick("", w.bar(3, 7), w.ends())
        + beside(w.pick(w.size(1.5, 5), w.size(1.5, 12)), *parts)
        + w.maybe(w.ends(), 0.2)
    )


def dialog(w: Writer) -> str:
    options = div(w.links(2, 4, 5), f"margin-left:{w.pick(0, 2)}em")
    body = w.paragraphs(1, 2, 2) + w.pick("", options, w.fields(1, 4), w.fields(1, 3) + options)
    paned = beside(3, ("0 0 9em", w.links(4, 7, 2)), ("1", w.heading(3, 3) + body))
    body = w.pick(body, div(body, "margin-left:4em"), paned)
    buttons = w.bar(1, 4, f"justify-content:{w.pick('end', 'end', 'center', 'start')};margin-top:{w.size(1, 4)}em")
    title = div(w.name(1, 3), f"margin-bottom:1em;text-align:{w.pick('left', 'center')}")
    html = title + w.maybe(w.bar(3, 5), 0.3) + body + w.pick(buttons, buttons, w.ends())
    return div(html, f"width:{w.number(30, 48)}em")


def settings(w: Writer) -> str:
    hints, style = w.pick(0, 0.6, 1), f"align-items:{w.pick('center', 'start')};margin:{w.size(0.8, 1.8)}em 0"

    def row() -> str:
        label = div(w.name(1, 4)) + w.maybe(div(f"<small>{w.phrase(4, 14)}</small>"), hints)
        return beside(2, ("1", label), ("none", w.pick("On", "Off", w.name(1, 1), "")), style=style, kind="row")

    body = w.heading(2) + w.some(1, 3, lambda: w.maybe(w.heading(3, 2)) + div(w.some(2, 5, row), kind="block"))
    return beside(3, ("none", w.maybe(menu(w), 0.7)), (f"0 0 {w.number(24, 44)}em", body))


def files(w: Writer) -> str:
    listing = w.grid([w.name, w.amount, w.date, w.name][: w.number(2, 4)], w.number(5, 16), "width:100%")
    return w.bar(4, 7) + beside(2, ("none", menu(w)), ("1", listing)) + w.pick("", w.ends())


def _inbox(w: Writer) -> str:
    dated, space = w.pick(0, 1), w.size(0.9, 1.8)

    def entry() -> str:
        head = beside(1.5, ("1", w.name()), ("none", w.maybe(w.amount(), dated)), kind="row")
        return div(head + div(f"<small>{w.phrase(2, 6)}</small>"), f"margin-bottom:{space}em")

    return w.some(4, 9, entry)


def mail(w: Writer) -> str:
    message = w.heading(2, 6) + w.fields(2, 3) + w.paragraphs(2, 4)
    return w.bar(3, 7) + beside(2.5, ("none", w.maybe(menu(w))), ("0 0 17em", _inbox(w)), ("1", message))


def chat(w: Writer) -> str:
    names, times, in_turn = w.pick(0, 0, 1), w.pick(0, 0, 1), w.pick(0.5, 0.8, 1)
    style = f"width:fit-content;max-width:{w.number(40, 75)}%;padding:{w.size(0.3, 0.8)}em;margin:{w.size(0.3, 1)}em"
    side, bubbles = w.pick(0, 1), ""
    for _ in range(w.number(3, 11)):
        side ^= w.random.random() < in_turn
        name = w.maybe(div(w.name(1, 1)), names)
        time = w.maybe(div(f"<small>10:{w.number(10, 59)}</small>", "text-align:right"), times)
        text = div(w.phrase(1, w.pick(4, 12, 30)))
        bubbles += div(name + text + time, f"{style};margin-{('left', 'right')[side]}:auto")
    talk = (f"0 0 {w.number(22, 60)}em", w.maybe(w.heading(3, 2), 0.3) + bubbles)
    return beside(3, *w.pick([talk], [talk], [("0 0 16em", _inbox(w)), talk]))


def cards(w: Writer) -> str:
    link, count, longest = w.pick(0, 1), w.number(2, 4), w.pick(1, 2, 3)
    card = w.pick(
        lambda: w.heading(3, 3) + w.paragraphs(1, 1, longest) + w.maybe(f"<p>{w.name()}</p>", link),
        lambda: w.heading(4, 3) + w.paragraphs(1, 1, longest),
        lambda: div(w.name(1, 3)) + div(w.prose(1, longest)),
        lambda: div(w.name()) + div(w.amount(), "font-size:2em") + w.maybe(div(w.phrase(2, 4)), link),
        lambda: w.heading(3, 1) + div(w.amount(), "font-size:2em") + w.links(3, 4),
        lambda: w.heading(3, 2) + w.links(2, 7),
        lambda: div("", "height:6em") + div(w.phrase(2, 8)) + div(w.amount()),
    )
    padding = f"padding:{w.size(0.6, 1.4)}em"
    inner = "".join(div(card(), padding) for _ in range(count * w.number(1, 3) - w.pick(0, 0, 1)))
    style = f"display:grid;grid-template-columns:repeat({count},1fr);gap:{w.size(0.6, 2)}em"
    grid = div(inner, style + w.maybe(";text-align:center", 0.25))
    return w.maybe(w.ends(), 0.2) + w.maybe(w.heading(1, 5)) + grid + w.maybe(w.paragraphs(1, 1), 0.3)


def keypad(w: Writer) -> str:
    """Keys, a calendar or icons with their names."""
    make, count = w.pick(w.count, w.count, lambda: w.name(1, 1)), w.number(3, 8)
    cell = f"text-align:center;padding:{w.size(0.3, 2)}em 0"
    flex = f"0 0 {w.size(3, 5) if make == w.count else w.size(6, 9)}em"

    def row() -> str:
        return beside(0, *((flex, div(make(), cell)) for _ in range(count)), kind="row")

    return w.maybe(w.heading(3, 2)) + div(w.some(2, 6, row), kind="block")


def terminal(w: Writer) -> str:
    def listing() -> str:
        makers = [w.pick(w.date, w.count, w.amount, w.name, lambda: w.name(1, 1)) for _ in range(w.number(2, 8))]
        return div(w.grid(makers, w.number(1, w.pick(3, 10)), "margin:0"), kind="dense")

    def command() -> str:
        return w.code(1, w.pick(2, 2, 14)) + w.maybe(listing(), 0.7)

    return div(w.some(1, 4, command) + w.code(1, 3), "font-family:monospace", "console")


FAMILIES = [menu, manual, dialog, settings, files, mail, chat, cards, keypad, terminal]
