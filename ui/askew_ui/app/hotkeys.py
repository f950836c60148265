"""The global keys, kept in step with the settings."""

from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Signal

from askew_ui.app.commands import COMMANDS
from askew_ui.app.core import Core
from askew_ui.desktop import DesktopError, Hotkey, Keyboard
from askew_ui.i18n import tr


class Hotkeys(QObject):
    bound = Signal()

    def __init__(self, core: Core, on_hotkey: Callable[[str], None]) -> None:
        super().__init__()
        self._core, self._on_hotkey = core, on_hotkey
        self._keyboard: Keyboard | None = None
        self._wanted: Mapping[str, str] | None = None
        self._was_welcomed = core.config.now.welcomed
        self.problems: dict[str, str] | None = None
        """Why a command's key does not work. None until the keys have been tried."""
        core.config.changed.connect(self.bind)
        core.voice.active.connect(self._watch_ctrl)

    def bind(self) -> None:
        core, wanted = self._core, self._core.config.now.hotkeys
        if wanted == self._wanted:
            return
        self._wanted, keys, problems = wanted, {}, {}
        for name, text in wanted.items():
            try:
                if text and name not in COMMANDS:
                    raise DesktopError(
                        tr("The settings give a key to {name}, which is not a command.").format(name=name)
                    )
                if text:
                    keys[name] = Hotkey.parse(text)
            except DesktopError as problem:
                problems[name] = problem
        try:
            self._keyboard = self._keyboard or core.desktop.keyboard(self._on_hotkey, self._on_ctrl_tap)
        except DesktopError as problem:
            core.ui.post(self._report, problems | dict.fromkeys(keys, problem))
        else:
            outcome = self._keyboard.bind(keys)
            outcome.add_done_callback(lambda done: core.ui.post(lambda: self._report(problems | done.result())))

    def close(self) -> None:
        if self._keyboard:
            self._keyboard.close()
            self._keyboard = None

    def _report(self, problems: Mapping[str, DesktopError]) -> None:
        known = set((self.problems or {}).values())
        if self.problems is None and self._was_welcomed and self._core.desktop.name == "Wayland":
            # A desktop without a shortcuts portal stays so, and its user has been told what to do instead.
            causes = Counter(map(str, problems.values()))
            known = {cause for cause, count in causes.items() if count > 1}
        self.problems = {name: str(problem) for name, problem in problems.items()}
        for problem in dict.fromkeys(self.problems.values()):
            if problem not in known:
                self._core.voice.announce(problem)
        self.bound.emit()

    def _watch_ctrl(self, watch: bool) -> None:
        if self._keyboard:
            self._keyboard.watch_ctrl(watch)

    def _on_ctrl_tap(self) -> None:
        self._core.ui.post(self._core.voice.hush)
