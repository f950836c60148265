"""Screenshots of real manuals in a real browser, labelled line by line.

Synthesis cannot imitate all that a browser does to text: its smoothing, kerning, tables, inline code and links.
"""

import base64
import json
import os
import random
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from askew.geometry import Pixels

CHROMIUM = "/usr/bin/chromium"
SCRIPT = Path(__file__).with_suffix(".js")
SCREENS = [(1280, 800), (1280, 800), (1366, 768), (1440, 900), (1600, 900), (1920, 1080)]
SCALES = [1, 1, 1, 1, 1.25, 1.25, 1.5, 2]

BODY_FONTS = """DejaVuSans DejaVuSerif LiberationSans LiberationSans LiberationSerif NotoSans NotoSans NotoSerif
OpenSans OpenSans Roboto Roboto Inter Inter Lato FiraSans SourceSansPro SourceSerifPro Carlito Caladea Cantarell
IBMPlexSans ClearSans Merriweather texgyreheros"""
CODE_FONTS = """DejaVuSansMono DejaVuSansMono LiberationMono LiberationMono NotoSansMono FiraMono SourceCodePro
RobotoMono JetBrainsMono Hack IBMPlexMono"""
FACE_ENDINGS = {
    ("400", "normal"): ("-regular", ""),
    ("700", "normal"): ("-bold",),
    ("400", "italic"): ("-italic", "-regularit", "-it", "-oblique"),
}

# Whatever draws text that is not a text node would go unlabelled.
NEUTRAL_CSS = """
*::before, *::after { content: none !important }
* { text-transform: none !important; font-variant: no-contextual !important; hyphens: none !important;
    text-overflow: clip !important; background-image: none !important; scroll-behavior: auto !important;
    transition: none !important }
ol, ol > li { list-style-type: disc !important }
img, svg, object, embed, iframe, video, input, select, textarea, button { visibility: hidden !important }
"""
CODE = ":is(pre, code, tt, kbd, samp, pre *, code *, tt *)"
LCD_FONTCONFIG = """<fontconfig><include>/etc/fonts/fonts.conf</include><match target="font">
<edit name="rgba" mode="assign"><const>rgb</const></edit></match></fontconfig>"""
# Outside these, a fallback font may draw an empty box.
ORDINARY_TEXT = re.compile(r"[ -~\xa1-\u024f\u0370-\u04ff\u2010-\u2026€™←→]+")


class Theme(NamedTuple):
    papers: str
    inks: str
    links: str
    panels: str
    syntax: str


LIGHT = Theme(
    "#fff #fff #fafafa #f6f8fa #fdf6e3",
    "#000 #222 #333 #24292f #555",
    "#00e #0969da #0072aa #3873ad #2a7d2e #b3541e",
    "#eee #f5f5f5 #f2f2f2 #efc #e3e8f0",
    "#008000 #ba2121 #00f #666 #8959a8 #c65d09 #408080 #999",
)
DARK = Theme(
    "#000 #0d1117 #1e1e1e #222 #353535 #002b36 #282c34",
    "#fff #ddd #c9d1d9 #bbb #93a1a1",
    "#58a6ff #7af #d2991d #84ba64 #2dbfb8",
    "#161b22 #2a2a2a #333 #424242",
    "#569cd6 #ce9178 #6a9955 #dcdcaa #c586c0 #f92672 #8b949e",
)


class Glyph(NamedTuple):
    """One character as the browser placed it, in CSS pixels."""

    text: str
    left: float
    right: float
    baseline: float
    cap: float
    size: float
    spaced: bool
    """White space or the start of a block comes before it in the source."""
    cut: bool


def inked(glyph: Glyph, pixels: Pixels, scale: float) -> bool:
    """False for a character drawn in the colour of its ground."""
    sides = glyph.baseline - glyph.cap, glyph.baseline + 0.4 * glyph.cap, glyph.left, glyph.right
    top, bottom, left, right = (max(0, round(side * scale)) for side in sides)
    cell = pixels[top:bottom, left:right]
    return glyph.cut or not cell.size or bool(np.ptp(cell, axis=(0, 1)).max() > 12)


def segments(glyphs: Iterable[Glyph]) -> Iterator[list[Glyph]]:
    """Runs of characters on one baseline, of about one size, with no gap wider than their box is high."""
    run: list[Glyph] = []
    for glyph in glyphs:
        if run and not (
            abs(glyph.baseline - run[-1].baseline) <= 0.2 * glyph.cap
            and -0.3 * glyph.size <= glyph.left - run[-1].right <= 1.5 * max(glyph.cap, run[-1].cap)
            and max(glyph.size, run[-1].size) <= 1.3 * min(glyph.size, run[-1].size)
        ):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def label(run: list[Glyph], scale: float) -> dict[str, Any]:
    """A segment's text, its quad in device pixels, and its character boundaries as fractions of the width."""
    text, edges = run[0].text, [run[0].left]
    for before, glyph in pairwise(run):
        # The padding of inline code is no space: a comma after it belongs to the word.
        if glyph.left - before.right > (0.1 if glyph.spaced else 0.55) * min(before.size, glyph.size):
            text += " " + glyph.text
            edges += [before.right, glyph.left]
        else:
            text += glyph.text
            edges.append((before.right + glyph.left) / 2)
    left, right = run[0].left, run[-1].right
    baseline, cap = median(glyph.baseline for glyph in run), median(glyph.cap for glyph in run)
    top, bottom = baseline - 1.2 * cap, baseline + 0.3 * cap
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return {
        "text": text,
        "quad": [[round(x * scale, 1), round(y * scale, 1)] for x, y in corners],
        "ignore": any(glyph.cut for glyph in run) or not ORDINARY_TEXT.fullmatch(text),
        "edges": [round((x - left) / (right - left), 4) for x in [*edges, right]],
    }


