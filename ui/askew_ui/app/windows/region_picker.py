"""Choosing a region of a still of the screen: by dragging, by clicking two corners, or with the arrow keys."""

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QCursor,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from askew_ui.app.voice import Voice
from askew_ui.app.windows.picture_view import qt_image
from askew_ui.desktop import Capture, Point, Rect
from askew_ui.i18n import tr

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_STEP, _FINE_STEP = 0.05, 0.01
_SMALLEST = 6


class RegionPicker(QObject):
    """One veil covers each monitor, and they share one region, in screen coordinates."""

    picked = Signal(object)
    closed = Signal()

    def __init__(self, voice: Voice, screen: Capture, region: Rect) -> None:
        super().__init__()
        self._voice = voice
        self.capture, self.region = screen, region
        self.corner: Point | None = None
        self.hint = tr("Drag, or click two corners. Arrows move, Shift and arrows resize, Enter reads, Escape cancels.")
        self._veils = [_Veil(self, monitor) for monitor in QGuiApplication.screens()]

    def open(self) -> QWidget:
        """The veil that should have the keyboard."""
        for veil in self._veils:
            veil.showFullScreen()
        if self._voice.alone:
            self._voice.tell(f"{tr('Draw a region')}. {self.hint}")
        return next((veil for veil in self._veils if veil.geometry().contains(QCursor.pos())), self._veils[0])

    def stretch_to(self, point: Point) -> None:
        if self.corner:
            (left, right), (top, bottom) = map(sorted, zip(self.corner, point, strict=True))
            self._set(Rect.from_edges(left, top, right, bottom))

    def nudge(self, x: float, y: float, resize: bool) -> None:
        whole, old = self.capture.rect, self.region
        dx, dy = round(x * whole.width), round(y * whole.height)
        if resize:
            new = old._replace(width=max(old.width + dx, 2 * _SMALLEST), height=max(old.height + dy, 2 * _SMALLEST))
        else:
            left = min(max(old.left + dx, whole.left), whole.right - old.width)
            new = old._replace(left=left, top=min(max(old.top + dy, whole.top), whole.bottom - old.height))
        self._set(new & whole)
        left, top, right, bottom = whole.map_rect(self.region, Rect(0, 0, 100, 100)).edges
        across = tr("Across from {start} to {end} per cent.").format(start=left, end=right)
        self._voice.tell(across if x else tr("Down from {start} to {end} per cent.").format(start=top, end=bottom))

    @property
    def is_large_enough(self) -> bool:
        return min(self.region.width, self.region.height) >= _SMALLEST

    def finish(self, accept: bool) -> None:
        veils, self._veils = self._veils, []
        for veil in veils:
            veil.close()
            veil.deleteLater()
        if veils:
            self.picked.emit(self.region) if accept else self._voice.tell(tr("Cancelled."))
            self.closed.emit()

    def _set(self, region: Rect) -> None:
        self.region = region
        for veil in self._veils:
            veil.update()


class _Veil(QWidget):
    def __init__(self, picker: RegionPicker, monitor: QScreen) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self._picker = picker
        self._monitor = Rect.from_qt_screen(monitor.geometry().getRect(), monitor.devicePixelRatio())  # type: ignore[arg-type]
        self._still = qt_image(picker.capture.within(self._monitor).pixels)
        self.setScreen(monitor)
        self.setGeometry(monitor.geometry())
        self.setWindowTitle(tr("Draw a region"))
        self.setAccessibleName(f"{tr('Draw a region')}. {picker.hint}")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        region = QRectF(*self._monitor.map_rect(self._picker.region, self._bounds))
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._still)
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110))
            painter.setClipRect(region)
            painter.drawImage(self.rect(), self._still)
            painter.setClipping(False)
            for colour, width in (("black", 6), ("#ffd53d", 3)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawRect(region)
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            place = painter.boundingRect(self.rect().adjusted(24, 24, -24, 0), flags, self._picker.hint)
            painter.fillRect(place.adjusted(-14, -8, 14, 8), QColor("black"))
            painter.drawText(place, flags, self._picker.hint)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self._picker.finish(False)
            return
        self._picker.corner = self._picker.corner or self._place(event)
        self._picker.stretch_to(self._place(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._picker.stretch_to(self._place(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._picker.stretch_to(self._place(event))
        if self._picker.corner and self._picker.is_large_enough:
            self._picker.finish(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := _ARROWS.get(Qt.Key(event.key())):
            step = _FINE_STEP if event.modifiers() & Qt.KeyboardModifier.ControlModifier else _STEP
            resize = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._picker.nudge(direction[0] * step, direction[1] * step, resize)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._picker.finish(event.key() != Qt.Key.Key_Escape and self._picker.is_large_enough)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._picker.finish(False)

    @property
    def _bounds(self) -> Rect:
        return Rect(0, 0, self.width(), self.height())

    def _place(self, event: QMouseEvent) -> Point:
        return self._bounds.map_point((event.position().x(), event.position().y()), self._monitor)
