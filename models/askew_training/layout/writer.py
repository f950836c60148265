"""Filler text and the common parts of random pages.

Source order is reading order. The class `row` marks cells that are read across, `block` rows that make one table or
form, and `list` a list.
"""

import random
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
Make = Callable[[], str]

_SHORT = "a an of to in on at by it is was the and for with from that this not but our all its each more when after"
_NAMES = """river garden letter window morning village market winter station journey number harbour kitchen evening
mountain bridge paper light stone water field table music north south quiet early small green heavy bright simple open
carry follow remain gather repair choose change return arrive measure explain continue remember describe map tea oak"""
_LONG = "information development neighbourhood temperature particular government arrangement understanding"
SHORT, NAMES = _SHORT.split(), _NAMES.split()
WORDS = SHORT * 3 + NAMES + _LONG.split()


def div(html: str, style: str = "", kind: str = "") -> str:
    return f"<div class='{kind}' style='{style}'>{html}</div>"


def beside(gap: float, *parts: tuple[str, str], style: str = "", kind: str = "") -> str:
    """Parts side by side, each given as its CSS `flex` and its content."""
    inner = "".join(div(html, f"flex:{flex};min-width:0") for flex, html in parts)
    return div(inner, f"display:flex;gap:{gap}em;{style}", kind)


class Writer:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.number, self.size = self.random.randint, self.random.uniform

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def some(self, low: int, high: int, make: Make) -> str:
        return "".join(make() for _ in range(self.number(low, high)))

    def maybe(self, html: str, chance: float = 0.5) -> str:
        return html if self.random.random() < chance else ""

    def name(self, low: int = 1, high: int = 2) -> str:
        return " ".join(self.random.sample(NAMES, self.number(low, high))).capitalize()

    def phrase(self, low: int, high: int) -> str:
        return " ".join(self.random.choices(WORDS, k=self.number(low, high))).capitalize()

    def prose(self, low: int, high: int) -> str:
        return self.some(low, high, lambda: self.phrase(5, 20) + ". ")

    def paragraphs(self, low: int, high: int, sentences: int = 4) -> str:
        return self.some(low, high, lambda: f"<p>{self.prose(1, sentences)}</p>")

    def heading(self, level: int, longest: int = 4) -> str:
        return f"<h{level}>{self.name(1, longest)}</h{level}>"

    def amount(self) -> str:
        return f"{self.number(1, self.pick(9, 99, 999))}.{self.number(10, 99)}"

    def count(self) -> str:
        return str(self.number(1, self.pick(9, 9, 99)))

    def date(self) -> str:
        return f"{self.number(10, 28)}/11/20{self.number(10, 30)}"

    def value(self) -> str:
        return self.pick(self.name(1, 3), self.amount(), self.date())

    def bar(self, low: int, high: int, style: str = "") -> str:
        """A row of buttons, tabs or menus."""
        items = self.some(low, high, lambda: div(self.name(1, self.pick(1, 1, 2))))
        return div(items, f"display:flex;white-space:nowrap;gap:{self.size(1.2, 3)}em;margin:1em 0;{style}", "row")

    def ends(self, style: str = "") -> str:
        """A running head, a status bar or a site's banner."""
        left = self.some(1, self.pick(1, 1, 4), lambda: div(self.name(1, 3)))
        right = self.some(1, self.pick(1, 1, 4), lambda: div(self.pick(self.count(), self.name())))
        style = f"display:flex;white-space:nowrap;gap:1.6em;margin:{self.size(1, 2.5)}em 0;{style}"
        return div(left + div("", "flex:1") + right, style, "row")

    def links(self, low: int, high: int, longest: int = 3) -> str:
        padding, indent = self.pick(0, self.size(0, 0.6), self.size(0, 0.4)), self.pick(0, 0, self.size(0.8, 2))

        def link() -> str:
            return div(self.name(1, longest), f"padding:{padding}em 0 {padding}em {self.pick(0, indent)}em")

        return div(self.some(low, high, link), kind="list")

    def bullets(self) -> str:
        mark, longest = self.pick("•", "–", " ", ""), self.pick(6, 14, 40)
        item = f"<li style='display:flex;margin:{self.pick(0, 0.3, 0.7)}em 0'><span style='flex:0 0 "
        item += f"{self.size(1.2, 2.4)}em'>{{}}</span> <span>{{}}</span></li>"
        items = (item.format(mark or f"{n + 1}.", self.phrase(3, longest)) for n in range(self.number(2, 7)))
        return f"<ul style='padding-left:{self.pick(0, 1, 2)}em'>{''.join(items)}</ul>"

    def code(self, low: int, high: int) -> str:
        notes = self.pick(0, 0, 0.4)

        def line() -> str:
            text = "    " * self.pick(0, 0, 1, 1, 2) + self.phrase(1, self.pick(2, 5, 9)).lower()
            return div(f"{text:32}  " + self.maybe("# " + self.phrase(2, 6), notes)) + self.maybe("<br>", 0.15)

        return f"<pre style='margin-left:{self.pick(0, 1, 2)}em;overflow:hidden'>{self.some(low, high, line)}</pre>"

    def grid(self, makers: list[Make], rows: int, style: str = "") -> str:
        cell = f"padding:{self.pick(0.1, self.size(0.2, 0.5), self.size(0.2, 0.9))}em {self.size(0.5, 1.6)}em"
        cell += f";vertical-align:{self.pick('top', 'top', 'middle')};text-align:"
        usual = self.pick("left", "left", "left", "left", "center")
        sides = [self.pick(usual, "right") if make in (self.amount, self.count) else usual for make in makers]

        def row(texts: list[str], sides: list[str]) -> str:
            return "<tr>" + "".join(f"<td style='{cell}{b}'>{a}" for a, b in zip(texts, sides, strict=True))

        head = row([self.name(1, 2) for _ in makers], self.pick(sides, sides, ["center"] * len(sides)))
        body = "".join(row([make() for make in makers], sides) for _ in range(rows))
        return f"<table style='margin:1em 0;{style}'>{self.maybe(head, 0.8)}{body}</table>"

    def fields(self, low: int, high: int) -> str:
        colon, side, gap = self.maybe(":"), self.pick("left", "left", "right"), self.pick(0, self.size(0, 1.5), 0.6)
        make = self.pick(self.value, self.value, lambda: self.phrase(1, 7), lambda: self.phrase(2, 18))
        width, filled = self.size(9, 16), self.pick(1, 1, 0.8)
        style = f"margin:{gap}em 0;align-items:{self.pick('start', 'baseline', 'center')}"
        inset = f"padding:{self.pick(0, 0, 0.15, 0.3)}em;text-align:{self.pick('left', 'left', 'left', 'right')}"

        def field() -> str:
            label, value = div(self.name() + colon, f"text-align:{side}"), div(self.maybe(make(), filled), inset)
            return beside(1.2, (f"0 0 {width}em", label), ("1", value), style=style, kind="row")

        return div(self.some(low, high, field), "margin-bottom:1em", "block")
