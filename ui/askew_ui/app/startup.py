"""From nothing to ready, and back."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from askew_ui.app.application import Application
from askew_ui.app.config import Config
from askew_ui.app.core import Core
from askew_ui.app.memory import use_one_heap
from askew_ui.app.open_with import OpeningApplication
from askew_ui.app.remote import answer
from askew_ui.app.threads import Job
from askew_ui.app.translation import install_translation
from askew_ui.app.welcome import spoken_welcome
from askew_ui.control.server import Server
from askew_ui.desktop import APP_ID
from askew_ui.i18n import tr


def run(server: Server, command: str, paths: list[str]) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print("Askew's app needs a desktop, and none was found. `askew read FILE` works without one.", file=sys.stderr)
        return 1
    # Qt's loop does not return to Python for a signal, and nothing is lost by ending at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    use_one_heap()
    # Qt warns each time a screen reader asks about a menu that has just closed.
    QLoggingCategory.setFilterRules("qt.accessibility.atspi.warning=false")
    # Speaking a sentence takes several turns at the interpreter, each of which would wait 5 ms for the reader.
    sys.setswitchinterval(0.001)
    qt = QApplication.instance() or OpeningApplication()
    QApplication.setApplicationDisplayName("Askew")
    QApplication.setDesktopFileName(APP_ID)
    QApplication.setQuitOnLastWindowClosed(False)
    config = Config()
    install_translation(qt, config.languages[0])
    core = Core(config)
    sys.excepthook = lambda kind, error, trace: core.report(error)
    app = Application(core)
    app.hotkeys.bind()
    if isinstance(qt, OpeningApplication):
        qt.opened.connect(partial(app.request, "open"))
    _keep_warm(core)
    _greet(core, briefly=bool(command))
    server.serve(partial(answer, app))
    if command:
        app.request(command, list(map(Path, paths)))
    core.ui.post(app.stage.set_up)
    try:
        return qt.exec()
    finally:
        app.close()


def _keep_warm(core: Core) -> None:
    lane = core.lane()

    def load(job: Job) -> None:
        core.engine.reader()
        core.desktop.warm_up()

    def follow_settings() -> None:
        core.engine.choose(core.config.languages)
        lane.start(load)

    core.config.changed.connect(follow_settings)
    follow_settings()


def _greet(core: Core, briefly: bool) -> None:
    config, voice = core.config, core.voice
    config.unsaved.connect(voice.announce)
    if config.complaint:
        voice.announce(f"{config.complaint} {tr('The file is kept aside, under a name with the word damaged.')}")
        config.mend()
    if briefly:
        return
    voice.announce(tr("Askew is ready.") if config.now.welcomed else spoken_welcome(config.now))
    config.update(welcomed=True)
