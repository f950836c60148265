"""Choosing a language and a voice for each sentence."""

import sys
from collections.abc import Iterable

from askew.languages import LANGUAGES, Identifier, Language, find, main_script
from askew.results import Block
from askew_ui.i18n import tr
from askew_ui.speech.passages import Passage
from askew_ui.speech.route import Preferences, Route, Style, Voice

_BLOCKS_REMEMBERED = 2000
_SAMPLE = 1000
_LETTERS_TO_LEAVE_THE_BLOCK = 3
_SHARE_CHARACTERS = {"Hani", "Jpan", "Hang"}
_SPOKEN_AS = {"cmn": "zh", "yue": "zh"}
_USUAL_TAGS = {"en-us", "zh-cn"}


def code_of(tag: str) -> str:
    """The language without its country: pt for pt-BR."""
    first = tag.lower().replace("_", "-").partition("-")[0]
    language = find(_SPOKEN_AS.get(first, first))
    return language.code if language else first


def by_language(voices: Iterable[Voice], usual_tag: str = "") -> dict[str, list[Voice]]:
    """Each language's voices, the likeliest choice first: the system's own accent, then that of the home country."""

    def rank(voice: Voice) -> tuple[bool, bool]:
        tag, code = voice.language.lower(), code_of(voice.language)
        return tag != usual_tag.lower(), tag not in {code, f"{code}-{code}", *_USUAL_TAGS}

    grouped: dict[str, list[Voice]] = {}
    for voice in sorted(voices, key=rank):
        grouped.setdefault(code_of(voice.language), []).append(voice)
    return grouped


def missing_voice(code: str) -> str:
    """Says that a language has no voice, and how to get one."""
    if sys.platform == "win32":
        advice = tr("Add one in Windows Settings, under Time and language, Speech.")
    elif sys.platform == "darwin":
        advice = tr("Add one in System Settings, under Accessibility, Spoken Content.")
    else:
        advice = tr("Install one for Speech Dispatcher, such as RHVoice or Piper.")
    return f"{_no_voice(code)} {advice}"


def _interface_language() -> Language:
    #: Not a word: the code of the language of this translation, such as "de".
    return find(tr("en")) or LANGUAGES["en"]


def _no_voice(code: str) -> str:
    return tr("There is no {language} voice.").format(language=tr(LANGUAGES[code].name) if code in LANGUAGES else code)


class Casting:
    """The voices of one route."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self._voices: dict[str, list[Voice]] | None = None
        self._looked_for: set[str] = set()
        self._preferences = Preferences()
        self._utterance: int | None = None
        self._identifier = Identifier(())
        # So that a block keeps its language when it is walked word by word. No text is held.
        self._block_languages: dict[tuple[int, int], str] = {}
        self._told: set[str] = set()
        self._told_in_utterance: set[str] = set()

    def warm_up(self, preferences: Preferences) -> None:
        if not self._route.is_screen_reader:
            self._voices_of("en")
            Identifier(preferences.languages).warm_up()

    def begin(self, utterance: int, preferences: Preferences) -> None:
        languages_changed = preferences.languages != self._preferences.languages
        self._preferences = preferences
        if languages_changed:
            self._block_languages.clear()
        if utterance != self._utterance or languages_changed:
            self._utterance, self._identifier = utterance, Identifier(self._chosen())
            self._told_in_utterance.clear()

    def style_for(self, passage: Passage, sentence: str) -> tuple[Style, str]:
        """How to speak a sentence of a passage, and what to say first if its language has no voice."""
        code = code_of(passage.language) if passage.language else self._language(passage, sentence)
        notice = ""
        if not self._has_voice(code):
            # Our own messages are not worth a warning.
            notice = self._notice(code) if passage.block or passage.language else ""
            code = code_of(self._chosen()[0])
        return Style(self._voice(code), self._preferences.rate, self._preferences.volume), notice

    def _chosen(self) -> list[str]:
        return list(self._preferences.languages) or [self._route.language or "en"]

    def _language(self, passage: Passage, sentence: str) -> str:
        if passage.block is None:
            interface = _interface_language()
            is_ours = main_script(sentence) in (None, interface.script)
            return interface.code if is_ours else Identifier(self._chosen()).identify(sentence)
        scripts = {main_script(sentence), main_script(passage.block.text[:_SAMPLE])}
        is_quotation = len(scripts - {None}) == 2 and not scripts <= _SHARE_CHARACTERS
        if is_quotation and sum(map(str.isalpha, sentence)) >= _LETTERS_TO_LEAVE_THE_BLOCK:
            return Identifier(self._chosen()).identify(sentence)
        return self._block_language(passage.block)

    def _block_language(self, block: Block) -> str:
        key = id(block), hash(block.text)
        if key not in self._block_languages:
            if len(self._block_languages) >= _BLOCKS_REMEMBERED:
                del self._block_languages[next(iter(self._block_languages))]
            self._block_languages[key] = self._identifier.identify(block.text[:_SAMPLE])
        return self._block_languages[key]

    def _voices_of(self, code: str, refresh: bool = False) -> list[Voice]:
        if refresh or self._voices is None:
            self._voices = by_language(self._route.voices(), self._route.language)
        return self._voices.get(code, [])

    def _has_voice(self, code: str) -> bool:
        if self._voices_of(code) or not self._voices:
            return True
        # The user may have followed our advice since the list was made.
        return code in self._told and code not in self._told_in_utterance and bool(self._voices_of(code, refresh=True))

    def _voice(self, code: str) -> Voice | None:
        if wanted := self._preferences.voices.get(code):
            if wanted not in self._looked_for and all(voice.id != wanted for voice in self._voices_of(code)):
                self._looked_for.add(wanted)
                self._voices_of(code, refresh=True)
            by_id = {voice.id: voice for voice in self._voices_of(code)}
            # Only Speech Dispatcher has eSpeak's variants, which follow a plus sign.
            if voice := by_id.get(wanted) or by_id.get(wanted.partition("+")[0]):
                return voice
        return None if code == code_of(self._route.language) else next(iter(self._voices_of(code)), None)

    def _notice(self, code: str) -> str:
        """In full once; after that only where the stand-in cannot say the script at all."""
        first, again = code not in self._told, code in self._told_in_utterance
        self._told.add(code)
        self._told_in_utterance.add(code)
        if first:
            return missing_voice(code)
        language, main = find(code), find(self._chosen()[0])
        return _no_voice(code) if not again and language and main and language.script != main.script else ""
