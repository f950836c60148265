"""The settings as the running app holds them."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QLocale, QObject, Signal

from askew import languages
from askew_ui import settings
from askew_ui.i18n import tr
from askew_ui.speech import Preferences


class Config(QObject):
    changed = Signal()
    unsaved = Signal(str)
    """Saving failed, for this reason."""

    def __init__(self) -> None:
        super().__init__()
        self.now, self.complaint = settings.load()
        self._saved = self.now
        self._saver = ThreadPoolExecutor(1, "settings")
        self._must_keep_aside = bool(self.complaint)

    def update(self, **values: Any) -> None:
        if (new := dataclasses.replace(self.now, **values)) != self.now:
            self.now = new
            self._saver.submit(self._save)
            self.changed.emit()

    def mend(self) -> None:
        """Move a damaged file aside, and save what could be used of it."""
        if self._must_keep_aside:
            self._saver.submit(self._save)

    def close(self) -> None:
        self._saver.shutdown()

    @property
    def languages(self) -> list[str]:
        """Those that Askew knows among the chosen ones, or else the system's. The main one is first."""
        for tags in (self.now.languages, [QLocale.system().name()]):
            if known := [language.code for language in map(languages.find, tags) if language]:
                return list(dict.fromkeys(known))
        return ["en"]

    @property
    def preferences(self) -> Preferences:
        now = self.now
        return Preferences(self.languages, now.voices, now.rate, now.volume, now.use_screen_reader)

    def _save(self) -> None:
        wanted = self.now
        if wanted is self._saved and not self._must_keep_aside:
            return
        try:
            if self._must_keep_aside:
                settings.keep_aside()
                self._must_keep_aside = False
            settings.save(wanted)
            self._saved = wanted
        except OSError as error:
            message = tr("The settings cannot be saved: {cause}. They hold until Askew is closed.")
            self.unsaved.emit(message.format(cause=error.strerror))
