"""Keeping an eye on a window or region, and saying each new line."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from askew_ui.app.core import Core, explain
from askew_ui.app.documents import Document, Sheet
from askew_ui.app.threads import Job
from askew_ui.desktop import BlackCapture, Capture, DesktopError, ScreenLocked, WindowClosed
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew_ui.watch import Watch

_KEPT_LINES = 200


class Watching:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lane = core.lane(self._fail)
        self._watch: Watch | None = None
        self._document = Document("")
        core.voice.finished.connect(self._say_news)

    @property
    def active(self) -> bool:
        return self._lane.busy

    def start(self, take: Callable[[], Capture]) -> None:
        self.end()
        self._document = Document(tr("Watched lines"))
        number = self._core.voice.say()
        self._lane.start(lambda job: self._run(job, take(), number))

    def stop(self) -> None:
        message = tr("Stopped watching.") if self.active else tr("Nothing is being watched.")
        self.end()
        self._core.voice.tell(message)

    def end(self) -> None:
        self._lane.cancel()
        self._watch = None

    def _fail(self, error: Exception) -> None:
        was_watching, self._watch = self._watch is not None, None
        if was_watching:
            self._core.voice.announce(f"{explain(error)} {tr('Stopped watching.')}")
        else:
            self._core.report(error)

    def _run(self, job: Job, first: Capture, number: int) -> None:
        from askew_ui.watch import Watch

        core = self._core
        core.voice.add_message(tr("Watching."), number)
        watch = Watch(lambda pixels: core.engine.reader().read(pixels))
        job.post(setattr, self, "_watch", watch)
        frame: Capture | str = first
        said, has_admitted = "", False
        while True:
            if isinstance(frame, Capture):
                said = ""
                if watch.look(frame.pixels):
                    job.post(self._say_news)
                # Once only, as the frames of a film are full of patterns that pass for text.
                if watch.has_left_out and not has_admitted:
                    has_admitted = True
                    job.post(core.voice.announce, tr("Some text is too unclear to read."))
            elif frame and frame != said:
                job.post(core.voice.announce, said := frame)
            job.sleep(watch.rest)
            frame = self._next_frame(first)

    def _next_frame(self, first: Capture) -> Capture | str:
        """Or else why there is none, if that is worth saying."""
        desktop = self._core.desktop
        try:
            return desktop.recapture(first)
        except (ScreenLocked, BlackCapture):
            return ""  # Films fade to black.
        except WindowClosed:
            raise
        except DesktopError as reason:
            active = desktop.active_window()
            return "" if active and active.is_ours else f"{tr('Watching is paused.')} {reason}"

    def _say_news(self) -> None:
        core = self._core
        if self._watch is None or core.voice.speaker.speaking or core.voice.speaker.paused:
            return
        if lines := self._watch.take():
            sheet = Sheet.of_text("\n".join(lines))
            core.voice.add(sheet.blocks)
            if len(self._document.sheets) >= _KEPT_LINES:
                self._document.restart(*self._document.sheets[_KEPT_LINES // 2 :], sheet)
                if self._document is core.history.current:
                    core.history.show(self._document)
            else:
                core.history.extend(self._document, sheet)
