"""The pointer, through the XTEST extension."""

from Xlib import X

from askew_ui.desktop.errors import DesktopError
from askew_ui.desktop.protocols import Click
from askew_ui.desktop.shapes import Point, pixel_at
from askew_ui.desktop.x11.connection import SharedConnection
from askew_ui.i18n import tr

_MODIFIERS = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask


class XTestPointer:
    def __init__(self) -> None:
        self._connection = SharedConnection()

    def position(self) -> Point:
        with self._connection.use() as display:
            pointer = display.screen().root.query_pointer()
        return pointer.root_x, pointer.root_y

    def modifiers_held(self) -> bool:
        with self._connection.use() as display:
            return bool(display.screen().root.query_pointer().mask & _MODIFIERS)

    def click(self, point: Point, kind: Click) -> None:
        x, y = pixel_at(point)
        with self._connection.use() as display:
            if not display.has_extension("XTEST"):
                raise DesktopError(tr("This X server does not let programs click. Switch on its XTEST extension."))
            display.xtest_fake_input(X.MotionNotify, x=x, y=y, root=display.screen().root)
            # A left-handed user has swapped the buttons.
            meanings = list(display.get_pointer_mapping())
            meaning = X.Button3 if kind == "right" else X.Button1
            button = meanings.index(meaning) + 1 if meaning in meanings else meaning
            display.xtest_fake_input(X.ButtonPress, button)
            display.xtest_fake_input(X.ButtonRelease, button)
            display.sync()
