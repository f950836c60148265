"""The routes of each system in their order, and questions about them that are too slow for the speaker's thread."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from askew_ui.i18n import tr
from askew_ui.speech.casting import by_language
from askew_ui.speech.route import Absent, Route, Unavailable, Voice, no_voice

# Each is looked for at every request. SenseReader is left out: under Wine, finding it absent takes seconds.
_WINDOWS_READERS = ("NVDA", "JAWS", "ZoomText", "ZDSR", "BoyPCReader", "PCTalker", "SystemAccess")


@dataclass(frozen=True)
class RouteStatus:
    name: str
    is_screen_reader: bool
    works: bool
    advice: str
    """Why it does not work and how to mend it. Empty if all is well, or no screen reader runs."""


def default_routes() -> list[Route]:
    from askew_ui.speech.prism_routes import Library, ScreenReader, SystemVoice
    from askew_ui.speech.pyttsx3_routes import Pyttsx3, Pyttsx3Espeak

    library = Library()
    if sys.platform == "win32":
        voices = SystemVoice(library, "OneCore", 0.5, 6), SystemVoice(library, "SAPI", 1 / 3, 3)
        return [*(ScreenReader(library, name) for name in _WINDOWS_READERS), *voices, Pyttsx3()]
    if sys.platform == "darwin":
        # Both need the main thread's run loop, which the command line does not have.
        with_run_loop = ScreenReader(library, "VoiceOver"), SystemVoice(library, "AVSpeech", 1 / 3, 4)
        return [*with_run_loop, Pyttsx3()] if "PySide6.QtGui" in sys.modules else [Pyttsx3()]

    from askew_ui.speech import orca
    from askew_ui.speech.dispatcher import Dispatcher

    return [orca.BoundOrca(), ScreenReader(library, "Orca", orca.has_own_service), Dispatcher(), Pyttsx3Espeak()]


def check_routes() -> list[RouteStatus]:
    """Every route in the order in which they are tried, for the doctor. Blocks, and says nothing aloud."""
    statuses: dict[str, RouteStatus] = {}
    for route in default_routes():
        if route.name not in statuses or not statuses[route.name].works:
            statuses[route.name] = _check(route)
    return list(statuses.values())


def _check(route: Route) -> RouteStatus:
    with contextlib.closing(route):
        try:
            route.connect()
        except Unavailable as reason:
            advice = _advice_for_orca() if route.name == "Orca" and isinstance(reason, Absent) else str(reason)
            return RouteStatus(route.name, route.is_screen_reader, False, advice)
    return RouteStatus(route.name, route.is_screen_reader, True, "")


def _advice_for_orca() -> str:
    from askew_ui.speech import orca

    advice = tr("Askew cannot use Orca's voice and braille yet. Run the command askew orca, then restart Orca.")
    return advice if orca.is_running() else ""


def list_voices(routes: Callable[[], Sequence[Route]] = default_routes) -> dict[str, list[Voice]]:
    """Our own voices by language code ("en", "pt"). Blocks: call it off the UI thread. Raises Unavailable."""
    reasons = []
    for route in routes():
        if not route.is_screen_reader:
            with contextlib.closing(route):
                try:
                    route.connect()
                    return by_language(route.voices(), route.language)
                except Unavailable as reason:
                    reasons.append(str(reason))
    raise no_voice(reasons)
