"""What the synthetic text says."""

import random
import string
import unicodedata
from collections.abc import Iterator
from itertools import chain, repeat

from askew.recognize.alphabet import UNREAD_SCRIPTS, WRITABLE
from askew_training.synth.corpus import WRITTEN
from askew_training.synth.material import Material

_LETTERS = {"vi": "ệởỹ", "el": "ώξ", "pl": "łę", "cs": "řů", "ro": "șț", "tr": "ğı", "lv": "ķņ", "lt": "ųė", "hu": "őű"}
_LETTERS |= {"sr": "ђџ", "mk": "ѓќ", "uk": "їє", "be": "ўі", "ru": "жы", "bg": "жъ", "mt": "ħġ", "az": "ə", "eo": "ĉŭ"}
_LETTERS |= dict.fromkeys(("sk", "sl", "hr", "bs"), "čđ") | dict.fromkeys(("is", "fo"), "ðý")
_ENGLISH = ("prose", "manuals", "en", "words", "code", "figures", "serials")
_ACCENTED = ("lv", "lt", "ro", "cs", "sk", "pl", "tr", "hu", "is", "lv", "ro", "fr", "fo", "mt", "et")
_CYRILLIC = ("ru", "ru", "uk", "uk", "bg", "be", "sr", "mk")
_OTHERS = (*sorted({code[:2] for code in WRITTEN.split()}), *_ACCENTED, *["vi"] * 18, *["el"] * 14, *_CYRILLIC * 3)
_RARE = sorted(c for c in WRITABLE if not c.isascii())
_RARE_LATIN = [c for c in _RARE if not "\u0370" < c < "\u0500"]
_BASES = str.maketrans("ħđðłøıŧþßæœĦĐŁØÞÆŒ", "hddloitpbaoHDLOPAO")
"""For letters that Unicode does not take apart."""
_VARIANTS = {
    base: [c for c in _RARE_LATIN if unicodedata.normalize("NFD", c.translate(_BASES))[0] == base] or [base]
    for base in string.ascii_letters
}

SCREEN = (8, 10, 4, 3, 9, 9, 16, 42, 4)
PICTURE = (26, 0, 15, 30, 0, 12, 0, 15, 2)
PAPER = (22, 5, 10, 18, 0, 35, 4, 10, 0)
"""Weights of the English topics, other languages and marked scripts."""

_PATTERNS = r"""
#.## ##.## #.## ###.## #,###.## ##,## -#.## #.00 0.00 ##.00 # # ## ### 20## 19## ##% #.#% ##:## ##:##:## ##/##/20##
20##-##-## ##.##.## ###-#### (###) +## ¤#.## ¤## ¤#,### ##¤ #x x# v#.#.## ###.##.#.### ##°C #/# №## ##kg ###ml ##GB
############ ##### AA### A#A-#AA AA-#### AAA AA ???????? ????-???? ?????? 0xHHHH HHHHHHH W@W.com www.W.com W.org
https://W.net/W?id=### /W/W C:\W\W W_W W.W() W.pdf --W @W W## (W) [#] “W” ‘W’ «W» W: W: W! W? W® ©20## * = & - – — :
???????? ?????????? ?????? XXXXXX XXXXXXXX XXXX-XXXX W W W W W W !W! W!W R RW #R
""".split()  # noqa: SIM905


def choose_topic(weights: tuple[int, ...]) -> str:
    return random.choices((*_ENGLISH, random.choice(_OTHERS), random.choice(UNREAD_SCRIPTS)), weights)[0]


def is_english(topic: str) -> bool:
    return topic in _ENGLISH


def needs_of(topic: str) -> str:
    """What a font must have for the topic."""
    return topic if topic in UNREAD_SCRIPTS else _LETTERS.get(topic, "" if is_english(topic) else "éß")


def _figure(material: Material) -> str:
    pools = {"#": string.digits, "A": string.ascii_uppercase, "H": "0123456789abcdef", "¤": "$$$$€€££¥₽₹₴₺₫₩¢"}
    pools |= {"?": string.ascii_letters + string.digits * 2, "!": string.punctuation}
    pools |= {"X": string.ascii_uppercase + string.digits + "0O1I5S8B"}
    filled = ""
    for mark in random.choice(_PATTERNS):
        if mark == "W":
            filled += random.choice(random.choice(material.corpus["en"]).split()).strip(string.punctuation)
        elif mark == "R":
            filled += random.choice(_RARE_LATIN)
        else:
            filled += random.choice(pools.get(mark, mark))
    return filled


def _serial() -> str:
    """A random code, rich in look-alikes."""
    capitals = string.ascii_uppercase + string.digits + "0O" * 3 + "1I"
    pools = (capitals, capitals, capitals + string.ascii_lowercase + "lIl1ocszC", "0123456789abcdef", string.digits)
    return "".join(random.choices(random.choice(pools), k=random.randint(4, 12)))


def _sentence(material: Material, topic: str, odd_accents: bool) -> list[str]:
    if topic == "figures":
        return _figure(material).split()
    if topic == "serials":
        return [_serial()]
    sentence = random.choice(material.corpus[topic])
    if topic in _OTHERS:
        sentence = max(sentence, random.choice(material.corpus[topic]), key=lambda text: len(text.encode()) / len(text))
        if odd_accents and random.random() < 0.15:
            # Accents where no language has them must be told apart by sight alone.
            sentence = "".join(random.choice(_VARIANTS.get(c, c)) if random.random() < 0.25 else c for c in sentence)
    if topic in ("Hani", "Jpan", "Thai"):
        return [sentence[start : start + 4].strip() for start in range(0, len(sentence), 4)]
    if topic == "prose" and random.random() < 0.4:
        sentence = sentence.replace("'", "’").replace(' "', " “").replace('"', "”").replace("--", "—")
    words = sentence.split()
    start = random.randrange(max(1, len(words) - 8)) if random.random() < 0.6 else 0
    return words[start : start + 24]


def lone_signs() -> Iterator[str]:
    """Endless signs of one kind."""
    digits = list(string.digits)
    signs = random.choice((digits, digits, digits, [*map(str, range(1, 32))], list(string.ascii_uppercase)))
    return (random.choice(signs) for _ in repeat(None))


def words_on(material: Material, topic: str, odd_accents: bool = True) -> Iterator[str]:
    """Endless words. Other topics stray in, as names and figures do in real text."""
    strays = () if topic in UNREAD_SCRIPTS else ("figures", "figures", "words", "en" if topic != "manuals" else "code")
    topics = (random.choice(strays) if strays and random.random() < 0.15 else topic for _ in repeat(None))
    return filter(None, chain.from_iterable(_sentence(material, each, odd_accents) for each in topics))
