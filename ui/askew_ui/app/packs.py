"""Offering, installing and removing packs. Nothing is fetched without a yes."""

from collections import Counter
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from askew.languages import SCRIPT_NAMES
from askew_models.packs import GENERAL, Pack, Store, for_script
from askew_ui.app.core import Core, explain
from askew_ui.app.documents import Sheet
from askew_ui.app.remarks import doubtful_words
from askew_ui.app.tasks import Task
from askew_ui.app.threads import Job, Problem
from askew_ui.app.welcome import way_to
from askew_ui.i18n import tr

_SPOKEN_STEP = 25
"""Per cent."""


class Packs(QObject):
    changed = Signal()
    """What is offered, being installed or installed."""
    progressed = Signal(int)
    """Per cent."""

    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core
        self._lane = core.lane(lambda error: self._finish(explain(error)))
        self.store = Store()
        self.offered: Pack | None = None
        self.installing: Pack | None = None

    def offer_for(self, task: Task, sheet: Sheet) -> bool:
        """On the task's thread, say which pack would help. True if there is text that could not be read."""
        scripts = Counter(line.unread_script for line in sheet.page.lines if line.unread_script)
        settings = self._core.config.now
        offer = tr("To install its pack, a download of {size} megabytes, press {key}.")
        if scripts:
            script = scripts.most_common(1)[0][0]
            name, pack = tr(SCRIPT_NAMES.get(script, "")) or tr("another script"), for_script(script)
            seems = (
                tr("Some of this looks like {script}.") if sheet.page.text.strip() else tr("This looks like {script}.")
            )
            if pack is None or self.store.is_installed(pack):
                task.tell(f"{seems.format(script=name)} {tr('Askew cannot read it.')}")
                return True
            task.tell(
                f"{seems.format(script=name)} {offer.format(size=pack.megabytes, key=way_to('install', settings))}"
            )
            task.job.post(self._offer, pack)
        elif (
            not settings.offered_second_opinion and doubtful_words(sheet.page) and not self.store.is_installed(GENERAL)
        ):
            reason = tr("Some words were doubtful. Askew can take a second opinion on such pictures.")
            if task.tell(f"{reason} {offer.format(size=GENERAL.megabytes, key=way_to('install', settings))}"):
                task.job.post(lambda: self._core.config.update(offered_second_opinion=True))
            task.job.post(self._offer, GENERAL)
        return bool(scripts)

    def install(self, pack: Pack, folder: Path | None = None) -> None:
        if self.installing:
            raise Problem(tr("Another pack is being installed. Wait for it, or cancel it."))
        voice = self._core.voice

        def work(job: Job) -> None:
            spoken = 0

            def progress(received: int, total: int) -> None:
                nonlocal spoken
                share = 100 * received // total
                job.post(self.progressed.emit, share)
                if spoken + _SPOKEN_STEP <= share < 100:
                    spoken = share - share % _SPOKEN_STEP
                    job.post(voice.announce, tr("{share} per cent.").format(share=spoken))

            self.store.install(pack, folder, progress=progress, cancel=job.cancelled)
            job.post(self._finish, tr("The pack for {title} is installed.").format(title=tr(pack.title)))

        self.installing = pack
        self._lane.start(work)
        voice.tell(tr("Installing the pack for {title}.").format(title=tr(pack.title)))
        self.changed.emit()
        self.progressed.emit(0)

    def remove(self, pack: Pack) -> None:
        if self.installing:
            raise Problem(tr("Another pack is being installed. Wait for it, or cancel it."))
        if not self.store.is_installed(pack):
            raise Problem(tr("That pack is not installed."))

        def work(job: Job) -> None:
            self._core.engine.forget()
            self.store.remove(pack)
            job.post(self._finish, tr("The pack for {title} is removed.").format(title=tr(pack.title)))

        self._lane.start(work)

    def cancel(self) -> None:
        if self.installing:
            self._lane.cancel()
            self._finish(tr("The installation was cancelled."))

    def _offer(self, pack: Pack) -> None:
        self.offered = pack
        self.changed.emit()

    def _finish(self, message: str) -> None:
        self.installing = None
        if self.offered and self.store.is_installed(self.offered):
            self.offered = None
        self.changed.emit()
        self._core.voice.announce(message)
