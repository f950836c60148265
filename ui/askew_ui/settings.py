"""The user's settings: one versioned JSON file that is safe to edit by hand and to interrupt while saving."""

import itertools
import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

VERSION = 1
RATES = range(80, 601)
VOLUMES = range(5, 101)
PRINT_SIZES = range(8, 145)
COLOURS = {
    "black on white": ("#000000", "#ffffff"),
    "black on cream": ("#1d1a14", "#fbf3dc"),
    "white on black": ("#ffffff", "#000000"),
    "yellow on black": ("#ffee33", "#000000"),
}
_MODIFIERS = "Cmd+Ctrl+Shift" if sys.platform == "darwin" else "Super+Shift"
DEFAULT_HOTKEYS = {"window": f"{_MODIFIERS}+O", "clipboard": f"{_MODIFIERS}+I", "menu": f"{_MODIFIERS}+U"}


@dataclass(frozen=True)
class Settings:
    languages: list[str] = field(default_factory=list)
    """Language codes, the main one first. Empty means the system's language."""
    voices: dict[str, str] = field(default_factory=dict)
    """The chosen voice of each language."""
    rate: int = 180
    """Words a minute."""
    volume: int = 100
    use_screen_reader: bool = True
    show_results: bool = False
    """Open the window after every reading, as braille readers and those who follow along want."""
    print_size: int = 20
    """In points."""
    colours: str = "system"
    """Either "system" or a name in COLOURS."""
    speak_controls: bool = True
    """Whether our own voice names the controls of our windows while no screen reader runs."""
    hotkeys: dict[str, str] = field(default_factory=DEFAULT_HOTKEYS.copy)
    """The key of each command; an empty one is switched off."""
    regions: dict[str, list[float]] = field(default_factory=dict)
    """Each application's remembered region: left, top, right and bottom as fractions of its window."""
    welcomed: bool = False
    offered_second_opinion: bool = False
    unknown: dict[str, Any] = field(default_factory=dict)
    """What a later release wrote, to be written back untouched."""


def default_path() -> Path:
    named = os.environ.get("ASKEW_SETTINGS")
    return Path(named) if named else platformdirs.user_config_path("askew", appauthor=False) / "settings.json"


def load(path: Path | None = None) -> tuple[Settings, str]:
    """The settings, and a sentence to announce if any of them could not be used. The file is left as it is."""
    try:
        stored = json.loads((path or default_path()).read_bytes())
    except FileNotFoundError:
        return Settings(), ""
    except OSError as error:
        return Settings(), f"The settings file cannot be opened: {error.strerror}. Default settings are in use."
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        return Settings(), f"The settings file is damaged{where}. Default settings are in use."
    if not isinstance(stored, dict):
        return Settings(), "The settings file does not hold settings. Default settings are in use."

    values, faults = {}, []
    for name, (accepts, expected) in _RULES.items():
        value = stored.pop(name, None)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if accepts(value):
            values[name] = value
        elif value is not None:
            faults.append(f"In the settings file, {name} must be {expected}, so its default is in use.")
    values["hotkeys"] = DEFAULT_HOTKEYS | values.get("hotkeys", {})
    return Settings(**values, unknown=stored), " ".join(faults)


def keep_aside(path: Path | None = None) -> Path:
    """Move a damaged file to a name of its own, so that saving cannot destroy what the user wrote."""
    path = path or default_path()
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def save(settings: Settings, path: Path | None = None) -> None:
    """Replace the file whole or not at all. Raises OSError."""
    path = (path or default_path()).resolve()
    known = asdict(settings)
    text = json.dumps({"version": VERSION} | known.pop("unknown") | known, indent=2, ensure_ascii=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


_Rule = tuple[Callable[[Any], bool], str]


def _number(allowed: range) -> _Rule:
    return lambda value: type(value) is int and value in allowed, f"a whole number from {allowed[0]} to {allowed[-1]}"


def _table(accepts: Callable[[Any], bool], expected: str) -> _Rule:
    return lambda value: isinstance(value, dict) and all(map(accepts, value.values())), expected


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_region(value: Any) -> bool:
    match value:
        case [int() | float() as left, int() | float() as top, int() | float() as right, int() | float() as bottom]:
            return 0 <= left < right <= 1 and 0 <= top < bottom <= 1
    return False


_SWITCH: _Rule = (lambda value: isinstance(value, bool), "true or false")
_RULES: dict[str, _Rule] = {
    "languages": (lambda value: isinstance(value, list) and all(map(_is_text, value)), "a list of language codes"),
    "voices": _table(_is_text, "a table of languages and voice names"),
    "rate": _number(RATES),
    "volume": _number(VOLUMES),
    "use_screen_reader": _SWITCH,
    "show_results": _SWITCH,
    "print_size": _number(PRINT_SIZES),
    "colours": (lambda value: value in ("system", *COLOURS), f"one of: system, {', '.join(COLOURS)}"),
    "speak_controls": _SWITCH,
    "hotkeys": _table(_is_text, "a table of commands and keys"),
    "regions": _table(_is_region, "a table of applications, each with four fractions"),
    "welcomed": _SWITCH,
    "offered_second_opinion": _SWITCH,
}
