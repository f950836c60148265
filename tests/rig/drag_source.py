"""A window out of which data can be dragged, as out of a browser: drag_source.py MIME-TYPE FILE."""

import sys
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QLabel


class Source(QLabel):
    def mouseMoveEvent(self, event):
        data, drag = QMimeData(), QDrag(self)
        data.setData(sys.argv[1], Path(sys.argv[2]).read_bytes())
        drag.setMimeData(data)
        drag.actionChanged.connect(lambda action: action == Qt.DropAction.CopyAction and print("accepted", flush=True))
        print("dragging", flush=True)
        drag.exec(Qt.DropAction.CopyAction)


if __name__ == "__main__":
    application = QApplication(["source"])
    source = Source("Drag", windowTitle="Source")
    source.setGeometry(20, 660, 120, 100)
    source.show()
    application.exec()
