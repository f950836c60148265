"""Loading the translation of our messages. Translators work on what `pyside6-lupdate` collects."""

from pathlib import Path

import platformdirs
from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator


def install_translation(application: QCoreApplication, language: str) -> None:
    """Without an `askew_LANGUAGE.qm`, Qt's own words stay English too, rather than mix two languages."""
    locale = QLocale(language)
    ours, qts = QTranslator(application), QTranslator(application)
    folders = (platformdirs.user_data_path("askew", appauthor=False), Path(__file__).parent)
    if not any(ours.load(locale, "askew", "_", str(folder / "translations")) for folder in folders):
        return
    application.installTranslator(ours)
    if qts.load(locale, "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(qts)
