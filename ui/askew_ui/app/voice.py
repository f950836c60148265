"""All that the app says goes through here, so that it is also shown, and never said on a locked screen."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from askew_ui.app.config import Config
from askew_ui.app.threads import UiThread
from askew_ui.desktop import Desktop
from askew_ui.speech import Progress, Speaker
from askew_ui.speech.speaker import Sayable


class Voice(QObject):
    """`add` and `add_message` may be called on any thread, the rest on the UI thread."""

    message = Signal(str)
    progress = Signal(object)
    finished = Signal()
    unheard = Signal(str)
    """Nothing can speak, for this reason."""
    active = Signal(bool)
    """Whether there is, or will soon be, speech to stop."""

    def __init__(self, ui: UiThread, desktop: Desktop, config: Config) -> None:
        super().__init__()
        self._ui, self._desktop, self._config = ui, desktop, config
        self.more_is_coming: Callable[[], bool] = lambda: False
        self._answer = self.number = 0
        """That of the newest utterance."""
        self.speaker = Speaker(
            config.preferences,
            on_progress=lambda progress: ui.post(self._progressed, progress),
            on_finished=lambda number: ui.post(self.finished.emit),
            is_locked=desktop.locked,
            on_problem=lambda cause: ui.post(self.unheard.emit, cause),
        )
        config.changed.connect(self._follow_settings)
        self._checker = ThreadPoolExecutor(1, "lock")
        self._heartbeat = QTimer(self, interval=1000)
        self._heartbeat.timeout.connect(self._beat)

    @property
    def alone(self) -> bool:
        """Whether no screen reader is there to voice our windows. Whoever has told us to bypass one has one."""
        return self._config.now.use_screen_reader and not self.speaker.screen_reader

    @property
    def is_reading_on(self) -> bool:
        return self.speaker.speaking and self.number != self._answer

    def say(self, what: Sayable = ()) -> int:
        """Replace whatever is being said."""
        self.number = self.speaker.say(what)
        self._wake()
        return self.number

    def answer(self, what: Sayable) -> int:
        """Say something short, which is not to be paused or followed."""
        self._answer = self.number = self.speaker.say(what)
        self._wake()
        return self.number

    def tell(self, message: str) -> None:
        """Answer with a message, which is also shown."""
        self.answer(message)
        self.message.emit(message)

    def announce(self, message: str) -> None:
        """Say something that the user did not just ask for, after whatever is being said."""

        def check_then_add() -> None:
            if self._desktop.locked():
                self._ui.post(self.message.emit, message)
            else:
                self.add_message(message)

        self._checker.submit(check_then_add)

    def add(self, what: Sayable, number: int | None = None) -> bool:
        added = self.speaker.add(what, number)
        self._ui.post(self._wake)
        return added

    def add_message(self, message: str, number: int | None = None) -> bool:
        self._ui.post(self.message.emit, message)
        return self.add(message, number)

    def resume(self) -> None:
        self.speaker.resume()
        self._wake()

    def hush(self) -> None:
        self.number = self.speaker.say()
        self.finished.emit()

    def close(self) -> None:
        self._checker.shutdown(cancel_futures=True)
        self.speaker.close()

    def _follow_settings(self) -> None:
        self.speaker.preferences = self._config.preferences

    def _progressed(self, progress: Progress) -> None:
        if progress.number == self.number != self._answer:
            self.progress.emit(progress)

    def _wake(self) -> None:
        if not self._heartbeat.isActive():
            self._heartbeat.start()
            self.active.emit(True)

    def _beat(self) -> None:
        if self.more_is_coming():
            self._checker.submit(lambda: self._ui.post(self.hush) if self._desktop.locked() else None)
        elif not self.speaker.speaking:
            self._heartbeat.stop()
            self.active.emit(False)
