"""The user's own colours, in every window: light print is no help inside a dazzling frame."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from askew_ui.settings import COLOURS


def apply_colours(name: str) -> None:
    scheme, palette, style = Qt.ColorScheme.Unknown, QPalette(), ""
    palette.setResolveMask(0)  # Nothing of ours: the system's colours, whenever they change.
    if name in COLOURS:
        ink, paper = map(QColor, COLOURS[name])
        scheme = Qt.ColorScheme.Dark if paper.lightness() < ink.lightness() else Qt.ColorScheme.Light
        palette, role = QPalette(_blend(paper, ink, 0.16), _blend(paper, ink, 0.08)), QPalette.ColorRole
        for each in (role.Text, role.WindowText, role.ButtonText, role.Highlight, role.Accent):
            palette.setColor(each, ink)
        for each in (role.Base, role.HighlightedText):
            palette.setColor(each, paper)
        for each in (role.PlaceholderText, role.Mid):
            palette.setColor(each, _blend(paper, ink, 0.6))
        # Qt's own outline is a darker shade of the ground, which is nothing on black.
        style = f"QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{ border: 1px solid {ink.name()} }}"
    QApplication.styleHints().setColorScheme(scheme)
    QApplication.setPalette(palette)
    if isinstance(application := QApplication.instance(), QApplication):
        application.setStyleSheet(style)


def _blend(paper: QColor, ink: QColor, share: float) -> QColor:
    """Grey is mixed in rather than the ink, which would tint the frame."""
    channels = (paper.red(), paper.green(), paper.blue())
    red, green, blue = (round(channel + share * (ink.value() - channel)) for channel in channels)
    return QColor(red, green, blue)
