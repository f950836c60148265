"""The main job: from a capture, a file or the clipboard to speech and a document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from askew.results import Block, Page
from askew_ui.app.core import Core
from askew_ui.app.documents import Document, Sheet
from askew_ui.app.remarks import code_block, table_size
from askew_ui.app.tasks import Task, Tasks
from askew_ui.app.threads import Problem
from askew_ui.app.transfers import Content, Source, Transfer
from askew_ui.app.welcome import way_to
from askew_ui.desktop import Capture
from askew_ui.i18n import tr
from askew_ui.speech import passage_of

if TYPE_CHECKING:
    from askew.geometry import Pixels

_WORDS_WITH_PLACES = 100_000
"""A word's box takes a hundred times the memory of its letters, so the rest of a longer book keeps its text only."""


class Reading(QObject):
    """Methods that take a task run on its thread."""

    wants_window = Signal()

    def __init__(self, core: Core, tasks: Tasks, offer_packs: Callable[[Task, Sheet], bool]) -> None:
        super().__init__()
        self._core, self._tasks, self._offer_packs = core, tasks, offer_packs

    def start(self, work: Callable[[Task], object]) -> None:
        """Start a request whose result opens the window, for those who have asked for that."""
        core = self._core
        # A screen reader announces a window that opens, but not new text in one that is open.
        is_open = any(window.isVisible() for window in QGuiApplication.topLevelWindows())

        def run(task: Task) -> None:
            task.opens_window = core.config.now.show_results
            task.quiet = task.opens_window and not is_open and bool(core.voice.speaker.screen_reader)
            work(task)

        self._tasks.start(run)

    def capture(self, take: Callable[[], Capture]) -> None:
        self.start(lambda task: self.read_capture(task, take()))

    def clipboard(self) -> None:
        empty, desktop = tr("The clipboard is empty."), self._core.desktop
        if desktop.name == "Wayland":
            self.transfer(lambda: Transfer.of_types(desktop.clipboard() or {}, empty).content(), tr("Clipboard"))
        else:
            self.transfer(Transfer(QGuiApplication.clipboard().mimeData(), empty).content, tr("Clipboard"))

    def files(self, paths: Sequence[Path]) -> None:
        self.transfer(lambda: list(paths), "")

    def transfer(self, get_content: Callable[[], Content], title: str) -> None:
        def work(task: Task) -> None:
            content = get_content()
            if isinstance(content, str):
                sheet = Sheet.of_text(content)
                task.speak(sheet.blocks)
                self.publish(task, Document(title), sheet)
            else:
                self._read_sources(task, content, title)

        self.start(work)

    def look_again(self) -> None:
        document = self._core.history.result
        index, old = document.sheet_index, document.sheet
        if (load := old.load) is None:
            raise Problem(tr("There is no picture to look at again."))
        self._require_all_pages()

        def work(task: Task) -> None:
            task.speak(tr("Looking again."))
            task.has_answered = False
            sheet = replace(
                self._read_sheet(task, load(), thorough=True), label=old.label, capture=old.capture, load=load
            )
            task.job.post(self._core.history.revise, document, index, sheet)
            self._conclude(task, sheet, tr("Still no text found."))

        self._tasks.start(work)

    def switch_order(self) -> None:
        document = self._core.history.text_result
        index, old = document.sheet_index, document.sheet
        if not old.page.lines:
            raise Problem(tr("This text has no rows or columns."))
        self._require_all_pages()

        def work(task: Task) -> None:
            from askew import layout

            order = {"auto": layout.other_order(old.page), "rows": "columns", "columns": "rows"}[old.order]
            sheet = replace(old, page=layout.reorder(old.page, order), order=order)
            task.job.post(self._core.history.revise, document, index, sheet)
            task.tell(tr("By rows.") if order == "rows" else tr("By columns."))
            for block in sheet.content:
                task.speak([table_size(block), block])

        self._tasks.start(work)

    def read_capture(self, task: Task, capture: Capture) -> None:
        if capture.note:
            task.tell(capture.note)
        sheet = self._read_sheet(task, capture.pixels)
        self.publish_capture(task, capture, sheet)
        self._conclude(task, sheet, tr("No text found."))

    def publish_capture(self, task: Task, capture: Capture, sheet: Sheet) -> None:
        sheet.capture, sheet.load = capture, lambda: capture.pixels
        self.publish(task, Document((capture.window and capture.window.title) or tr("Screen")), sheet)

    def publish(self, task: Task, document: Document, sheet: Sheet) -> None:
        task.job.post(self._core.history.extend, document, sheet)
        if task.opens_window and sheet.blocks:
            task.opens_window = False
            speaker = self._core.voice.speaker
            if task.quiet:
                speaker.wait(5)  # Until it is known whether the screen reader is still there.
                task.quiet = bool(speaker.screen_reader)
                task.speak(sheet.blocks)
            task.job.post(self.wants_window.emit)

    def admit_unclear(self, task: Task, page: Page) -> None:
        if page.unclear:
            message = tr("Some text is too unclear to read. For a best guess, press {key}.")
            task.tell(message.format(key=way_to("look-again", self._core.config.now)))

    def _require_all_pages(self) -> None:
        """Another request would cancel the rest."""
        if self._tasks.progress[1]:
            raise Problem(tr("Pages are still being read. Wait for them, or stop the reading."))

    def _read_sheet(self, task: Task, pixels: Pixels, thorough: bool = False, text_only: bool = False) -> Sheet:
        from askew.codes import find_codes

        kept: list[Block] = []

        def speak(block: Block) -> None:
            kept.append(replace(block, lines=(), spans=()) if text_only else block)
            task.speak([table_size(block), replace(passage_of(block), block=kept[-1])])

        page = task.read(pixels, speak, thorough)
        codes = tuple(map(code_block, find_codes(pixels)))
        if codes:
            task.speak(codes)
        return Sheet(replace(page, blocks=tuple(kept)), codes=codes)

    def _conclude(self, task: Task, sheet: Sheet, when_empty: str) -> None:
        if sheet.page.description:
            task.tell(sheet.page.description)
        self.admit_unclear(task, sheet.page)
        if not (self._offer_packs(task, sheet) or sheet.content or sheet.page.unclear):
            task.tell(when_empty)

    def _read_sources(self, task: Task, sources: list[Source], title: str) -> None:
        from askew.files import UnreadableFile, open_pictures, prefetch

        names = [source.name if isinstance(source, Path) else "" for source in sources]
        document = Document(names[0] or title if len(names) == 1 else tr("{count} files").format(count=len(names)))
        done, words, description = 0, 0, ""
        for index, (source, name) in enumerate(zip(sources, names, strict=True)):
            try:
                for picture in prefetch(open_pictures(source)):
                    total = done + picture.count - picture.number + len(sources) - index
                    task.job.post(self._tasks.report, done, total if total > 1 else 0)
                    label = _label(name if len(sources) > 1 else "", picture.number, picture.count)
                    if label:
                        task.speak(label)
                    sheet = self._read_sheet(task, picture.pixels, text_only=words > _WORDS_WITH_PLACES)
                    words += sum(len(block.spans) for block in sheet.page.blocks)
                    sheet.label, sheet.load = label, partial(_load_page, source, picture.number)
                    self.publish(task, document, sheet)
                    is_lacking = not sheet.content or sheet.page.unclear
                    is_news = not done or is_lacking or sheet.page.description != description
                    if is_news and not (done and task.quiet):
                        self._conclude(task, sheet, tr("No text found."))
                    done, description = done + 1, sheet.page.description
                    # A screen reader cannot be asked whether the user has stopped it, so it gets one page only.
                    task.quiet = bool(self._core.voice.speaker.screen_reader)
            except UnreadableFile as cause:
                task.tell(f"{name}: {cause}" if name else str(cause))
        if done > 1:
            message = tr("Finished reading {count} pages. To view them, press {key}.")
            task.tell(message.format(count=done, key=way_to("show", self._core.config.now)))


def _label(name: str, number: int, count: int) -> Block | None:
    page = tr("Page {number} of {count}.").format(number=number, count=count) if count > 1 else ""
    text = ", ".join(filter(None, (" ".join(name.split()), page)))
    return Block("heading", (), text, ()) if text else None


def _load_page(source: Source, number: int) -> Pixels:
    from askew.files import UnreadableFile, open_pictures

    try:
        for picture in open_pictures(source, first=number):
            return picture.pixels
    except UnreadableFile as cause:
        raise Problem(str(cause)) from cause
    raise Problem(tr("The file has changed since it was read. Open it again."))
