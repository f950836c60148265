"""What the command menu and the history offer."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from askew_ui.app.commands import MENUS, Command
from askew_ui.app.documents import Document, first_words
from askew_ui.app.scene import FADE, FrozenScene, Scene
from askew_ui.app.threads import Job, Problem
from askew_ui.app.welcome import help_document
from askew_ui.app.windows.chooser import Choice
from askew_ui.app.windows.stage import Stage
from askew_ui.i18n import tr


class Choosing:
    def __init__(self, stage: Stage, run: Callable[[str, Scene], None], capturing: Container[str]) -> None:
        self._core, self._stage, self._run, self._capturing = stage.core, stage, run, capturing
        self._lane = stage.core.lane()

    def open_menu(self) -> None:
        def freeze(job: Job) -> None:
            job.post(self._offer, tr("Askew commands"), list(MENUS.values()), FrozenScene(Scene(self._core.desktop)))

        if not self._stage.raise_chooser():
            self._core.voice.hush()
            self._lane.start(freeze)

    def list_history(self) -> None:
        if not (documents := self._core.history.documents):
            raise Problem(tr("The history is empty."))
        entries = [
            Choice(_title(document), str(number) if number < 10 else "", partial(self._recall, document))
            for number, document in enumerate(documents, 1)
        ]
        self._stage.choose(tr("History"), [entries, [Choice(tr("Clear the history"), "X", self._clear)]], None)

    def _offer(self, title: str, menus: Sequence[Sequence[Command]], scene: FrozenScene) -> None:
        def choice(command: Command) -> Choice:
            return Choice(tr(command.title), command.letter, partial(self._act, command, scene), bool(command.children))

        def is_shown(command: Command) -> bool:
            return bool(command.letter and (command.name != "install" or self._stage.packs.offered))

        self._stage.choose(title, [list(map(choice, filter(is_shown, menu))) for menu in menus], scene.active())

    def _act(self, command: Command, scene: FrozenScene) -> None:
        if command.children:
            self._offer(tr(command.title), [command.children], scene)
        elif command.name in self._capturing and (active := scene.active()) and active.is_ours:
            self._stage.step_aside()
            self._run(command.name, Scene(self._core.desktop, FADE))
        else:
            scene.thaw()
            self._run(command.name, scene)

    def _recall(self, document: Document) -> None:
        self._stage.tasks.cancel()
        self._core.history.show(document)
        self._core.voice.say(document.blocks)

    def _clear(self) -> None:
        self._stage.tasks.cancel()
        self._core.history.clear(help_document(self._core.config.now))
        self._core.voice.tell(tr("The history is cleared."))


def _title(document: Document) -> str:
    opening = " ".join(block.text[:200] for block in document.blocks[:9])
    return f"{first_words(opening)}, {first_words(document.title, 24)}"
