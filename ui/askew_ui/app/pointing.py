"""Reading one thing: what is under the pointer, or the highlighted item."""

from dataclasses import replace

from askew_ui.app.documents import Sheet
from askew_ui.app.reading import Reading
from askew_ui.app.scene import Scene
from askew_ui.app.tasks import Task
from askew_ui.app.threads import Problem
from askew_ui.desktop import Rect
from askew_ui.i18n import tr

_AROUND_POINTER = (1600, 450)
"""To each side and up and down, in screen units: room for any paragraph."""


def read_pointer(reading: Reading, scene: Scene, task: Task) -> None:
    from askew_ui.app.picking import block_at

    x, y = point = scene.pointer()
    if picture := scene.picture_at(point):
        reading.read_capture(task, picture)
        return
    wide, high = _AROUND_POINTER
    capture = scene.rect(Rect.from_edges(x - wide, y - high, x + wide, y + high))
    page = task.read(capture.pixels)
    if block := block_at(page, capture.to_picture(point)):
        task.speak(block)
    elif page.unclear:
        task.tell(tr("There is no clear text under the pointer."))
        reading.admit_unclear(task, page)
    else:
        raise Problem(tr("There is no text under the pointer."))
    reading.publish_capture(task, capture, Sheet(replace(page, blocks=(block,) if block else (), description="")))


def read_highlighted(reading: Reading, scene: Scene, task: Task) -> None:
    from askew_ui.app.picking import highlighted_line

    capture = scene.window()
    page = task.read(capture.pixels)
    line = highlighted_line(page, capture.pixels)
    task.tell(tr("Highlighted: {text}").format(text=line.text) if line else tr("No item stands out from the others."))
    if not line:
        reading.admit_unclear(task, page)
    reading.publish_capture(task, capture, Sheet(page))
