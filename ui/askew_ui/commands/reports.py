"""The three ways in which `askew read` gives its results: as text, as JSON and aloud."""

import json
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Protocol, Self

from askew.files import Picture
from askew.results import Block, Code, Page
from askew.serialize import page_to_dict
from askew_ui import console
from askew_ui.settings import Settings


class Report(Protocol):
    def page(self, name: str, page: Page, count: int) -> None: ...

    def error(self, name: str, cause: str) -> None: ...


class JsonReport:
    """In ASCII, so that no console, pipe or line splitter can change it."""

    def page(self, name: str, page: Page, count: int) -> None:
        print(json.dumps({"image": name, "page": page.number, "pages": count} | page_to_dict(page)), flush=True)

    def error(self, name: str, cause: str) -> None:
        print(json.dumps({"image": name, "error": cause}), flush=True)
        console.complain(f"{name}: {cause}")


class TextReport:
    """What is in the picture goes to standard output, and remarks about it to standard error."""

    def __init__(self, with_names: bool) -> None:
        self._with_names = with_names
        self._gap = ""

    def page(self, name: str, page: Page, count: int) -> None:
        heading = _heading(name if self._with_names else "", page.number, count)
        if parts := [part for part in (heading, page.text, *map(_announcement, page.codes)) if part]:
            print(self._gap + console.harmless("\n\n".join(parts)), flush=True)
            self._gap = "\n"
        for remark in _remarks(page):
            console.complain(f"{_heading(name, page.number, count)} {remark}")

    def error(self, name: str, cause: str) -> None:
        console.complain(f"{name}: {cause}")


class Aloud:
    """A context that ends when all has been heard, or at once on an exception such as Ctrl+C."""

    def __init__(self, settings: Settings, with_names: bool) -> None:
        from askew_ui.speech import Preferences, Speaker

        self.failed = False
        self._with_names = with_names
        preferences = Preferences(
            settings.languages, settings.voices, settings.rate, settings.volume, settings.use_screen_reader
        )
        self._speaker = Speaker(preferences, on_problem=self._on_problem)
        self._speaker.say()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        is_heard = False
        try:
            is_heard = kind is None and self._wait()
        finally:
            if not is_heard:
                self._speaker.stop()
            self._speaker.close()

    def follow(self, name: str, picture: Picture, blocks: Iterable[Block]) -> None:
        """Speak blocks as they come. Reading stays one page ahead of the voice, and no further."""
        if self._speaker.speaking:
            blocks = list(blocks)
            self._wait()
        self._speaker.add(_heading(PurePath(name).name if self._with_names else "", picture.number, picture.count))
        for block in blocks:
            self._speaker.add(block)

    def conclude(self, page: Page) -> None:
        self._speaker.add([*map(_announcement, page.codes), *_remarks(page), page.description])

    def error(self, name: str, cause: str) -> None:
        self._speaker.add(f"{PurePath(name).name}: {cause}")

    def _wait(self) -> bool:
        # On Windows, Ctrl+C does not break into a wait.
        while not self._speaker.wait(0.1):
            pass
        return True

    def _on_problem(self, message: str) -> None:
        if not self.failed:
            console.complain(message)
        self.failed = True


def _heading(name: str, number: int, count: int) -> str:
    if count == 1:
        return name and f"{name}:"
    return f"{name}, page {number} of {count}:" if name else f"Page {number} of {count}:"


def _announcement(code: Code) -> str:
    return f"{code.format}: {code.text}"


def _remarks(page: Page) -> Iterator[str]:
    scripts = sorted({line.unread_script for line in page.lines if line.unread_script})
    if page.unclear:
        yield "Some text is too unclear to read. Add --thorough for a best guess."
    elif not (scripts or page.codes or page.text.strip()):
        yield "No text found."
    for script in scripts:
        from askew.languages import SCRIPT_NAMES
        from askew_models.packs import for_script

        pack = for_script(script)
        remedy = f'To read it, run "askew packs install {pack.name}".' if pack else "Askew cannot read that yet."
        yield f"Some of this looks like {SCRIPT_NAMES.get(script, 'another script')}. {remedy}"
