"""Running text by language, taken from translations, manuals and source code."""

import gettext
import html
import io
import json
import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from askew.recognize.alphabet import can_write

WRITTEN = (
    "de fr es it pt pt_BR nl sv da nb fi et lv lt pl cs sk sl hr hu ro tr ca gl eu is ga cy sq eo mt az vi "
    "bs id fo lb ru uk be bg sr mk el"
)
MARKED = {"zh_CN": "Hani", "zh_TW": "Hani", "ja": "Jpan", "ko": "Hang", "ar": "Arab", "fa": "Arab", "hi": "Deva"}
MARKED |= {"mr": "Deva", "th": "Thai", "ta": "Taml", "te": "Telu", "he": "Hebr"}
CHARACTERS_PER_LANGUAGE = 1_600_000

_MARKUP = re.compile(r"<[^>]*>|%[\d$.l]*[a-zA-Z\d]|\{\w*\}|^\?[^:]*:|\(?[_&](?=\w)|[\xad\u200b-\u200f]")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("…", "...").split())


def _translations(root: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(root.rglob("*.mo")):
        language = path.parts[-3]
        if language in WRITTEN.split() or language in MARKED:
            try:
                catalog = vars(gettext.GNUTranslations(io.BytesIO(path.read_bytes())))["_catalog"]
            except UnicodeDecodeError:  # A few have a header that gettext cannot read.
                continue
            for source, translated in catalog.items():
                if source and isinstance(source, str) and source != translated:
                    yield MARKED.get(language, language[:2]), _MARKUP.sub("", translated)
                    if language == "de":
                        yield "en", _MARKUP.sub("", source.rpartition("\x04")[2])


def _wiki_messages(root: Path) -> Iterator[tuple[str, str]]:
    """MediaWiki is translated into small languages that desktop programs are not."""
    for language in WRITTEN.split():
        for messages in _files(root, f"i18n/{'sr-ec' if language == 'sr' else language}.json"):
            for message in json.loads(messages).values():
                if isinstance(message, str):
                    sentences = re.split(r"\n|(?<=\.) ", re.sub(r"\$\d|''+|</?\w+>", "", message))
                    yield from ((language, each) for each in sentences if not re.search(r"[][{}<>|&=]", each))


def _files(root: Path, pattern: str) -> Iterator[str]:
    return (path.read_text("utf-8", "replace") for path in sorted(root.rglob(pattern)) if path.is_file())


def _english(root: Path) -> Iterator[tuple[str, str]]:
    for index in sorted(root.rglob("fortunes/*.dat")):
        yield from (("prose", saying) for saying in index.with_suffix("").read_text("utf-8", "replace").split("\n%\n"))
    for words in _files(root, "american-english*"):
        yield from (("words", word) for word in words.split() if "'" not in word)
    for page in _files(root, "*.html"):
        if not re.search('<html[^>]* lang="(?!en)', page):
            for paragraph in re.findall(r"<(?:p|dt|h\d)\b[^>]*>(.*?)</(?:p|dt|h\d)>", page, re.DOTALL):
                yield "manuals", html.unescape(re.sub("<[^>]*>|¶", "", paragraph))


def _code(root: Path) -> Iterator[tuple[str, str]]:
    for pattern in ("*.py", "*.js", "*.rs", "*.h", "completions/*"):
        lines = sorted({line for source in _files(root, pattern) for line in source.splitlines() if len(line) < 120})
        yield from (("code", line) for line in random.Random(0).sample(lines, min(len(lines), 12_000)))


def _take(sentences: Iterable[str], characters: int) -> list[str]:
    taken = []
    for sentence in sentences:
        if (characters := characters - len(sentence)) < 0:
            break
        taken.append(sentence)
    return taken


def collect_corpus(root: Path) -> dict[str, list[str]]:
    """Sentences by language code, by script code for marked scripts, and under prose, manuals, words and code."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    translations = root / "translations"
    for source in (
        _translations(translations),
        _wiki_messages(translations),
        _english(root / "prose"),
        _code(root / "code"),
    ):
        for key, raw in source:
            if len(text := _tidy(raw)) > 1 and (key in MARKED.values() or can_write(text)):
                found[key].add(text)
    return {
        key: _take(random.Random(0).sample(sorted(texts), len(texts)), CHARACTERS_PER_LANGUAGE * (1 + (len(key) > 3)))
        for key, texts in found.items()
    }
