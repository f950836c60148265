"""Taking text out of the app: the clipboard, text files and audio files. Nothing here happens unasked."""

from pathlib import Path

from PySide6.QtCore import QSaveFile
from PySide6.QtGui import QGuiApplication

from askew_ui.app.core import Core
from askew_ui.app.documents import Document, first_words
from askew_ui.app.threads import Job, Problem
from askew_ui.app.windows.stage import Stage
from askew_ui.i18n import tr
from askew_ui.speech import save_audio
from askew_ui.speech.review import Unit


class Keeping:
    def __init__(self, core: Core, stage: Stage) -> None:
        self._core, self._stage = core, stage

    def copy(self) -> None:
        """What is selected in the window, or else everything."""
        selected = self._stage.selected_text()
        QGuiApplication.clipboard().setText(selected or self._core.history.text_result.text)
        self._core.voice.tell(tr("Copied the selection.") if selected else tr("Copied all the text."))

    def copy_part(self, unit: Unit) -> None:
        document = self._core.history.text_result
        if place := document.review.place(unit):
            text = document.blocks[place.block].text[place.start : place.end]
            QGuiApplication.clipboard().setText(text)
            self._core.voice.tell(tr("Copied {text}").format(text=first_words(text)))

    def save(self, as_audio: bool) -> None:
        document = self._core.history.text_result
        title, kinds, suffix = (
            (tr("Save as audio"), tr("Audio (*.wav)"), "wav")
            if as_audio
            else (tr("Save as text"), tr("Text (*.txt)"), "txt")
        )
        self._stage.ask_save_path(title, kinds, suffix, lambda path: self._write(document, path, as_audio))

    def _write(self, document: Document, path: Path, as_audio: bool) -> None:
        core, blocks, text = self._core, list(document.blocks), document.text
        preferences = core.config.preferences

        def work(job: Job) -> None:
            try:
                if as_audio:
                    save_audio(blocks, path, preferences)
                else:
                    _write_text(text, path)
            except OSError as error:
                message = tr("{name} cannot be saved: {cause}.")
                raise Problem(message.format(name=path.name, cause=error.strerror or error)) from error
            core.voice.announce(tr("Saved {name}.").format(name=path.name))

        if as_audio:
            core.voice.tell(tr("Saving the audio."))
        # A lane of its own, so that saving another file does not cancel this one.
        core.lane().start(work)


def _write_text(text: str, path: Path) -> None:
    file = QSaveFile(str(path))
    if file.open(QSaveFile.OpenModeFlag.WriteOnly | QSaveFile.OpenModeFlag.Text):
        file.write(f"{text}\n".encode(errors="replace"))
        if file.commit():
            return
    raise OSError(file.errorString())
