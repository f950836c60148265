"""The languages that Askew reads, and which of them a passage is in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from askew_models.packs import Pack, for_script

SCRIPT_NAMES = {
    "Latn": "Latin script",
    "Cyrl": "Cyrillic",
    "Grek": "Greek",
    "Hani": "Chinese",
    "Jpan": "Japanese",
    "Hang": "Korean",
    "Arab": "Arabic",
    "Deva": "Devanagari",
    "Thai": "Thai",
    "Taml": "Tamil",
    "Telu": "Telugu",
    "Hebr": "Hebrew",
}
"""By ISO 15924 code, as in "This looks like Japanese"."""


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    """ISO 639-1."""
    name: str
    script: str
    """ISO 15924."""
    letters: str = ""
    """Its alphabet in small letters; empty for a language that needs a pack."""

    @property
    def pack(self) -> Pack | None:
        """None if the built-in models read it."""
        return for_script(self.script)


def _latin(code: str, name: str, more: str = "") -> Language:
    return Language(code, name, "Latn", "abcdefghijklmnopqrstuvwxyz" + more)


def _cyrillic(code: str, name: str, more: str) -> Language:
    return Language(code, name, "Cyrl", "абвгдежзклмнопрстуфхцчш" + more)


# Within a script, the most widely read language comes first: it is the guess when a passage gives no clue.
_ALL = (
    _latin("en", "English"),
    _latin("sq", "Albanian", "çë"),
    _latin("eu", "Basque", "ñü"),
    _latin("bs", "Bosnian", "čćđšž"),
    _latin("ca", "Catalan", "àçéèíïóòúü"),
    _latin("hr", "Croatian", "čćđšž"),
    _latin("cs", "Czech", "áčďéěíňóřšťúůýž"),
    _latin("da", "Danish", "æøåé"),
    _latin("nl", "Dutch", "áéèëíïóöúü"),
    _latin("et", "Estonian", "šžõäöü"),
    _latin("fo", "Faroese", "áðíóúýæø"),
    _latin("fi", "Finnish", "åäöšž"),
    _latin("fr", "French", "àâæçéèêëîïôœùûüÿ"),
    _latin("gl", "Galician", "áéíïñóúü"),
    _latin("de", "German", "äöüß"),
    _latin("hu", "Hungarian", "áéíóöőúüű"),
    _latin("is", "Icelandic", "áðéíóúýþæö"),
    _latin("id", "Indonesian"),
    _latin("ga", "Irish", "áéíóú"),
    _latin("it", "Italian", "àèéìòóù"),
    _latin("lv", "Latvian", "āčēģīķļņšūž"),
    _latin("lt", "Lithuanian", "ąčęėįšųūž"),
    _latin("lb", "Luxembourgish", "äéëèöü"),
    _latin("mt", "Maltese", "àċèġħìòùż"),
    _latin("nb", "Norwegian", "æøåéèêóòô"),
    _latin("pl", "Polish", "ąćęłńóśźż"),
    _latin("pt", "Portuguese", "áâãàçéêíóôõú"),
    _latin("ro", "Romanian", "ăâîșț"),
    _latin("sk", "Slovak", "áäčďéíĺľňóôŕšťúýž"),
    _latin("sl", "Slovenian", "čšž"),
    _latin("es", "Spanish", "áéíñóúü"),
    _latin("sv", "Swedish", "åäöé"),
    _latin("tr", "Turkish", "çğıöşüâîû"),
    _latin("vi", "Vietnamese", "àảãáạăằẳẵắặâầẩẫấậđèẻẽéẹêềểễếệìỉĩíịòỏõóọôồổỗốộơờởỡớợùủũúụưừửữứựỳỷỹýỵ"),
    _latin("cy", "Welsh", "âêîôûŵŷáäëïö"),
    _cyrillic("ru", "Russian", "ёийщъыьэюя"),
    _cyrillic("uk", "Ukrainian", "ґєиіїйщьюя"),
    _cyrillic("bg", "Bulgarian", "ийщъьюя"),
    _cyrillic("sr", "Serbian", "ђијљњћџ"),
    _cyrillic("be", "Belarusian", "ёійўыьэюя"),
    _cyrillic("mk", "Macedonian", "ѓѕијљњќџ"),
    Language("el", "Greek", "Grek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ"),
    Language("zh", "Chinese", "Hani"),
    Language("ja", "Japanese", "Jpan"),
    Language("ko", "Korean", "Hang"),
    Language("ar", "Arabic", "Arab"),
    Language("fa", "Persian", "Arab"),
    Language("ur", "Urdu", "Arab"),
    Language("hi", "Hindi", "Deva"),
    Language("mr", "Marathi", "Deva"),
    Language("ne", "Nepali", "Deva"),
    Language("th", "Thai", "Thai"),
    Language("ta", "Tamil", "Taml"),
    Language("te", "Telugu", "Telu"),
)
LANGUAGES = {language.code: language for language in sorted(_ALL, key=lambda language: language.name)}
"""By code, in the order of their names."""

_ALIASES = {"no": "nb", "nn": "nb"}
_SCRIPT_OF_NAME = {
    "LATIN": "Latn",
    "CYRILLIC": "Cyrl",
    "GREEK": "Grek",
    "CJK": "Hani",
    "HIRAGANA": "Jpan",
    "KATAKANA": "Jpan",
    "HANGUL": "Hang",
    "ARABIC": "Arab",
    "DEVANAGARI": "Deva",
    "THAI": "Thai",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "HEBREW": "Hebr",
}
_ALSO_WRITTEN_IN = {"ja": "Hani", "ko": "Hani", "sr": "Latn"}
_LETTERS_TO_SWITCH = 16
_ODDS_TO_SWITCH = 4
_SAMPLE = 500


def find(tag: str) -> Language | None:
    """The language of a code or a locale's name, such as "de", "pt-BR" or "en_GB.UTF-8"."""
    code = tag.strip().lower().replace("_", "-").replace(".", "-").partition("-")[0]
    return LANGUAGES.get(_ALIASES.get(code, code))


