"""The tray app.

A hotkey, a menu, a button and the control channel all end in `Application.run(name)`, with a name from `commands`.
The modules here carry the commands out, and those in `windows` show the outcome. The UI thread never waits: captures,
reading and files are jobs on a `Lane`, which post their results back.
"""

import contextlib
import os
import sys
from collections.abc import Iterable

from askew_ui.control import ControlError, send
from askew_ui.control.server import AlreadyRunning, Server


def main(paths: Iterable[str | os.PathLike[str]] = (), command: str = "") -> int:
    """Start the app, then read these absolute paths or run this command. If it is running, ask that one instead."""
    names = [os.fspath(path) for path in paths]
    command = "open" if names else command
    try:
        with contextlib.suppress(AlreadyRunning), Server() as server:
            from askew_ui.app.startup import run

            return run(server, command, names)
        send(command or "show", paths=names)
    except ControlError as error:
        print(error, file=sys.stderr)
        return 1
    return 0
