"""`askew doctor`: try each part, and say how to mend what fails. Nothing that it captures is read or kept."""

import argparse
import contextlib
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from askew_ui import settings
from askew_ui.console import harmless
from askew_ui.control import ControlError, NotRunning, send
from askew_ui.desktop import Desktop, DesktopError, Hotkey
from askew_ui.speech import Preferences, Speaker, check_routes

_REINSTALL = "Install Askew again."
_OPEN_QT = "from PySide6.QtGui import QGuiApplication as A; A.setDesktopSettingsAware(False); A([])"


class Finding(NamedTuple):
    verdict: Literal["Fine", "Note", "Problem"]
    """First on its line, so that a listener can skip the rest."""
    text: str


Findings = Iterator[Finding]


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("askew doctor", description="Check each part of Askew, and say how to mend it.")
    parser.add_argument("--speak", action="store_true", help="also say the problems aloud")
    options = parser.parse_args(arguments)
    problems = []
    for part, check in CHECKS.items():
        for verdict, text in _findings(check):
            line = harmless(f"{verdict}: {part}. {text}")
            print(line, flush=True)
            if verdict == "Problem":
                problems.append(line)
    summary = {0: "No problems found.", 1: "1 problem found."}.get(len(problems), f"{len(problems)} problems found.")
    print(summary, flush=True)
    if options.speak:
        saved, _ = settings.load()
        # The doctor speaks English, whatever languages are read.
        _say([summary, *problems], Preferences(["en"], saved.voices, saved.rate, saved.volume, saved.use_screen_reader))
    return int(bool(problems))


def _findings(check: Callable[[], Findings]) -> Findings:
    try:
        yield from check()
    except (DesktopError, ControlError) as error:
        yield Finding("Problem", str(error))
    except Exception as error:  # A broken library or model must not end the other checks.
        yield Finding("Problem", f"{type(error).__name__}: {str(error).strip().rstrip('.')}. {_REINSTALL}")


def _settings() -> Findings:
    _, fault = settings.load()
    yield Finding("Problem" if fault else "Fine", f"{fault} Their file is {settings.default_path()}.".lstrip())


def _display() -> Findings:
    # Qt aborts its process when it lacks a library.
    opened = subprocess.run([sys.executable, "-P", "-c", _OPEN_QT], capture_output=True, timeout=60)
    if opened.returncode:
        cause = opened.stderr.decode(errors="replace").strip().partition("\n")[0].rstrip(".")
        advice = "Start it from your desktop. On Linux, install libxcb-cursor0 and any other library named here."
        yield Finding("Problem", f"Askew cannot open its windows: {cause}. {advice}")
    else:
        yield Finding("Fine", "Askew can open its windows.")


def _capture() -> Findings:
    desktop = Desktop()
    size, count = desktop.capture_screen().bounds, len(desktop.monitors())
    monitors = "1 monitor" if count == 1 else f"{count} monitors"
    yield Finding("Fine", f"{desktop.name}, {size.width} by {size.height} pixels on {monitors}.")
    for limit in desktop.limits():
        yield Finding("Note", limit)


def _clipboard() -> Findings:
    # Elsewhere it is Qt's, and works if the windows do.
    if Desktop().clipboard() is not None:
        yield Finding("Fine", "It can be read without the focus.")


def _hotkeys() -> Findings:
    keys: dict[str, Hotkey] = {}
    for name, text in settings.load()[0].hotkeys.items():
        try:
            keys |= {name: Hotkey.parse(text)} if text else {}
        except DesktopError as error:
            yield Finding("Problem", str(error))
    try:
        problems = send("status", timeout=10).get("hotkeys", {})
    except NotRunning:
        yield Finding("Note", "Askew is not running, so its keys do nothing now. Start it with the command askew.")
        problems = _try(keys)
    for name, hotkey in keys.items():
        if not problems.get(name):
            yield Finding("Fine", f"{hotkey.spoken} is for {name}.")
    for problem in dict.fromkeys(str(problems[name]) for name in keys if problems.get(name)):
        yield Finding("Problem", problem)


def _try(keys: dict[str, Hotkey]) -> dict[str, DesktopError]:
    keyboard = Desktop().keyboard(lambda name: None, lambda: None)
    try:
        return keyboard.bind(keys).result(60)
    except TimeoutError:
        raise DesktopError("The desktop has not answered. It may be asking you to confirm Askew's keys.") from None
    finally:
        keyboard.close()


def _speech() -> Findings:
    routes = check_routes()
    readers = [route for route in routes if route.is_screen_reader and (route.works or route.advice)]
    if reader := next((route for route in readers if route.works), None):
        yield Finding("Fine", f"The screen reader {reader.name} is running, and Askew can speak through it.")
    elif readers:
        yield Finding("Problem", readers[0].advice)
    elif sys.platform == "darwin":
        yield Finding("Note", "VoiceOver can be reached only from the running app, so it was not checked.")
    else:
        yield Finding("Note", "No screen reader was found, so Askew uses its own voice.")
    # A voice that loads may still have no sound device, so a word is really played, at no volume.
    if trouble := _say(["Test"], Preferences(["en"], volume=0, use_screen_reader=False)):
        yield Finding("Note" if reader else "Problem", trouble)
    else:
        name = next((route.name for route in routes if route.works and not route.is_screen_reader), "the system")
        yield Finding("Fine", f"Askew's own voice comes from {name}.")


def _models() -> Findings:
    from PIL import Image, ImageDraw

    import askew

    sentence = "The doctor can read this line"
    picture = Image.new("RGB", (560, 120), "white")
    ImageDraw.Draw(picture).text((30, 40), sentence, "black", font_size=32)
    if (heard := askew.read(picture).text) == sentence:
        yield Finding("Fine", "A test line was read correctly.")
    else:
        yield Finding("Problem", f'The test line "{sentence}" was read as "{heard}". {_REINSTALL}')


def _packs() -> Findings:
    from askew.packs import InstalledPacks
    from askew_models.packs import PackError, Store

    for pack in Store().installed():
        try:
            loaded = InstalledPacks()
            loaded.recognizer(pack.scripts[0])
            if pack.detector:
                loaded.detector()
        except PackError as error:
            yield Finding("Problem", str(error))
        else:
            yield Finding("Fine", f"The {pack.name} pack loads.")


def _say(lines: list[str], preferences: Preferences) -> str:
    """Why it could not be said, if so."""
    troubles: list[str] = []
    with contextlib.closing(Speaker(preferences, on_problem=troubles.append)) as speaker:
        speaker.say(lines)
        speaker.wait()
    return " ".join(troubles)


CHECKS = {
    "Settings": _settings,
    "Display": _display,
    "Capture": _capture,
    "Clipboard": _clipboard,
    "Hotkeys": _hotkeys,
    "Speech": _speech,
    "Models": _models,
    "Packs": _packs,
}
