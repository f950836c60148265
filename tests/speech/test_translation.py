import re
from pathlib import Path

from askew_ui.speech import characters
from rig import need

SPELL = """from PySide6.QtCore import QCoreApplication, QTranslator
from askew_ui.speech import spelling
application, translator = QCoreApplication([]), QTranslator()
assert translator.load("de.qm") and application.installTranslator(translator)
print(spelling("A."))"""


def test_qts_own_tools_translate_what_is_spoken(sandbox):
    need("pyside6-lupdate")
    sandbox.run("pyside6-lupdate", Path(characters.__file__), "-ts", "de.ts")
    catalogue = (sandbox.home / "de.ts").read_text("utf-8")
    for english, german in ("dot", "Punkt"), ("capital {letter}", "gross {letter}"):
        unfinished = rf"(<source>{re.escape(english)}</source>\s*)<translation[^>]*>"
        catalogue = re.sub(unfinished, rf"\1<translation>{german}", catalogue)
    (sandbox.home / "de.ts").write_text(catalogue, "utf-8")
    sandbox.run("pyside6-lrelease", "de.ts")
    assert sandbox.run("python", "-c", SPELL).stdout.strip() == "gross A, Punkt"
