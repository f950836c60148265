"""The real Orca, with what it says and shows in braille.

screen = X11(box); start_session_bus(box); start_accessibility_bus(box)
Audio(box); SpeechDispatcher(box)
with Orca(box) as orca:                 # with Askew's key binding; `binding=False` is Orca as it comes
    mark = orca.mark()
    screen.key("Tab")
    orca.wait_for_speech("Voice combo box", after=mark)
    orca.wait_for_braille("Voice", after=mark)
"""

import fcntl
import os
import re
import sys
from pathlib import Path

import pytest

from rig.sandbox import need, wait_for

# A log that can be read as it grows, and no reaching for the machine's own braille display.
_SET_UP = """import brlapi, orca.debug
orca.debug.debugFile.reconfigure(line_buffering=True)
brlapi.Connection = None
"""
_SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)'\s*(?:voice=\w+)?\s*(?:\{|None$|$)", re.MULTILINE | re.DOTALL)
_BRAILLE = re.compile(r"BRAILLE LINE:  '(.*?)'$", re.MULTILINE | re.DOTALL)


class Orca:
    def __init__(self, box, binding=True):
        need("orca", "pgrep")
        self.box = box
        self._log = box.logs / "orca-debug.log"
        # Orca runs once for each user, so test runs side by side take turns.
        self._lock = Path(f"/tmp/askew-test-orca-{os.getuid()}.lock").open("w")  # noqa: SIM115
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        try:
            if box.run("pgrep", "-u", os.getuid(), "-x", "-r", "R,S,D", "orca", check=False).stdout:
                pytest.skip("this user's own Orca is running")
            customizations = Path(box.env["XDG_DATA_HOME"], "orca/orca-customizations.py")
            customizations.parent.mkdir(parents=True, exist_ok=True)
            with customizations.open("a") as file:
                file.write(_SET_UP)
            if binding:
                box.run(sys.executable, "-c", "from askew_ui.commands.orca import run; raise SystemExit(run([]))")
            self.start()
        except BaseException:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Start Orca with an empty log; again, after `kill`."""
        self._log.write_text("")
        self.process = self.box.start("orca", "--enable", "braille", "--debug-file", self._log)
        self.wait_for_speech("Screen reader on.")
        wait_for(lambda: "Starting registry" in self.log(), "Orca's main loop")

    def kill(self):
        self.box.end(self.process)

    def close(self):
        if hasattr(self, "process"):
            self.kill()
        self._lock.close()

    def log(self, after=0):
        return self._log.read_bytes()[after:].decode(errors="replace")

    def mark(self):
        """The present moment, for `after`."""
        return self._log.stat().st_size

    def speech(self, after=0):
        return _SPEECH.findall(self.log(after))

    def braille(self, after=0):
        return _BRAILLE.findall(self.log(after))

    def wait_for_speech(self, words, after=0):
        self._wait(self.speech, words, after)

    def wait_for_braille(self, words, after=0):
        self._wait(self.braille, words, after)

    def _wait(self, output, words, after):
        def found():
            assert self.process.poll() is None
            return words in " ".join(" ".join(output(after)).split())

        try:
            wait_for(found)
        except AssertionError:
            raise AssertionError(f"{words!r} was not among {output(after)}\n{self.box.log(self.process)}") from None
