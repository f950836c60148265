"""Labelled controls, each tied to one setting."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QSpinBox,
    QWidget,
)

from askew_ui.app.config import Config


class Form(QWidget):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.rows = QFormLayout(self, verticalSpacing=10, horizontalSpacing=14)
        self.rows.setContentsMargins(14, 14, 14, 14)

    def add(self, label: str, control: QWidget) -> None:
        control.setAccessibleName(label.replace("&", ""))
        if isinstance(control, QListWidget):
            control.setSpacing(2)
        self.rows.addRow(label, control)

    def add_number(self, label: str, setting: str, allowed: range, step: int, unit: str) -> None:
        box = QSpinBox(minimum=allowed[0], maximum=allowed[-1], singleStep=step, suffix=unit)
        box.setKeyboardTracking(False)
        self._tie(setting, box.setValue, box.valueChanged.connect)
        self.add(label, box)

    def add_switch(self, label: str, setting: str) -> None:
        box = QCheckBox(label)
        self._tie(setting, box.setChecked, box.toggled.connect)
        self.rows.addRow(box)

    def add_choice(self, label: str, titles: Mapping[str, str]) -> QComboBox:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        set_choices(box, titles)
        self.add(label, box)
        return box

    def add_buttons(self, actions: Mapping[str, Callable[[], object]]) -> None:
        row = QHBoxLayout()
        for text, act in actions.items():
            button = QPushButton(text)
            button.clicked.connect(lambda _=False, act=act: act())
            row.addWidget(button)
        row.addStretch()
        self.rows.addRow("", row)

    def _tie(self, setting: str, show: Callable[..., object], listen: Callable[..., object]) -> None:
        show(getattr(self.config.now, setting))
        listen(lambda value: self.config.update(**{setting: value}))
        self.config.changed.connect(lambda: show(getattr(self.config.now, setting)))


def set_choices(box: QComboBox, titles: Mapping[str, str], chosen: str = "") -> None:
    """Without telling anyone: only the user's own changes count."""
    box.blockSignals(True)
    box.clear()
    for key, title in titles.items():
        box.addItem(title, key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    box.blockSignals(False)
