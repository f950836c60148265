"""Another program with objects to find: a red picture, and a green field that has the focus."""

import sys

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QVBoxLayout, QWidget

application = QApplication(sys.argv)
form = QWidget(windowTitle="Form")
layout = QVBoxLayout(form)
choice = QComboBox()
choice.addItems(["one", "two"])
red = QPixmap(200, 80)
red.fill(QColor("#ff0000"))
field = QLineEdit(styleSheet="border: none; background: #00ff00")
for widget in (choice, QLabel(pixmap=red), field):
    layout.addWidget(widget)
field.setFocus()
form.move(150, 100)
form.show()
application.exec()
