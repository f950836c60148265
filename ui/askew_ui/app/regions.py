"""Regions: chosen from a list or drawn, and remembered for each application."""

from dataclasses import replace
from functools import partial

from askew.results import Page
from askew_ui.app.core import Core
from askew_ui.app.documents import first_words
from askew_ui.app.reading import Reading
from askew_ui.app.scene import Fractions, FrozenScene, Scene, application_of, fractions_of, frame_of, part_of
from askew_ui.app.tasks import Task, Tasks
from askew_ui.app.threads import Problem
from askew_ui.app.welcome import way_to
from askew_ui.app.windows.chooser import Choice
from askew_ui.app.windows.stage import Stage
from askew_ui.desktop import Capture, Rect
from askew_ui.i18n import QT_TR_NOOP, tr

BOTTOM_THIRD: Fractions = (0, 2 / 3, 1, 1)
_AREAS_AT_ONCE = 9
_PARTS: dict[str, tuple[str, Fractions]] = {
    "T": (QT_TR_NOOP("Top third"), (0, 0, 1, 1 / 3)),
    "M": (QT_TR_NOOP("Middle third"), (0, 1 / 3, 1, 2 / 3)),
    "B": (QT_TR_NOOP("Bottom third"), BOTTOM_THIRD),
    "L": (QT_TR_NOOP("Left half"), (0, 0, 1 / 2, 1)),
    "R": (QT_TR_NOOP("Right half"), (1 / 2, 0, 1, 1)),
}
_PLACES = QT_TR_NOOP("top left|top|top right|left|middle|right|bottom left|bottom|bottom right")


class Regions:
    def __init__(self, core: Core, tasks: Tasks, reading: Reading, stage: Stage) -> None:
        self._core, self._tasks, self._reading, self._stage = core, tasks, reading, stage

    def remembered(self, scene: Scene) -> Capture:
        """Blocks."""
        capture, settings = scene.window(), self._core.config.now
        if (region := settings.regions.get(application_of(capture))) is None:
            message = tr("No region is remembered for this program. To choose one, press {key}.")
            raise Problem(message.format(key=way_to("areas", settings)))
        left, top, right, bottom = region
        return part_of(capture, (left, top, right, bottom))

    def list_areas(self, scene: Scene, whole_screen: bool = False) -> None:
        def work(task: Task) -> None:
            frozen = scene if isinstance(scene, FrozenScene) else FrozenScene(scene)
            capture = frozen.screen() if whole_screen else frozen.window()
            areas = _areas(page := task.read(capture.pixels), capture)
            if page.unclear:
                title = tr("Some text is too unclear to list. Areas")
            else:
                title = tr("Areas") if areas else tr("No text found. Areas")
            task.job.post(self._offer, title, frozen, capture, areas)

        self._tasks.start(work)

    def draw(self, scene: Scene) -> None:
        def work(task: Task) -> None:
            frozen = scene if isinstance(scene, FrozenScene) else FrozenScene(scene)
            screen, active = frozen.screen(), frozen.active()
            frame = (active.rect & screen.rect) if active else screen.rect
            first = (frame if frame.area else screen.rect).part(0.25, 0.25, 0.75, 0.75)
            task.job.post(self._stage.pick_region, screen, first, active, partial(self._read_rect, frozen))

        self._tasks.start(work)

    def _offer(self, heading: str, scene: FrozenScene, capture: Capture, areas: list[tuple[str, Rect]]) -> None:
        def choice(title: str, key: str, rect: Rect) -> Choice:
            return Choice(title, key, partial(self._read_rect, scene, rect))

        shown, rest = areas[:_AREAS_AT_ONCE], areas[_AREAS_AT_ONCE:]
        found = [choice(title, str(number), rect) for number, (title, rect) in enumerate(shown, 1)]
        if rest:
            more = partial(self._offer, tr("Areas"), scene, capture, rest)
            found.append(Choice(tr("More areas"), "0", more, leads_on=True))
        parts = [choice(tr(title), key, frame_of(capture).part(*part)) for key, (title, part) in _PARTS.items()]
        if capture.window:
            parts.append(
                Choice(tr("Areas of the whole screen"), "S", partial(self.list_areas, scene, whole_screen=True))
            )
        self._stage.choose(heading, [found, parts], scene.active())

    def _read_rect(self, scene: FrozenScene, rect: Rect) -> None:
        """`rect` is in screen coordinates. It belongs to the active window if it lies mostly within that."""
        window, config = scene.active(), self._core.config
        if window and (rect & window.rect).area < rect.area / 2:
            window = None
        capture = replace(scene.rect(rect), window=window)
        region = list(fractions_of(capture.rect, window.rect if window else scene.screen().rect))
        # A region outside any window is kept under the empty name, which only the bare desktop asks for.
        if region[0] < region[2] and region[1] < region[3]:
            config.update(regions=config.now.regions | {application_of(capture): region})
        self._reading.capture(lambda: capture)


def _areas(page: Page, capture: Capture) -> list[tuple[str, Rect]]:
    from askew_ui.app.picking import bounds

    areas = []
    for block in page.blocks:
        # With room at the sides, because a score or a status grows.
        area = bounds(block.lines, 1.5, 0.3) & capture.bounds
        if block.text and area.area:
            title = f"{first_words(block.text)}, {place_in(area, capture.bounds)}"
            areas.append((title, capture.bounds.map_rect(area, capture.rect)))
    return areas


def place_in(rect: Rect, frame: Rect) -> str:
    column = int(3 * (rect.left + rect.width / 2 - frame.left) / frame.width)
    row = int(3 * (rect.top + rect.height / 2 - frame.top) / frame.height)
    return tr(_PLACES).split("|")[3 * min(row, 2) + min(column, 2)]
