"""Loading a network from a folder laid out like its official repository."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from askew_models.packs.catalog import GRAPH, SETTINGS, Pack
from askew_models.packs.errors import PackError
from askew_models.runtime import open_session

LINE_HEIGHT = 48
DETECTOR_STRIDE = 32


class Graph:
    def __init__(self, path: Path, threads: int) -> None:
        self._session = open_session(path, threads)
        self._input = self._session.get_inputs()[0].name

    def __call__(self, batch: np.ndarray) -> np.ndarray:
        return self._session.run(None, {self._input: batch})[0]


class Recognizer(NamedTuple):
    graph: Graph
    """(N, 3, 48, W) to (N, steps, classes) probabilities."""
    classes: list[str]
    """The text of each class; the first is CTC's blank."""


class Detector(NamedTuple):
    graph: Graph
    """(N, 3, H, W) to (N, 1, H, W) probabilities of text."""
    pixel_threshold: float
    box_threshold: float
    unclip_ratio: float


def load_recognizer(folder: Path, threads: int = 1) -> Recognizer:
    with _blame(folder / SETTINGS, "a recognizer's settings file"):
        characters = _post_process(folder)["character_dict"]
        if not all(isinstance(character, str) for character in characters):
            raise TypeError(characters)
        classes = ["", *characters, " "]
    with _blame(folder / GRAPH, "a recognizer network"):
        graph = Graph(folder / GRAPH, threads)
        _, _, outputs = graph(np.zeros((1, 3, LINE_HEIGHT, LINE_HEIGHT), np.float32)).shape
    if outputs != len(classes):
        raise PackError(f"In {folder.name}, {GRAPH} and {SETTINGS} do not belong together.")
    return Recognizer(graph, classes)


def load_detector(folder: Path, threads: int = 1) -> Detector:
    with _blame(folder / SETTINGS, "a detector's settings file"):
        settings = _post_process(folder)
        limits = [float(settings[name]) for name in ("thresh", "box_thresh", "unclip_ratio")]
    with _blame(folder / GRAPH, "a detector network"):
        graph = Graph(folder / GRAPH, threads)
        side = 2 * DETECTOR_STRIDE
        if (shape := graph(np.zeros((1, 3, side, side), np.float32)).shape) != (1, 1, side, side):
            raise ValueError(shape)
    return Detector(graph, *limits)


def check(pack: Pack, folder: Path) -> None:
    """Run each of the pack's networks once, from its subfolder of `folder`. Raises PackError."""
    if pack.letter not in load_recognizer(folder / pack.recognizer.repository).classes:
        raise PackError(f"That recognizer is not the one for {pack.title}.")
    if pack.detector:
        load_detector(folder / pack.detector.repository)


def _post_process(folder: Path) -> dict[str, Any]:
    import yaml

    # The base loader keeps every scalar a string, so that "1", "~" and "=" stay characters.
    return yaml.load((folder / SETTINGS).read_bytes(), yaml.CBaseLoader)["PostProcess"]


@contextmanager
def _blame(file: Path, expected: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise PackError(f"In {file.parent.name}, {file.name} is damaged or is not {expected}.") from error
