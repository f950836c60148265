import queue

import cv2
import numpy as np
import pytest

from askew_ui.desktop import Desktop, Hotkey


@pytest.fixture
def pixels():
    """Noise, so that a capture that is off by one pixel differs."""
    return np.random.default_rng(0).integers(8, 256, (240, 360, 3), np.uint8)


@pytest.fixture
def picture(pixels, tmp_path):
    path = tmp_path / "picture.png"
    cv2.imwrite(str(path), pixels)
    return path


@pytest.fixture
def impatient(monkeypatch):
    """For tests in which what a click waits for never comes."""
    monkeypatch.setattr("askew_ui.desktop.desktop.PATIENCE", 0.2)


class Listener:
    """A keyboard, and what it has heard: the names of hotkeys, and "tap"."""

    def __init__(self):
        self._heard = queue.SimpleQueue()
        self.keyboard = Desktop().keyboard(self._heard.put, lambda: self._heard.put("tap"))

    def bind(self, **keys):
        problems = self.keyboard.bind({name: Hotkey.parse(text) for name, text in keys.items()}).result(60)
        return {name: str(problem) for name, problem in problems.items()}

    def until(self, last):
        """What is heard before `last`."""
        return list(iter(lambda: self._heard.get(timeout=30), last))


@pytest.fixture
def listen():
    listeners = []
    yield lambda: listeners.append(Listener()) or listeners[-1]
    for listener in listeners:
        listener.keyboard.close()
