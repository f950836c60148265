"""The routes of each system in their order, and the slow jobs that are kept off the speaker's thread."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from askew.results import Block
from askew_ui.speech.route import Preferences, Route, Voice


@dataclass(frozen=True)
class RouteStatus:
    name: str
    is_screen_reader: bool
    works: bool
    advice: str
    """Why it does not work and how to mend it. Empty if all is well, or no screen reader runs."""


def default_routes() -> list[Route]:
    return []


def check_routes() -> list[RouteStatus]:
    """Every route in the order in which they are tried, for the doctor. Blocks, and says nothing aloud."""
    raise NotImplementedError


def list_voices() -> dict[str, list[Voice]]:
    """Our own voices by language code ("en", "pt"). Blocks: call it off the UI thread. Raises Unavailable."""
    raise NotImplementedError


def save_audio(blocks: Iterable[Block], path: Path, preferences: Preferences) -> None:
    """Write a WAV file, whole or not at all. Blocks: call it off the UI thread. Raises Unavailable or OSError."""
    raise NotImplementedError
