"""Keeps every test away from the real user's settings, packs, screen, sound and running app."""

import os

import pytest

from rig import X11, Sandbox, Sway


def pytest_configure(config):
    # Before collection, which may import ONNX Runtime or Qt.
    box = Sandbox()
    config.add_cleanup(box.close)
    os.environ.clear()
    os.environ.update(box.env)


@pytest.fixture
def sandbox():
    """A fresh home, whose environment this process has too."""
    with Sandbox() as box, box.entered():
        yield box


@pytest.fixture
def x11(sandbox):
    """A fresh X server with a window manager, in `sandbox`."""
    screen = X11(sandbox)
    with sandbox.entered():
        yield screen


@pytest.fixture
def sway(sandbox):
    """A fresh headless Wayland desktop, in `sandbox`."""
    with Sway(sandbox) as screen, sandbox.entered():
        yield screen
