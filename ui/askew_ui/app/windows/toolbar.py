"""The row of buttons above the picture and the text."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from askew_ui.app.commands import COMMANDS
from askew_ui.app.windows import icons
from askew_ui.i18n import QT_TR_NOOP, tr

_GROUPS = (
    {"open": QT_TR_NOOP("Open"), "clipboard": QT_TR_NOOP("Paste")},
    {"slower": QT_TR_NOOP("Slower"), "pause": QT_TR_NOOP("Play"), "faster": QT_TR_NOOP("Faster")},
    {
        "look-again": QT_TR_NOOP("Look again"),
        "order": QT_TR_NOOP("Order"),
        "copy": QT_TR_NOOP("Copy"),
        "settings": QT_TR_NOOP("Settings"),
    },
)


class Toolbar(QWidget):
    def __init__(self, run: Callable[[str], object]) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._playing = False
        row = QHBoxLayout(self)
        row.setSpacing(2)
        row.setContentsMargins(8, 6, 8, 6)
        for group in _GROUPS:
            if self.buttons:
                row.addStretch()
            for name, text in group.items():
                button = self.buttons[name] = QToolButton(autoRaise=True)
                button.setText(tr(text))
                button.setIconSize(icons.SIZE)
                keys = QKeySequence(COMMANDS[name].shortcut).toString(QKeySequence.SequenceFormat.NativeText)
                button.setToolTip(f"{tr(COMMANDS[name].title)} ({keys})")
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                button.clicked.connect(lambda _=False, name=name: run(name))
                row.addWidget(button)
        self._draw()

    def set_playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            self.buttons["pause"].setText(tr("Pause") if playing else tr("Play"))
            self._draw()

    def minimumSizeHint(self) -> QSize:
        return QSize(len(self.buttons) * (icons.SIZE.width() + 12), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        words = sum(self.fontMetrics().horizontalAdvance(button.text()) + 24 for button in self.buttons.values())
        styles = Qt.ToolButtonStyle
        fits = words + self.minimumSizeHint().width() <= self.width()
        for button in self.buttons.values():
            button.setToolButtonStyle(styles.ToolButtonTextBesideIcon if fits else styles.ToolButtonIconOnly)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()

    def _draw(self) -> None:
        for name, button in self.buttons.items():
            shape = "play" if name == "pause" and not self._playing else name
            button.setIcon(icons.drawing(shape, self.palette().buttonText().color()))
