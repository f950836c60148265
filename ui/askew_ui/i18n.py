"""Words for the user, translated by Qt's translation system once the app has started it.

Write `tr("Page {number}.").format(number=3)` with a literal string, where the words are used rather than at import.
`pyside6-lupdate` collects these calls. This module never imports Qt, so the command line starts fast.
"""

import sys


def tr(text: str) -> str:
    """`text` from the translators installed in the running Qt application; unchanged where there are none."""
    core = sys.modules.get("PySide6.QtCore")
    application = getattr(core, "QCoreApplication", None)
    return application.translate("", text) if application else text


def QT_TR_NOOP(text: str) -> str:
    """Marks words in a table for `pyside6-lupdate`; pass them to `tr` when they are used."""
    return text
