"""Names of single characters. Voices skip punctuation, and say "l", "I" and "1" too briefly to tell apart."""

import unicodedata

from askew_ui.i18n import QT_TR_NOOP, tr

_SIGNS = {
    " ": QT_TR_NOOP("space"),
    ".": QT_TR_NOOP("dot"),
    ",": QT_TR_NOOP("comma"),
    ":": QT_TR_NOOP("colon"),
    ";": QT_TR_NOOP("semicolon"),
    "-": QT_TR_NOOP("hyphen"),
    "_": QT_TR_NOOP("underscore"),
    "/": QT_TR_NOOP("slash"),
    "\\": QT_TR_NOOP("backslash"),
    "|": QT_TR_NOOP("vertical bar"),
    "@": QT_TR_NOOP("at sign"),
    "#": QT_TR_NOOP("hash"),
    "?": QT_TR_NOOP("question mark"),
    "!": QT_TR_NOOP("exclamation mark"),
    "'": QT_TR_NOOP("apostrophe"),
    "’": QT_TR_NOOP("apostrophe"),
}
_DIGITS = QT_TR_NOOP("zero one two three four five six seven eight nine")
_ALPHABET = QT_TR_NOOP(
    "Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo "
    "Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu"
)


def spelled(character: str, phonetic: bool = False) -> str:
    if character in _SIGNS:
        return tr(_SIGNS[character])
    if not character.isalnum():
        return unicodedata.name(character, tr("blank")).lower()
    said = character
    if phonetic and character.isascii() and character.isalpha():
        said = tr(_ALPHABET).split()[ord(character.lower()) - ord("a")]
    return tr("capital {letter}").format(letter=said) if character.isupper() else said


def either(character: str, alternative: str) -> str:
    """Two readings of one character: "letter l or digit one"."""
    other = " ".join(map(_described, alternative)) or tr("nothing")
    return tr("{first} or {second}").format(first=_described(character), second=other)


def _described(character: str) -> str:
    if character.isascii() and character.isdigit():
        return tr("digit {name}").format(name=tr(_DIGITS).split()[int(character)])
    said = tr("letter {letter}").format(letter=character) if character.islower() else spelled(character)
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "CYRILLIC":
        return tr("Cyrillic {letter}").format(letter=said)
    return tr("Greek {letter}").format(letter=said) if script == "GREEK" else said
