"""Dialogs that ask one thing. None of them blocks: hotkeys and speech go on while they are open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from askew_models.packs import Pack
from askew_ui.i18n import tr

_open: set[QDialog] = set()
"""A dialog without a parent lives only while something refers to it."""


def open_paths(parent: QWidget | None, done: Callable[[list[Path]], object]) -> QDialog:
    from askew.files import EXTENSIONS

    patterns = " ".join(f"*.{extension.lstrip('.')}" for extension in EXTENSIONS)
    dialog = _file_dialog(parent, tr("Open files"), done)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setNameFilters([f"{tr('Pictures and PDF')} ({patterns})", f"{tr('All files')} (*)"])
    return dialog


def save_path(parent: QWidget | None, title: str, kinds: str, suffix: str, done: Callable[[Path], object]) -> QDialog:
    dialog = _file_dialog(parent, title, lambda paths: done(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(kinds)
    dialog.setDefaultSuffix(suffix)
    return dialog


def folder(parent: QWidget | None, title: str, done: Callable[[Path], object]) -> QDialog:
    dialog = _file_dialog(parent, title, lambda paths: done(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return dialog


def confirm_pack(parent: QWidget | None, pack: Pack, done: Callable[[], object]) -> QDialog:
    question = tr("Download the pack for {title}? It is {size} megabytes, from PaddlePaddle on Hugging Face.")
    buttons = QMessageBox.StandardButton
    text = question.format(title=tr(pack.title), size=pack.megabytes)
    box = QMessageBox(QMessageBox.Icon.Question, tr("Install a pack"), text, buttons.Yes | buttons.No, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.No)
    box.finished.connect(lambda answer: answer == buttons.Yes and done())
    _keep(box)
    return box


def _file_dialog(parent: QWidget | None, title: str, done: Callable[[list[Path]], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, QStandardPaths.writableLocation(QStandardPaths.StandardLocation.HomeLocation))
    dialog.filesSelected.connect(lambda names: done(list(map(Path, names))))
    _keep(dialog)
    return dialog


def _keep(dialog: QDialog) -> None:
    _open.add(dialog)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.finished.connect(dialog.deleteLater)
    dialog.destroyed.connect(lambda: _open.discard(dialog))
