"""The settings. Every change holds at once, so there is nothing to confirm or forget."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QPushButton, QTabWidget, QVBoxLayout

from askew_ui import settings
from askew_ui.app.windows.fields import Form
from askew_ui.app.windows.keys_page import KeysPage
from askew_ui.app.windows.languages_page import LanguagesPage
from askew_ui.app.windows.speech_page import SpeechPage
from askew_ui.app.windows.status import message_label
from askew_ui.desktop import DesktopError, autostart
from askew_ui.i18n import QT_TR_NOOP, tr

if TYPE_CHECKING:
    from askew_ui.app.core import Core
    from askew_ui.app.windows.stage import Stage

_COLOURS = {
    "system": QT_TR_NOOP("The system's"),
    "black on white": QT_TR_NOOP("Black on white"),
    "black on cream": QT_TR_NOOP("Black on cream"),
    "white on black": QT_TR_NOOP("White on black"),
    "yellow on black": QT_TR_NOOP("Yellow on black"),
}


class SettingsDialog(QDialog):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.setWindowTitle(tr("Settings"))
        self._speech, self._message = SpeechPage(stage.core), message_label()
        tabs, column = QTabWidget(), QVBoxLayout(self)
        tabs.tabBar().setAccessibleName(tr("Sections"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column.addWidget(tabs)
        tabs.addTab(self._speech, tr("Speech"))
        tabs.addTab(LanguagesPage(stage), tr("Languages"))
        tabs.addTab(KeysPage(stage), tr("Keys"))
        tabs.addTab(_GeneralPage(stage.core), tr("General"))
        column.addWidget(self._message)
        column.addWidget(buttons)
        # Enter in a field must not close the dialog or press a button that is out of sight.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self._message.hide()
        stage.core.voice.message.connect(self._show_message)
        stage.narrator.follow(self)
        room = self.screen().availableSize()
        self.resize(min(600, room.width() * 9 // 10), min(480, room.height() * 4 // 5))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._message.hide()
            self._speech.load_voices()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            QTimer.singleShot(0, self, self._speech.tell_missing)
        super().changeEvent(event)

    def _show_message(self, message: str) -> None:
        self._message.setText(message)
        self._message.setVisible(self.isVisible())


class _GeneralPage(Form):
    def __init__(self, core: Core) -> None:
        super().__init__(core.config)
        self._core = core
        self.add_number(tr("Print &size"), "print_size", settings.PRINT_SIZES, 2, tr(" points"))
        colours = self.add_choice(tr("C&olours"), {name: tr(title) for name, title in _COLOURS.items()})
        colours.setCurrentIndex(colours.findData(core.config.now.colours))
        colours.currentIndexChanged.connect(lambda: core.config.update(colours=colours.currentData()))
        self.add_switch(tr("Open the &window after every reading"), "show_results")
        self._login = QCheckBox(tr("Start Askew at &login"))
        self._login.setChecked(autostart.is_enabled())
        self._login.clicked.connect(self._start_at_login)
        self.rows.addRow(self._login)

    def _start_at_login(self, wanted: bool) -> None:
        try:
            autostart.set_enabled(wanted)
        except DesktopError as problem:
            self._login.setChecked(not wanted)
            self._core.report(problem)
