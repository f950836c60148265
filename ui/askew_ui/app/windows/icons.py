"""The app's icon, and line drawings in the colour of the text beside them."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPixmap

_PATHS = {
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "clipboard": "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h4",
    "play": "M7 4l13 8-13 8z",
    "pause": "M8 5v14M16 5v14",
    "slower": "M11 6l-7 6 7 6M19 6l-7 6 7 6",
    "faster": "M5 6l7 6-7 6M13 6l7 6-7 6",
    "look-again": "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L21 21",
    "order": "M3 4h18v16H3zM3 10h18M12 4v16",
    "copy": "M9 9h11v12H9zM5 16H4V3h11v2",
    "settings": "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
}
_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="96" height="96">
<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.8"
 stroke-linecap="round" stroke-linejoin="round"/></svg>"""

SIZE = QSize(22, 22)


def app_icon() -> QIcon:
    return QIcon(str(Path(__file__).parent.with_name("icon.svg")))


def drawing(name: str, colour: QColor) -> QIcon:
    picture = QPixmap()
    picture.loadFromData(_SVG.format(path=_PATHS[name], colour=colour.name()).encode())
    return QIcon(picture)
