"""The `askew` command. It may stand between a key and the first word, so each branch imports only what it needs."""

# Importing pathlib would slow every command down.
# ruff: noqa: PTH100, PTH110

import errno
import os
import sys

from askew_ui import console

USAGE = """\
Askew reads pictures aloud.

askew
    Start the app, or show the one that runs.
askew window|screen|clipboard|pointer|region
    Have the app read that. It is started if need be.
askew stop
    Silence the app.
askew open FILE...
    Have the app read pictures and PDF documents.
askew read [--json] [--speak] [--language CODE]... [--thorough] FILE...
    Print their text. This needs neither the app nor a display.
askew packs list | install NAME [--from FOLDER] | remove NAME
    Manage the packs for more scripts.
askew doctor
    Check capture, hotkeys, speech and models.
askew orca
    Set up keys inside the Orca screen reader.
askew commands
    List all else that the app can be told, such as "askew repeat".
askew --version"""

_TOOLS = ("read", "packs", "doctor", "orca")
_USUAL = ("window", "screen", "clipboard", "pointer", "region", "menu", "stop", "status")
"""Known without importing the app's table of commands."""
_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def main() -> None:
    # The networks have threads of their own; those of NumPy's BLAS would only spin while it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    console.prepare()
    arguments = sys.argv[1:]
    try:
        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        _end_interrupted()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            os._exit(_PIPE_CLOSED)
        console.complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        os._exit(_FAILED)
    if arguments[:1] == ["read"]:
        os._exit(status)  # Unloading the libraries in good order takes as long as reading a dialog.
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """The exit status."""
    match arguments:
        case []:
            return _tell("show")
        case [tool, *rest] if tool in _TOOLS:
            return __import__(f"askew_ui.commands.{tool}", fromlist=["run"]).run(rest)
        case ["help", tool] if tool in _TOOLS:
            return run([tool, "--help"])
        case ["help" | "--help" | "-h", *_] | [_, "--help" | "-h"]:
            print(USAGE)
        case ["--version"]:
            from importlib.metadata import version

            print(f"askew {version('askew')}")
        case ["commands"]:
            print(*_app_commands(), sep="\n")
        case ["open", *names]:
            return _open(names)
        case [command] if command in _USUAL or command in _app_commands():
            return _tell(command)
        case [first, *_] if not first.startswith("-") and (os.path.exists(first) or set(first) & set("./\\")):
            return _open(arguments)
        case _:
            console.complain(f'"{" ".join(arguments)}" is not a command. "askew --help" lists them.')
            return _MISUSED
    return 0


def _app_commands() -> list[str]:
    from askew_ui.app.commands import COMMANDS

    return list(COMMANDS)


def _open(names: list[str]) -> int:
    paths = []
    for name in names:
        if name.startswith("file:"):  # Some file managers pass these.
            from urllib.parse import urlsplit
            from urllib.request import url2pathname

            name = url2pathname(urlsplit(name).path)
        paths.append(os.path.abspath(name))
    return _tell("open", paths)


def _tell(command: str, paths: list[str] | None = None) -> int:
    from askew_ui.control import ControlError, NotRunning, send

    try:
        send(command, paths=paths or [])
    except NotRunning as error:
        if command not in ("stop", "quit", "status"):
            from askew_ui import app

            return app.main(paths=paths or (), command="" if command == "show" else command)
        console.complain(str(error))
        return _FAILED if command == "status" else 0
    except ControlError as error:
        console.complain(str(error))
        return _FAILED
    if command == "status":
        print("Askew is running.")
    return 0


def _end_interrupted() -> None:
    """Dying of the signal itself is what makes a shell's loop stop too."""
    if os.name == "posix":
        import signal

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(_INTERRUPTED)
