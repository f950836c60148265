"""Lay out random pages and real manuals in Chromium, and label their words in reading order."""

import argparse
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from . import documents, screens
from .writer import Writer

WORDS = Path(__file__).with_name("words.js").read_text("utf-8")
FONTS = ("DejaVu Sans", "DejaVu Serif", "Nimbus Sans", "Nimbus Sans", "Nimbus Roman", "P052", "DejaVu Sans Mono")
# Floated boxes are read where they stand, not where the source has them.
MANUAL_STYLE = "#quickview, .headerlink, .toplang, .bottomlang, .top, p.menu, .viewcode-link { display: none }"


def html(family: Callable[[Writer], str], w: Writer) -> str:
    font = f"{w.number(13, 17)}px/{w.pick(1.15, w.size(1.15, 1.75), w.size(1.3, 1.6))} '{w.pick(*FONTS)}'"
    style = f"""body {{ font: {font}; margin: 2em; width: {w.number(52, 90)}em }}
        p {{ margin: 0 0 {w.size(0.5, 1.3)}em }} .indented p {{ margin: 0; text-indent: {w.size(1, 2.5)}em }}
        h1, h2, h3, h4 {{ line-height: {w.size(1.1, 1.4)}; break-after: avoid; text-align-last: auto;
                          margin: {w.size(0.6, 1.3)}em 0 {w.size(0.2, 0.9)}em }}
        table {{ border-spacing: 0 }} .dense td {{ padding: 0 1.2em 0 0 !important; white-space: nowrap }}
        .console pre {{ margin: 0 !important; font: inherit }}"""
    return f"<!doctype html><style>{style}</style>{family(w)}"


def show_pages(tab: Page, seeds: range, manuals: Path | None) -> Iterator[tuple[str, int, str]]:
    """Show each page in turn, giving its family, its seed and its words as JSON."""
    for family in documents.FAMILIES + screens.FAMILIES:
        for seed in seeds:
            tab.set_content(html(family, Writer(f"{family.__name__} {seed}")))
            yield family.__name__, seed, tab.evaluate(WORDS, None)
    for folder in sorted(manuals.iterdir()) if manuals else ():
        pages = sorted(page for page in folder.rglob("*.html") if page.is_file() and 8e3 < page.stat().st_size < 9e4)
        for seed in seeds[::4] if pages else ():
            w = Writer(f"manual {seed}")
            tab.set_viewport_size({"width": w.number(950, 1700), "height": w.number(550, 1000)})
            tab.goto(w.pick(*pages).resolve().as_uri())
            tab.evaluate("css => document.head.insertAdjacentHTML('beforeend', `<style>${css}</style>`)", MANUAL_STYLE)
            yield folder.name, seed, tab.evaluate(WORDS, max(0, w.size(-0.5, 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=250, help="pages of each family; a quarter as many of each manual")
    parser.add_argument("--manuals", type=Path, help="a folder with one subfolder of HTML files for each manual")
    parser.add_argument("--pictures", action="store_true", help="also save screenshots, to measure the whole reader")
    parser.add_argument("--chromium", default="/usr/bin/chromium")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    seeds = range(arguments.first, arguments.first + arguments.count)
    with sync_playwright() as playwright, (arguments.out / "labels.jsonl").open("w", encoding="utf-8") as labels:
        flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        tab = browser.new_page(viewport={"width": 900, "height": 300}, offline=True, java_script_enabled=False)
        for n, (family, seed, words) in enumerate(show_pages(tab, seeds, arguments.manuals)):
            name = f"{family}-{seed}-{n}.png"
            if items := json.loads(words):
                print(json.dumps({"image": name, "family": family, "items": items}), file=labels)
                if arguments.pictures:
                    tab.screenshot(path=arguments.out / name, full_page=True)


if __name__ == "__main__":
    main()
