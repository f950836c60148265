"""The picture, with a box round each line and a mark on the words being spoken."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QLabel, QSizePolicy

from askew.results import Quad, Word
from askew_ui.app.documents import Sheet
from askew_ui.app.windows.icons import app_icon
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew.geometry import Pixels

_PREVIEW_PIXELS = 4_000_000
_MARGIN = 12
_BOX, _MARK = QColor("#2f6bff"), QColor("#ffd53d")


def qt_image(pixels: Pixels) -> QImage:
    height, width = pixels.shape[:2]
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888).copy()


def preview_of(pixels: Pixels) -> QImage:
    """Small enough to keep and to paint. Slow for a large picture, so not for the UI thread."""
    import cv2

    height, width = pixels.shape[:2]
    if (scale := min(math.sqrt(_PREVIEW_PIXELS / (height * width)), 16000 / max(height, width))) < 1:
        size = math.ceil(width * scale), math.ceil(height * scale)
        pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    return qt_image(pixels)


class PictureView(QLabel):
    """A label only so that screen readers meet something with a name and a role."""

    word_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Picture"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._sheet: Sheet | None = None
        self._image = self._fitted = QImage()
        self.marked: list[Quad] = []

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def show_sheet(self, sheet: Sheet | None, image: QImage) -> None:
        self._sheet, self._image, self._fitted = sheet, image, QImage()
        self.update()

    def mark(self, words: Sequence[Word]) -> None:
        self.marked = [word.quad for word in words]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._sheet is None or self._image.isNull():
                self._paint_invitation(painter)
                return
            view = self._view()
            place = view.mapRect(QRectF(0, 0, *self._sheet.page.size))
            size = (place.size() * self.devicePixelRatio()).toSize()
            if self._fitted.size() != size:
                self._fitted = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(place, self._fitted)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(place)
            painter.setPen(QPen(_BOX, 1.2))
            codes = [span.word.quad for code in self._sheet.codes for span in code.spans]
            for quad in [line.quad for line in self._sheet.page.lines] + codes:
                painter.drawPolygon(view.map(_polygon(quad)))
            # Dark and bright together show on any picture.
            for pen, alpha in ((QPen(QColor("black"), 4), 0), (QPen(_MARK, 2), 70)):
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen)
                painter.setBrush(QColor(_MARK.red(), _MARK.green(), _MARK.blue(), alpha))
                for quad in self.marked:
                    painter.drawPolygon(_outset(view.map(_polygon(quad)), 3))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._sheet and not self._image.isNull():
            point = self._view().inverted()[0].map(event.position())
            for block in self._sheet.content:
                for span in block.spans:
                    if _polygon(span.word.quad).containsPoint(point, Qt.FillRule.OddEvenFill):
                        self.word_clicked.emit((block, span))
                        return

    def _view(self) -> QTransform:
        """From the picture's pixels to the widget. A long screenshot fills the width, and scrolls with the speech."""
        width, height = self._sheet.page.size if self._sheet else (1, 1)
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        scale = min(room.width() / width, room.height() / min(height, 2 * width), 2)
        x, y = room.center().x() - width * scale / 2, room.center().y() - height * scale / 2
        if height * scale > room.height():
            centred = room.center().y() - (self.marked[0][0][1] if self.marked else 0) * scale
            y = min(max(centred, room.bottom() - height * scale), room.top())
        return QTransform(scale, 0, 0, scale, x, y)

    def _paint_invitation(self, painter: QPainter) -> None:
        room, colour = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), self.palette().windowText().color()
        painter.setPen(QPen(self.palette().placeholderText().color(), 1.5, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(room, 14, 14)
        side = min(112, room.height() // 3)
        app_icon().paint(painter, QRect(room.center().x() - side // 2, room.center().y() - side, side, side))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        painter.setFont(font)
        painter.setPen(colour)
        below = room.adjusted(16, room.height() // 2 + 18, -16, 0)
        painter.drawText(
            below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, tr("Drop a picture or PDF here")
        )


def _outset(box: QPolygonF, margin: float) -> QPolygonF:
    """So that an outline does not cover the letters."""
    corners = [box.at(index) for index in range(4)]
    sides = [QLineF(corners[0], corners[index]) for index in (1, 3)]
    along, down = ((side.p2() - side.p1()) * (margin / (side.length() or 1)) for side in sides)
    shifts = (-along - down, along - down, along + down, down - along)
    return QPolygonF([corner + shift for corner, shift in zip(corners, shifts, strict=True)])


def _polygon(quad: Quad) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in quad])
