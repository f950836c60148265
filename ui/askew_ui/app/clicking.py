"""Clicking a word in the program that it was read from, and saying what came of it."""

import contextlib
import math
from collections.abc import Callable

from askew.results import Line, Point, Word
from askew_ui.app.core import Core
from askew_ui.app.documents import Sheet
from askew_ui.app.reading import Reading
from askew_ui.app.tasks import Task
from askew_ui.app.threads import Problem
from askew_ui.desktop import Capture, Click, DesktopError, ScreenLocked
from askew_ui.i18n import tr

_REPAINTS, _REACTIONS = (0.1, 0.25, 0.5, 0.8), (0.25, 0.4, 0.6, 0.8, 1.0)
"""Seconds between looks at a program: one that our window has just uncovered, and one that was clicked."""


class Clicking:
    def __init__(self, core: Core, reading: Reading, step_aside: Callable[[], object]) -> None:
        self._core, self._reading, self._step_aside = core, reading, step_aside

    def click(self, kind: Click) -> None:
        document = self._core.history.text_result
        sheet, word = document.sheet, document.review.word
        if (capture := sheet.capture) is None:
            raise Problem(tr("Nothing was clicked. Only the latest reading of a window or the screen can be clicked."))
        line = next((line for line in sheet.page.lines if any(own is word for own in line.words)), None)
        if word is None or line is None:
            raise Problem(tr("Nothing was clicked. Move to a word first."))
        self._step_aside()

        def work(task: Task) -> None:
            task.has_answered = True  # "Reading" would be the wrong thing to say meanwhile.
            before = self._confirm(task, capture, line, word)
            task.job.check()
            self._core.desktop.click(capture, _centre(word), kind)
            done = {
                "left": tr("Clicked {word}."),
                "double": tr("Double-clicked {word}."),
                "right": tr("Right-clicked {word}."),
            }
            task.tell(done[kind].format(word=word.text.rstrip(".")))
            self._tell_changes(task, before, {line.text for line in sheet.page.lines})

        self._reading.start(work)

    def _confirm(self, task: Task, then: Capture, line: Line, word: Word) -> Capture:
        """A fresh capture in which the word is still where it was."""
        from askew_ui.app.picking import bounds

        desktop = self._core.desktop
        if then.window:
            desktop.focus(then.window)
        area = bounds((line,), 2, 1) & then.bounds
        for pause in _REPAINTS:
            task.job.sleep(pause)
            now = desktop.recapture(then)
            if now.rect != then.rect or now.bounds != then.bounds:
                raise Problem(tr("Nothing was clicked, because the window has moved. Read it again."))
            piece = now.crop(area)
            if _look_alike(piece, then.crop(area)):
                return now
            # Focus rings, hovering and blinking carets change pixels without changing the word.
            for other in (other for found in task.read(piece.pixels).lines for other in found.words):
                x, y = _centre(other)
                drift = math.dist((x + area.left, y + area.top), _centre(word))
                if other.text == word.text and drift < math.dist(word.quad[0], word.quad[3]) / 2:
                    return now
        raise Problem(
            tr("Nothing was clicked, because {word} is no longer there. Read it again.").format(word=word.text)
        )

    def _tell_changes(self, task: Task, before: Capture, known: set[str]) -> None:
        desktop, seen, latest = self._core.desktop, before, None
        for pause in _REACTIONS:
            task.job.sleep(pause)
            with contextlib.suppress(DesktopError):
                if desktop.locked():
                    break
                active = desktop.active_window()
                stays = before.window is None or (active and active.id == before.window.id)
                now = desktop.recapture(before) if stays else desktop.capture_window()
                if _look_alike(now, seen):
                    continue
                seen, latest = now, Sheet(task.read(now.pixels))
                news = [block for block in latest.blocks if any(line.text not in known for line in block.lines)]
                if news:
                    task.speak(news if stays else latest.blocks)
                    self._reading.publish_capture(task, now, latest)
                    return
        if desktop.locked():
            raise ScreenLocked
        task.tell(tr("No new text."))
        if latest and {line.text for line in latest.page.lines} != known:
            self._reading.publish_capture(task, seen, latest)


def _centre(word: Word) -> Point:
    xs, ys = zip(*word.quad, strict=True)
    return sum(xs) / 4, sum(ys) / 4


def _look_alike(one: Capture, other: Capture) -> bool:
    return one.bounds == other.bounds and bool((one.pixels == other.pixels).all())
