"""Joins each command's name to what carries it out."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QTimer

from askew_ui.app.choosing import Choosing
from askew_ui.app.clicking import Clicking
from askew_ui.app.core import Core
from askew_ui.app.hotkeys import Hotkeys
from askew_ui.app.keeping import Keeping
from askew_ui.app.packs import Packs
from askew_ui.app.pointing import read_highlighted, read_pointer
from askew_ui.app.reading import Reading
from askew_ui.app.regions import BOTTOM_THIRD, Regions
from askew_ui.app.reviewing import Reviewing
from askew_ui.app.scene import FADE, Scene, part_of
from askew_ui.app.tasks import Tasks
from askew_ui.app.threads import Problem
from askew_ui.app.watching import Watching
from askew_ui.app.welcome import help_document
from askew_ui.app.windows.stage import Stage
from askew_ui.i18n import tr

# A capture checks the lock itself, and stopping is always allowed.
_NEED_NO_CHECK = ("window", "screen", "stop", "quit")
_READ_KEYS = ("window", "clipboard")


class Application:
    def __init__(self, core: Core) -> None:
        self.core = core
        self.tasks, self.packs, self.watching = Tasks(core), Packs(core), Watching(core)
        self.hotkeys = Hotkeys(core, self._on_hotkey)
        self.reading = reading = Reading(core, self.tasks, self.packs.offer_for)
        self.reviewing = reviewing = Reviewing(core, self.tasks)
        self.stage = stage = Stage(core, self.tasks, reading, reviewing, self.packs, self.hotkeys, self.run)
        clicking, keeping = Clicking(core, reading, stage.step_aside), Keeping(core, stage)
        regions = Regions(core, self.tasks, reading, stage)
        self._gate = ThreadPoolExecutor(1, "commands")
        self._last = ""

        self._capturing: dict[str, Callable[[Scene], object]] = {
            "window": lambda scene: reading.capture(scene.window),
            "screen": lambda scene: reading.capture(scene.screen),
            "focus": lambda scene: reading.capture(scene.focus),
            "pointer": lambda scene: reading.start(partial(read_pointer, reading, scene)),
            "highlighted": lambda scene: reading.start(partial(read_highlighted, reading, scene)),
            "region": regions.draw,
            "areas": regions.list_areas,
            "remembered": lambda scene: reading.capture(lambda: regions.remembered(scene)),
            "watch": lambda scene: self.watching.start(scene.window),
            "watch-subtitles": lambda scene: self.watching.start(lambda: part_of(scene.window(), BOTTOM_THIRD)),
            "watch-remembered": lambda scene: self.watching.start(lambda: regions.remembered(scene)),
        }
        choosing = Choosing(stage, self.run, self._capturing)
        self._others: dict[str, Callable[[], object]] = {
            "clipboard": reading.clipboard,
            "open": lambda: stage.ask_open_paths(self.open),
            "watch-stop": self.watching.stop,
            "show": self._show,
            "repeat": reviewing.repeat,
            "look-again": reading.look_again,
            "order": reading.switch_order,
            "history": choosing.list_history,
            "click": partial(clicking.click, "left"),
            "double-click": partial(clicking.click, "double"),
            "right-click": partial(clicking.click, "right"),
            "find": lambda: stage.show_window().finder.open(),
            "find-next": lambda: stage.show_window().finder.search(),
            "find-previous": lambda: stage.show_window().finder.search(backwards=True),
            "copy": keeping.copy,
            "copy-word": partial(keeping.copy_part, "word"),
            "copy-line": partial(keeping.copy_part, "line"),
            "save-text": partial(keeping.save, as_audio=False),
            "save-audio": partial(keeping.save, as_audio=True),
            "pause": reviewing.pause,
            "describe": reviewing.describe,
            "spell": reviewing.spell,
            **{f"next-{unit}": partial(reviewing.move, unit, 1) for unit in ("word", "line", "block")},
            **{f"previous-{unit}": partial(reviewing.move, unit, -1) for unit in ("word", "line", "block")},
            "next-page": partial(reviewing.turn_page, 1),
            "previous-page": partial(reviewing.turn_page, -1),
            "previous-sentence": reviewing.previous_sentence,
            "faster": partial(reviewing.change_rate, 1),
            "slower": partial(reviewing.change_rate, -1),
            "larger": partial(reviewing.change_print, 1),
            "smaller": partial(reviewing.change_print, -1),
            "menu": choosing.open_menu,
            "stop": self._stop,
            "cancel": self._cancel,
            "install": self._install_offered,
            "settings": stage.show_settings,
            "help": self._help,
            "quit": self._quit,
        }

    def request(self, name: str, paths: Sequence[Path] = ()) -> Future[bool]:
        """Run a command from outside, on any thread. Requests keep their order. False if the screen is locked."""
        done: Future[bool] = Future()

        def run() -> None:
            try:
                if name == "open" and paths:
                    self.open(paths)
                elif name == "quit":  # An installer or a script may be waiting.
                    QCoreApplication.exit()
                else:
                    self.run(name)
            finally:
                done.set_result(True)

        def admit() -> None:
            if name not in _NEED_NO_CHECK and self.core.desktop.locked():
                done.set_result(False)
            else:
                self.core.ui.post(run)

        self._gate.submit(admit)
        return done

    def run(self, name: str, scene: Scene | None = None) -> None:
        self._last = name
        try:
            if name in self._capturing:
                if scene is None:
                    scene = Scene(self.core.desktop, FADE if self.stage.clear_view() else 0)
                self._capturing[name](scene)
            else:
                self._others[name]()
        except Exception as error:
            self.core.report(error)

    def open(self, paths: Sequence[Path]) -> None:
        self.reading.files(paths)
        self.stage.show_window()

    def status(self) -> dict[str, Any]:
        """For tests and benchmarks. It holds nothing of what was read."""
        task, problems = self.tasks.newest, self.hotkeys.problems or {}
        return {
            "ready": self.core.engine.ready and self.hotkeys.problems is not None,
            "reading": self.tasks.busy,
            "speaking": self.core.voice.speaker.speaking,
            "hotkeys": {name: problems.get(name, "") for name, key in self.core.config.now.hotkeys.items() if key},
            "watching": self.watching.active,
            "recognised_at": task and task.recognised_at,
        }

    def close(self) -> None:
        self.hotkeys.close()
        self._gate.shutdown(cancel_futures=True)
        self.stage.close()
        self.core.close()

    def _on_hotkey(self, name: str) -> None:
        # Wayland shows us no tap of Ctrl, so there the key that started the speech also stops it.
        stops = self.core.desktop.name == "Wayland" and name == self._last and name in _READ_KEYS
        self.request("stop" if stops and self.core.voice.speaker.speaking else name)

    def _stop(self) -> None:
        self.tasks.cancel()
        self.watching.end()
        self.core.voice.hush()

    def _cancel(self) -> None:
        done, total = self.tasks.progress
        if not self.tasks.busy and not self.packs.installing:
            raise Problem(tr("There is nothing to cancel."))
        if not self.tasks.busy:
            self.packs.cancel()
            return
        self.tasks.cancel()
        message = tr("Cancelled after {done} of {total} pages.") if total else tr("Cancelled.")
        self.core.voice.tell(message.format(done=done, total=total))

    def _quit(self) -> None:
        self._stop()
        self.core.voice.tell(tr("Askew is closing."))
        self.core.voice.finished.connect(lambda: QCoreApplication.exit())
        QTimer.singleShot(3000, lambda: QCoreApplication.exit())

    def _show(self) -> None:
        self.stage.show_window()
        voice = self.core.voice
        if voice.alone and not voice.is_reading_on:
            voice.answer([tr("Askew's window."), *self.core.history.current.review.move("line", 0)])

    def _install_offered(self) -> None:
        if self.packs.offered is None:
            raise Problem(tr("No pack is on offer. The settings list them all."))
        self.stage.confirm_pack(self.packs.offered)

    def _help(self) -> None:
        self.tasks.cancel()
        self.core.history.show(help_document(self.core.config.now))
        self.stage.show_window()
        if self.core.voice.alone:
            self.core.voice.say(self.core.history.current.text)