def _manuals(material: Path, held_out: bool) -> list[list[Path]]:
    """Each package's pages. The split goes by file name, which keeps a page and its translations on one side."""
    manuals = [
        [
            page
            for page in sorted(package.rglob("*.html"))
            if not page.is_symlink()
            and 8_000 < page.stat().st_size < 120_000
            and not {"ja", "ko", "zh-cn"} & set(page.parts)
            and (zlib.crc32(page.name.encode()) % 8 == 0) == held_out
        ]
        for package in sorted((material / "prose").iterdir())
    ]
    return [pages for pages in manuals if pages]


def _families(files: dict[str, Path], names: str) -> list[list[dict[str, str]]]:
    """The regular, bold and italic faces of each named family, as far as they exist."""
    families = []
    for name in names.lower().split():
        faces = []
        for (weight, style), endings in FACE_ENDINGS.items():
            if file := next((files[name + ending] for ending in endings if name + ending in files), None):
                faces.append({"family": f"web-{name}", "url": file.as_uri(), "weight": weight, "style": style})
        if faces:
            families.append(faces)
    return families


def _look(rng: random.Random, body: list[dict[str, str]], code: list[dict[str, str]]) -> dict[str, Any]:
    """The argument of the page script: one random way for a page to look."""

    def pick(choices: str) -> str:
        return rng.choice(choices.split())

    css, faces, syntax = NEUTRAL_CSS, [], []
    if restyled := rng.random() > 1 / 3:
        faces = body + code
        css += f"""
        * {{ font-family: {body[0]["family"]} !important; line-height: {rng.uniform(1.15, 1.7):.2f} !important }}
        body, p, li, dd, dt, td, th {{ font-size: {rng.randint(11, 19)}px !important }}
        {CODE} {{ font-family: {code[0]["family"]} !important }}
        pre {{ font-size: {rng.randint(11, 16)}px !important }}
        :not(pre) > :is(code, tt) {{ font-size: {pick("0.85em 0.9em 0.96em 1em")} !important }}
        a {{ text-decoration: {pick("none underline")} !important }}"""
    dark = rng.random() < 0.3
    if dark or (restyled and rng.random() < 0.6):
        theme = DARK if dark else LIGHT
        css += f"""
        * {{ color: {pick(theme.inks)} !important; background-color: transparent !important }}
        html, body {{ background-color: {pick(theme.papers)} !important }}
        a[href], a[href] * {{ color: {pick(theme.links)} !important }}
        pre, th {{ background-color: {pick(theme.panels)} !important }}"""
        if rng.random() < 0.6:
            css += f"""
            :not(pre) > :is(code, tt) {{ background-color: {pick(theme.panels)} !important; border-radius: 3px;
                                         padding: 0 {pick("1px 0.08em")} !important }}"""
        if rng.random() < 0.7:
            syntax = rng.sample(theme.syntax.split(), 4)
    if rng.random() < 0.5:
        # Text on a translucent layer gets grey smoothing in place of LCD smoothing.
        css += "html { opacity: 0.999 }"
    if rng.random() < 0.5:
        css += "* { text-rendering: geometricPrecision !important }"
    # Important rules in a layer win over the page's own important rules, whatever their specificity.
    css = f"@layer look {{ {css} }}"
    return {"css": css, "faces": faces, "syntax": syntax, "scroll": max(0, rng.uniform(-0.2, 1))}


def render_pages(material: Path, out: Path, count: int, seed: int, held_out: bool) -> None:
    """Write `count` screenshots and their labels.jsonl to `out`, from the packages unpacked under `material`."""
    rng = random.Random(seed)
    material = material.resolve()
    manuals = _manuals(material, held_out)
    files = {file.stem.lower(): file for file in sorted((material / "fonts").rglob("*.[ot]tf")) if file.exists()}
    body_fonts, code_fonts = _families(files, BODY_FONTS), _families(files, CODE_FONTS)
    script = SCRIPT.read_text("utf-8")
    out.mkdir(parents=True, exist_ok=True)
    rows: list[str] = []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        fontconfig = Path(scratch, "fonts.conf")
        fontconfig.write_text(LCD_FONTCONFIG)
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM,
            args=["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"],
            env={**os.environ, "FONTCONFIG_FILE": str(fontconfig)},
        )
        context = browser.new_context(no_viewport=True, java_script_enabled=False, offline=True)
        context.route(re.compile("^(?!file:)"), lambda route: route.abort())
        tab = context.new_page()
        devtools = context.new_cdp_session(tab)
        while len(rows) < count:
            scale = rng.choice(SCALES)
            width, height = rng.choice([screen for screen in SCREENS if screen[0] / scale >= 900])
            devtools.send(
                "Emulation.setDeviceMetricsOverride",
                {"width": width // scale, "height": height // scale, "deviceScaleFactor": scale, "mobile": False},
            )
            tab.goto(rng.choice(rng.choice(manuals)).as_uri())
            measured = json.loads(tab.evaluate(script, _look(rng, rng.choice(body_fonts), rng.choice(code_fonts))))
            if len(measured) < 200:
                continue
            name = f"{len(rows):03}.png"
            shot = devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            (out / name).write_bytes(base64.b64decode(shot["data"]))
            pixels = np.asarray(cv2.imread(out / name))
            glyphs = (glyph for glyph in map(Glyph._make, measured) if inked(glyph, pixels, scale))
            items = [label(run, scale) for run in segments(glyphs)]
            rows.append(json.dumps({"image": name, "items": items}, ensure_ascii=False))
    (out / "labels.jsonl").write_text("\n".join(rows) + "\n", "utf-8")
