"""Walking the current document by ear."""

from askew_ui import settings
from askew_ui.app.core import Core
from askew_ui.app.documents import Document
from askew_ui.app.remarks import describe
from askew_ui.app.tasks import Tasks
from askew_ui.app.threads import Problem
from askew_ui.i18n import tr
from askew_ui.speech import Progress
from askew_ui.speech.review import Unit
from askew_ui.speech.sentences import sentences

_RATE_STEP = 20
_JUST_BEGUN = 12
"""Characters. This near its start, going back a sentence means the one before."""


class Reviewing:
    def __init__(self, core: Core, tasks: Tasks) -> None:
        self._history, self._voice, self._config, self._tasks = core.history, core.voice, core.config, tasks
        self._spelled: tuple[Document, tuple[int, int]] | None = None
        self._early: Progress | None = None
        self._followed: int | None = None
        core.voice.progress.connect(self._follow)
        core.voice.finished.connect(self._rewind)
        for signal in (core.history.replaced, core.history.grown):
            signal.connect(lambda: core.ui.post(self._catch_up))  # After the window has taken in the new text.

    def repeat(self) -> None:
        self._voice.say(self._history.text_result.blocks)

    def move(self, unit: Unit, step: int) -> None:
        review = self._history.current.review
        passages = review.move(unit, step)
        self._voice.answer(passages)
        if place := review.place(unit):
            # Saying the line that the cursor is in should not take it back to the line's start.
            self._history.move(*place if step else review.place("word") or place)

    def turn_page(self, step: int) -> None:
        document = self._history.text_result
        index = document.sheet_index + step
        if index < 0:
            raise Problem(tr("This is the first page."))
        if index >= len(document.sheets):
            is_coming = self._tasks.progress[1]
            raise Problem(tr("The next page is still being read.") if is_coming else tr("This is the last page."))
        self._history.move(document.starts[index], 0, 0)
        if self._voice.speaker.screen_reader:
            self._voice.say(document.sheet.blocks)
        else:
            self.read_on()

    def previous_sentence(self) -> None:
        document = self._history.current
        if document.blocks:
            block, offset = document.position
            starts = [s.start for s in sentences(document.blocks[block].text) if s.start <= offset - _JUST_BEGUN]
            if not starts and block:
                block -= 1
                starts = [sentence.start for sentence in sentences(document.blocks[block].text)]
            start = starts[-1] if starts else 0
            self._history.move(block, start, start)
        self.read_on()

    def pause(self) -> None:
        speaker = self._voice.speaker
        if speaker.paused:
            self._voice.resume()
        elif self._voice.is_reading_on:
            speaker.pause()
            self._voice.message.emit(tr("Paused."))
        else:
            self.read_on()

    def read_on(self) -> None:
        document = self._history.current
        review = document.review
        number = self._voice.say([*review.onwards(), *document.blocks[len(review.blocks) :]])
        if self._tasks.newest and self._tasks.progress[1]:
            self._tasks.newest.number = number  # Pages that are still to come follow on.

    def spell(self) -> None:
        """By letter, and when asked again, by the spelling alphabet."""
        document = self._history.current
        again = self._spelled == (document, document.position)
        self._spelled = None if again else (document, document.position)
        passages = document.review.spell(phonetic=again)
        self._voice.tell(" ".join(passage.text for passage in passages))

    def describe(self) -> None:
        done, total = self._tasks.progress
        progress = tr("{done} of {total} pages are read.").format(done=done, total=total) if total else ""
        self._voice.tell(f"{describe(self._history.result.sheet)} {progress}".strip())

    def change_rate(self, step: int) -> None:
        speaker = self._voice.speaker
        if speaker.screen_reader:
            raise Problem(tr("{reader} is speaking, so change the speed there.").format(reader=speaker.screen_reader))
        rate = min(max(self._config.now.rate + step * _RATE_STEP, settings.RATES[0]), settings.RATES[-1])
        self._config.update(rate=rate)
        self._mention(tr("{rate} words a minute.").format(rate=rate))

    def change_print(self, step: int) -> None:
        size = self._config.now.print_size
        size = min(max(size + step * max(2, size // 8), settings.PRINT_SIZES[0]), settings.PRINT_SIZES[-1])
        self._config.update(print_size=size)
        self._mention(tr("Print size {size}.").format(size=size))

    def _mention(self, message: str) -> None:
        """Not worth interrupting a reading for."""
        if self._voice.is_reading_on:
            self._voice.message.emit(message)
        else:
            self._voice.tell(message)

    def _follow(self, progress: Progress) -> None:
        """The cursor keeps up with the voice."""
        index = self._history.current.index_of(progress.block)
        self._early = progress if index is None else None
        if index is not None and progress.number == self._voice.number:
            self._followed = progress.number
            self._history.move(index, progress.start, progress.end)

    def _rewind(self) -> None:
        """What has been heard to its end is reviewed from its start. What was stopped stays where it was."""
        if self._followed == self._voice.number and not (self._voice.speaker.speaking or self._tasks.progress[1]):
            self._followed = self._early = None
            self._history.move(0, 0, 0)

    def _catch_up(self) -> None:
        """A page's first words are spoken before the page is complete."""
        if self._early and self._voice.speaker.speaking:
            self._follow(self._early)
