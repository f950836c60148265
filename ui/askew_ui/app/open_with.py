"""macOS hands over the files of "Open With" as events, one each, rather than as arguments."""

from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class OpeningApplication(QApplication):
    opened = Signal(list)

    def __init__(self) -> None:
        super().__init__(["askew"])
        self._paths: list[Path] = []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._paths.append(Path(event.file()))
            if len(self._paths) == 1:
                QTimer.singleShot(100, self._hand_over)
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        paths, self._paths = self._paths, []
        self.opened.emit(paths)
