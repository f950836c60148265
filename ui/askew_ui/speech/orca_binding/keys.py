"""What the keys do."""

import json
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path

from gi.repository import GLib

from .control import ControlError, NotRunning, send  # Copied here by `askew orca`.

KEYS = (("window", False, "Askew: read the active window."), ("menu", True, "Askew: open the command menu."))
"""Each command on Orca+G, whether it needs Shift too, and its name in Orca's preferences."""


def press(command: str, present: Callable[[str], object]) -> bool:
    """Returns at once, since Orca must not wait. `present` is given what went wrong, on Orca's own thread."""
    threading.Thread(target=_ask, args=(command, present), daemon=True).start()
    return True


def _ask(command: str, present: Callable[[str], object]) -> None:
    def tell(message: str) -> None:
        GLib.idle_add(lambda: present(message) and False)

    try:
        send(command)
    except NotRunning:
        tell("Starting Askew.")
        try:
            launcher = json.loads(Path(__file__).with_name("launcher.json").read_bytes())
            subprocess.run([*launcher, command], stdin=subprocess.DEVNULL, start_new_session=True, check=False)
        except OSError:
            tell("Askew has been moved or removed. Run the command askew orca again.")
    except ControlError as error:
        tell(str(error))
