"""What every command works with."""

from collections.abc import Callable

from askew_models.packs import PackError
from askew_ui.app.config import Config
from askew_ui.app.documents import History
from askew_ui.app.engine import Engine
from askew_ui.app.threads import Lane, Problem, UiThread, log_fault
from askew_ui.app.voice import Voice
from askew_ui.app.welcome import help_document
from askew_ui.desktop import Desktop, DesktopError, ScreenLocked
from askew_ui.i18n import tr
from askew_ui.speech import Unavailable


class Core:
    def __init__(self, config: Config) -> None:
        self.config, self.engine = config, Engine()
        self.ui = UiThread()
        self.desktop = Desktop()
        self.voice = Voice(self.ui, self.desktop, config)
        self.history = History(help_document(config.now))
        self._lanes: list[Lane] = []

    def lane(self, on_error: Callable[[Exception], object] | None = None) -> Lane:
        self._lanes.append(Lane(self.ui, on_error or self.report))
        return self._lanes[-1]

    def report(self, error: BaseException) -> None:
        """Say why a command failed."""
        if isinstance(error, ScreenLocked):
            self.voice.hush()
        else:
            self.voice.tell(explain(error))

    def close(self) -> None:
        for lane in self._lanes:
            lane.cancel()
        self.voice.close()
        self.config.close()
        for lane in self._lanes:
            lane.wait(2)


def explain(error: BaseException) -> str:
    if isinstance(error, Problem | DesktopError | PackError | Unavailable):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for that. Close other programs, then try again.")
    log_fault(error)
    message = tr("Askew could not do that, because of a fault of its own: {name}. The command askew doctor may help.")
    return message.format(name=type(error).__name__)