@cache
def script_of(character: str) -> str | None:
    """The script of a letter or mark; None for digits, signs and the scripts that are not in SCRIPT_NAMES."""
    if unicodedata.category(character)[0] not in "LM":
        return None
    return _SCRIPT_OF_NAME.get(unicodedata.name(character, "").removeprefix("HALFWIDTH ").partition(" ")[0])


def main_script(text: str) -> str | None:
    """The script that carries a passage. Chinese characters beside kana count as Japanese."""
    counts = Counter(filter(None, map(script_of, text)))
    if counts["Jpan"]:
        counts["Jpan"] += counts.pop("Hani", 0)
    # Other scripts often quote Latin names, and a Chinese character says as much as several letters.
    counts["Latn"] //= 3 if counts["Hani"] or counts["Jpan"] or counts["Hang"] else 1
    script, count = counts.most_common(1)[0]
    return script if count else next(filter(None, map(script_of, text)), None)


class Identifier:
    """Names the language of one passage after another. Make one for each picture or document.

    It answers with a chosen language, unless none of them is written in the passage's script. A passage too short to
    judge keeps the language of the last one in its script, so that the voice does not flap.
    """

    def __init__(self, chosen: Iterable[str]) -> None:
        """`chosen` holds codes or locale names, the main language first."""
        self._chosen = list(dict.fromkeys(filter(None, map(find, chosen)))) or [LANGUAGES["en"]]
        self._last = self._chosen[0]
        self._last_in: dict[str, Language] = {}

    def warm_up(self) -> None:
        """Load now what `identify` would load at its first call: half a second, if two languages share a script."""
        if any(len(self._writers(one.script)) > 1 for one in self._chosen):
            _model()

    def identify(self, text: str) -> str:
        """The code of the passage's language."""
        if script := main_script(text):
            candidates = self._writers(script) or [
                one for one in _ALL if one.script == script or (one is self._last and _is_written_in(one, script))
            ]
            if candidates:
                usual = self._last if self._last in candidates else self._last_in.get(script, candidates[0])
                self._last = self._last_in[script] = _choose(text, script, candidates, usual)
        return self._last.code

    def _writers(self, script: str) -> list[Language]:
        return [one for one in self._chosen if _is_written_in(one, script)]


def _is_written_in(language: Language, script: str) -> bool:
    return script in (language.script, _ALSO_WRITTEN_IN.get(language.code))


def _choose(text: str, script: str, candidates: list[Language], usual: Language) -> Language:
    if len(candidates) == 1:
        return candidates[0]
    words = "".join(letter if script_of(letter) == script else " " for letter in text[:_SAMPLE].lower()).split()
    letters = "".join(words)
    if len(letters) >= _LETTERS_TO_SWITCH:
        shares = {find(code): share for code, share in reversed(_model().rank(" ".join(words)))}
        best = max(candidates, key=lambda one: shares.get(one, 0))
        return best if shares.get(best, 0) > _ODDS_TO_SWITCH * shares.get(usual, 0) else usual
    # A short line changes the voice only for a letter that the present voice cannot say.
    spellers = [one for one in candidates if set(letters) <= set(one.letters)]
    return spellers[0] if spellers and usual.script == script and usual not in spellers else usual


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
