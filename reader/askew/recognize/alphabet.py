"""The recognizer's classes.

A class is a shape: Cyrillic and Greek letters that look like a Latin one share its class, and `scripts.py` gives each
word its script back. Changing this file means training again.
"""

import string
import unicodedata

_LATIN = (
    "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿāăąćċčďđēėęěğġģħīįķĺļľłńņňŋőœŕřśşšţťŧūŭůűųŵŷźżžșțəĉĝĥĵŝẁẃẅ"
    "ĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ"
)
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕ"
_GREEK = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ"
_SIGNS = "ßıİςΐΰ“”‘’„«»‹›–—•·°±×÷§¶©®™†№¡¿€£¥¢₽₹₴₺₫₩½¼¾²³→←≤≥≠≈"

CYRILLIC_TWINS = dict(zip("АВЕКМНОРСТХЁІЇЈЅаеорсухёіїјѕ", "ABEKMHOPCTXËIÏJSaeopcyxëiïjs", strict=True))
GREEK_TWINS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΪΫοόΓΠΦκ", "ABEZHIKMNOPTYXÏŸoóГПФк", strict=True))
_TO_SHAPES = str.maketrans(CYRILLIC_TWINS | GREEK_TWINS | {"Ð": "Đ"})

UNREAD_SCRIPTS = ("Hani", "Jpan", "Hang", "Arab", "Deva", "Thai", "Taml", "Telu", "Hebr")
SCRIPT_MARKS = {script: chr(0xE001 + n) for n, script in enumerate(UNREAD_SCRIPTS)}
"""What the network writes for a run of text in a script that it knows by sight but cannot read."""
UPSIDE_DOWN = "\ue000"
"""What the network writes for text that it was given the wrong way up."""

_LETTERS = _LATIN + _CYRILLIC + _GREEK
_WRITTEN = " " + string.digits + string.ascii_letters + string.punctuation + _LETTERS + _LETTERS.upper() + _SIGNS

CLASSES = ("", *dict.fromkeys(_WRITTEN.translate(_TO_SHAPES)), UPSIDE_DOWN, *SCRIPT_MARKS.values())
"""Class 0 is the CTC blank."""
CLASS_OF = {shape: number for number, shape in enumerate(CLASSES)}
WRITABLE = frozenset(_WRITTEN)


def can_write(text: str) -> bool:
    return WRITABLE.issuperset(unicodedata.normalize("NFC", text))


def to_shapes(text: str) -> str:
    return text.translate(_TO_SHAPES)
