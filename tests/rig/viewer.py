"""The other program in a test: shows each picture named on standard input, and prints the keys and clicks it gets."""

import os
import sys
import threading

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QPainter, QRasterWindow


class Window(QRasterWindow):
    picture = QImage()
    fresh = False
    named = Signal(str)

    def listen(self):
        for line in sys.stdin.buffer:
            self.named.emit(os.fsdecode(line).rstrip("\n"))
        os._exit(0)

    def load(self, path):
        self.picture = QImage(path)
        self.picture.setDevicePixelRatio(self.devicePixelRatio())
        self.fresh = True
        self.resize(self.picture.deviceIndependentSize().toSize())
        self.show()
        self.update()

    def paintEvent(self, _):
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), self.height(), Qt.GlobalColor.white)
            painter.drawImage(0, 0, self.picture)
        if self.fresh:
            self.fresh = False
            QTimer.singleShot(0, self.report_shown)

    def report_shown(self):
        QGuiApplication.sync()
        print("shown", flush=True)

    def keyPressEvent(self, event):
        print("key", QKeySequence(event.key()).toString(), flush=True)

    def mousePressEvent(self, event):
        self.report("right" if event.button() == Qt.MouseButton.RightButton else "left", event)

    def mouseDoubleClickEvent(self, event):
        self.report("double", event)

    def report(self, kind, event):
        print(kind, *(event.position() * self.devicePixelRatio()).toPoint().toTuple(), flush=True)


if __name__ == "__main__":
    title, x, y = sys.argv[1:]
    # Wine has no settings to read, and Qt aborts when it asks.
    QGuiApplication.setDesktopSettingsAware(False)
    application = QGuiApplication(["viewer", *(["-platform", "windows"] if os.name == "nt" else [])])
    window = Window(title=title)
    window.setPosition(*(round(int(value) / window.devicePixelRatio()) for value in (x, y)))
    window.named.connect(window.load)
    threading.Thread(target=window.listen, daemon=True).start()
    application.exec()
