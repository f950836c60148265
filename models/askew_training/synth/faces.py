"""The index of font faces: what each can write, and how it is used."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

from askew.recognize.alphabet import WRITABLE

FACES_PER_FAMILY = 8
SCRIPT_SAMPLES = {"Hani": "这个", "Jpan": "の読", "Hang": "한글", "Arab": "عربي", "Deva": "हिदी", "Thai": "ไทย"}
SCRIPT_SAMPLES |= {"Taml": "தமி", "Telu": "తెలు", "Hebr": "עבר"}

# Families on most people's screens, or drawn to the same measure as those.
_COMMON = re.compile(
    r"(DejaVu|Liberation|Arimo|Tinos|Cousine|Carlito|Caladea|Open Sans|Roboto|Inter$|Lato|Fira|Source|Cantarell|Tahoma"
    r"|Noto (Sans|Serif|Mono|Sans Mono)$|Droid|IBM Plex|Cascadia|JetBrains|Hack|Nimbus|Free(Sans|Serif|Mono)|PT |Clear"
    r"|Montserrat|Nunito|Inconsolata|Merriweather|TeX ?Gyre|XCharter|Oxygen|CMU Serif$|Latin Modern Roman$|Linux Lib"
    r"|Ubuntu|Poppins)"
)
HELD_OUT = re.compile(r"(Alegreya|Spectral|Go$|Go |Cuprum|Rosario|Vollkorn|Karla|Chivo|Arvo|Andika|Manrope|mononoki)")
"""Families kept for validation."""
_NOT_LETTERING = re.compile(
    r"math|symbol|icon|ornam|initial|init\b|emoji|awesome|ding|flower|keyboard|yinit|yfonts|asapsym|countries|dantelogo"
    r"|logix|phaistos|semaphor|hamnosys|fontmfizz|beuron|aboensis|missaali|churchslavonic|belleek|aesupp|guides|hairline"
    r"|oraeorae|wargames|lexend ?(giga|mega|peta|tera|zetta)|ocrb[5-9]"
    r"|thin|extralight|ultralight|marlett|D050000L|drm|almfixed|frederika|newtx|newpx|uncial|fourier|bats|music|arrows",
    re.IGNORECASE,
)
_WEIGHT_WORDS = re.compile(r" (Black|Light|Medium|(Semi|Extra|Demi|Ultra)? ?[bB]old|Heavy|Book|Lt|Bk|Regular|\d+)\b.*")


@dataclass(frozen=True, eq=False)
class Face:
    path: str
    family: str
    characters: str
    scripts: list[str]
    """The scripts that it can write among those that the recognizer only marks."""
    cap_height: float
    """As a share of the em."""
    capitals_only: bool
    fixed_width: bool
    bold: bool
    italic: bool

    @property
    def common(self) -> bool:
        return bool(_COMMON.match(self.family)) and not self.capitals_only


def _examine(path: Path, root: Path) -> Face | None:
    font = ImageFont.truetype(path, 100, layout_engine=ImageFont.Layout.BASIC)
    family, style = (name or "" for name in font.getname())
    if _NOT_LETTERING.search(f"{family} {style}"):
        return None
    with TTFont(path, fontNumber=0, lazy=True) as tables:
        mapped = set(map(chr, tables.getBestCmap() or ()))
    scripts = [script for script, sample in SCRIPT_SAMPLES.items() if mapped.issuperset(sample)]
    latin = mapped.issuperset(string.ascii_letters + string.digits)
    if not (latin or scripts):
        return None
    top = {letter: -font.getbbox(letter, anchor="ls")[1] for letter in "Hda"}
    # Some fonts map a character to an empty glyph.
    drawn = [c for c in sorted(mapped & WRITABLE) if c == " " or font.getbbox(c, anchor="ls")[1::2] != (0, 0)]
    if latin and not 40 < top["H"] < 95:
        return None
    return Face(
        path=path.relative_to(root).as_posix(),
        family=_WEIGHT_WORDS.sub("", family),
        characters="".join(drawn),
        scripts=scripts,
        cap_height=top["H"] / 100 if latin else 0.72,
        capitals_only=latin and top["d"] < 1.12 * top["a"],
        fixed_width=latin and font.getlength("i") == font.getlength("W"),
        bold=bool(re.search("bold|black|heavy", family + style, re.IGNORECASE)),
        italic=bool(re.search("ital|obli|slant", family + style, re.IGNORECASE)),
    )


def index_faces(root: Path) -> Iterator[Face]:
    """A few faces of each family under root/fonts, the plainest first."""
    families: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    for path in sorted((root / "fonts").rglob("*.[ot]t[fc]")):
        if path.is_file() and not _NOT_LETTERING.search(f"{path.parent.name}/{path.name}"):
            with suppress(OSError):  # Bitmap fonts open only at their own sizes.
                family, style = (name or "" for name in ImageFont.truetype(path, 100).getname())
                families[_WEIGHT_WORDS.sub("", family)].setdefault(f"{family} {style}", path)
    for faces in families.values():
        names = sorted(faces, key=lambda name: len(name.replace("Regular", "").replace("Book", "")))
        names[4:] = random.Random(0).sample(names[4:], len(names[4:]))
        yield from filter(None, (_examine(faces[name], root) for name in names[:FACES_PER_FAMILY]))
