"""Headless sway with the real portals."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from askew_ui import settings
from askew_ui.control import NotRunning, send
from askew_ui.desktop import BlackCapture, Desktop, DesktopError, Rect, WindowClosed, WindowCovered
from rig import start_session_bus, wait_for
from rig.audio import Audio, SpeechDispatcher


@pytest.fixture
def portals(sway):
    start_session_bus(sway.box)
    sway.start_portals()


def showing(desktop, pixels):
    wait_for(lambda: np.array_equal(desktop.capture_window().pixels, pixels), "the picture", despite=BlackCapture)
    return desktop.capture_window()


@pytest.mark.parametrize("scale", [1, 2])
def test_the_active_window_is_captured_and_clicked_exactly(sway, portals, picture, pixels, scale):
    sway.command(f"output HEADLESS-1 scale {scale}")
    sway.plug_in_a_mouse()
    viewer, desktop = sway.show(picture, at=(200, 100), border="normal"), Desktop()
    viewer.change(picture)
    capture = showing(desktop, pixels)
    assert (capture.rect.width, capture.rect.height, capture.note) == (360 // scale, 240 // scale, "")
    assert (capture.window.title, capture.window.pid) == ("Picture", viewer.process.pid)

    desktop.click(capture, (120, 90), "right")
    desktop.click(capture, (240, 120), "double")
    assert wait_for(lambda: viewer.events("double")) == ["240 120"]
    assert viewer.events("right") == ["120 90"]


def test_a_monitor_left_of_the_first(sway, portals, picture, pixels):
    sway.command("create_output")
    sway.command("output HEADLESS-2 resolution 800x600 position -800 -100")
    sway.plug_in_a_mouse()
    desktop = Desktop()
    wait_for(lambda: sorted(desktop.monitors()) == [(-800, -100, 800, 600), (0, 0, 1280, 800)], "both monitors")
    viewer = sway.show(picture, at=(-700, -50))
    capture = showing(desktop, pixels)
    assert capture.rect == (-700, -50, 360, 240)
    desktop.click(capture, (50, 60))
    assert wait_for(lambda: viewer.events("left")) == ["50 60"]


def test_a_window_is_followed_and_the_portals_file_is_gone(sway, portals, picture, pixels, monkeypatch):
    files, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: files.append(path) or read_bytes(path))
    viewer, desktop = sway.show(picture), Desktop()
    part = showing(desktop, pixels).crop(Rect(0, 160, 360, 80))
    sway.command("move absolute position 600 400")
    wait_for(
        lambda: np.array_equal(desktop.recapture(part).pixels, pixels[160:]), "the same area", despite=BlackCapture
    )
    screenshots = [path for path in files if path.suffix == ".png"]
    assert screenshots
    assert not any(path.exists() for path in screenshots)

    sway.show(picture, at=(610, 450), title="Mail")
    with pytest.raises(WindowCovered):
        desktop.recapture(part)
    sway.command("workspace 2")
    with pytest.raises(DesktopError, match="another workspace"):
        desktop.recapture(part)
    sway.box.end(viewer.process)
    wait_for(
        lambda: (
            str(viewer.process.pid) not in sway.box.run("swaymsg", "-t", "get_tree").stdout.replace(",", " ").split()
        )
    )
    with pytest.raises(WindowClosed):
        desktop.recapture(part)


def test_a_desktop_that_hides_its_windows_gives_the_whole_screen_and_says_so(sway, portals, picture, pixels):
    sway.show(picture)
    del os.environ["SWAYSOCK"]
    desktop = Desktop()
    wait_for(
        lambda: np.array_equal(desktop.capture_screen().within(Rect(100, 100, 360, 240)).pixels, pixels),
        despite=BlackCapture,
    )
    capture = desktop.capture_window()
    assert capture.rect == (0, 0, 1280, 800)
    assert "whole screen" in capture.note
    with pytest.raises(DesktopError, match="does not let programs"):
        desktop.click(capture, (150, 150))
    with pytest.raises(DesktopError, match="where the pointer is"):
        desktop.pointer()


def test_without_a_shortcuts_portal_the_user_is_told_what_to_bind(sway, portals, listen):
    assert set(listen().bind(window="Super+Shift+O", menu="Super+Shift+U").values()) == {
        "This desktop does not let programs set their own keys. Add shortcuts in the desktop's keyboard settings: "
        "Super Shift O to run askew window; Super Shift U to run askew menu."
    }


def test_the_clipboard_is_read_without_a_window(sway, picture):
    desktop = Desktop()
    assert desktop.clipboard() == {}
    sway.copy(picture.read_bytes(), "image/png")
    assert desktop.clipboard() == {"image/png": picture.read_bytes()}
    sway.copy("Grüße\n".encode(), "text/plain")
    assert desktop.clipboard() == {"text/plain": "Grüße\n".encode()}
    sway.copy(b"file:///a%20b.png\r\n", "text/uri-list")
    assert desktop.clipboard()["text/uri-list"] == b"file:///a%20b.png\r\n"


def test_a_clipboard_that_cannot_be_read_is_not_called_empty(sway, monkeypatch):
    desktop = Desktop()
    monkeypatch.setenv("WAYLAND_DISPLAY", "gone")
    with pytest.raises(DesktopError, match="cannot be read"):
        desktop.clipboard()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DesktopError, match="install the package wl-clipboard"):
        desktop.clipboard()


def test_the_app_says_what_to_bind_and_then_reads_the_window_and_the_clipboard(sway, portals, tmp_path):
    Audio(sway.box)
    voice, font = SpeechDispatcher(sway.box), ImageFont.truetype("DejaVuSans.ttf", 32)
    for name, words in {"window": "The train leaves at noon", "copied": "Bring a warm coat"}.items():
        image = Image.new("RGB", (560, 120), "white")
        ImageDraw.Draw(image).text((30, 40), words, "black", font)
        image.save(tmp_path / f"{name}.png")
    settings.save(settings.Settings(rate=600))
    sway.box.start("askew")
    wait_for(lambda: send("status")["ready"], "the app", despite=NotRunning)
    voice.wait_for("to run askew window")

    sway.show(tmp_path / "window.png")
    showing(Desktop(), np.asarray(Image.open(tmp_path / "window.png")))
    sway.box.run("askew", "window")
    voice.wait_for("The train leaves at noon")
    sway.copy((tmp_path / "copied.png").read_bytes(), "image/png")
    sway.box.run("askew", "clipboard")
    voice.wait_for("Bring a warm coat")
