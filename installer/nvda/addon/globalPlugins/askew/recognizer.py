# SPDX-License-Identifier: GPL-2.0-or-later
"""Sends NVDA's capture to the running app, and gives NVDA the words."""

import contextlib
import subprocess
import threading
import time
import winreg
from collections.abc import Callable
from typing import Any

import queueHandler
import ui
from contentRecog import ContentRecognizer, LinesWordsResult

from .control import ControlError, NotRunning, send  # Copied here by build.py.

APP_PATH = r"Software\Microsoft\Windows\CurrentVersion\App Paths\askew.exe"
START_SECONDS = 20
_NO_WINDOW = 0x08000000


class Recognizer(ContentRecognizer):
    _latest: object = None

    def recognize(self, pixels: Any, imageInfo: Any, onResult: Callable[[Any], None]) -> None:
        request = self._latest = object()
        threading.Thread(target=self._work, args=(request, bytes(pixels), imageInfo, onResult), daemon=True).start()

    def cancel(self) -> None:
        self._latest = None

    def _work(self, request: object, pixels: bytes, area: Any, onResult: Callable[[Any], None]) -> None:
        def deliver(function: Callable[[Any], None], value: Any) -> None:
            """On NVDA's own thread, unless a newer request has come."""
            queueHandler.queueFunction(queueHandler.eventQueue, lambda: request is self._latest and function(value))

        # Given an exception, NVDA says only that recognition failed, so causes are said here.
        if not any(pixels[channel::4].strip(b"\0") for channel in range(3)):
            return deliver(ui.message, "The capture is black. If the screen curtain is on, turn it off first.")
        try:
            page = _read(pixels, area, lambda: deliver(ui.message, "Starting Askew."))
        except ControlError as error:
            return deliver(ui.message, str(error))
        if lines := lines_of(page):
            return deliver(onResult, LinesWordsResult(lines, area))
        return deliver(ui.message, "No text found.")


def _read(pixels: bytes, area: Any, on_starting: Callable[[], None]) -> dict:
    def ask() -> dict:
        return send("recognize", width=area.recogWidth, height=area.recogHeight, pixels=pixels)["page"]

    with contextlib.suppress(NotRunning):
        return ask()
    try:
        subprocess.Popen([winreg.QueryValue(winreg.HKEY_CURRENT_USER, APP_PATH)], creationflags=_NO_WINDOW)
    except OSError:
        raise ControlError("Askew is not running. Start it, and try again.") from None
    on_starting()
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.2)
        with contextlib.suppress(NotRunning):
            return ask()
    raise ControlError("Askew does not start. Run askew doctor to find out why.")


def lines_of(page: dict) -> list[list[dict]]:
    """NVDA's lines of words. It clicks the middle of an upright box, which is also the middle of a turned word."""
    lines = [[_word(_admitting(word), word["quad"]) for word in line["words"]] for line in page["lines"]]
    lines += [[_word(f"{code['format']}: {code['text']}", code["quad"])] for code in page["codes"]]
    whole = [(0, 0), (page["width"], page["height"])]
    if page.get("unclear"):  # The add-on may be newer than the app.
        lines.append([_word("Some text is too unclear to read.", whole)])
    if any(line["unread_script"] for line in page["lines"]):
        lines.append([_word("Some text is in a script that needs a pack. Askew's settings offer it.", whole)])
    return [line for line in lines if line]


def _admitting(word: dict) -> str:
    """A doubtful code, amount or address is followed by its other readings."""
    text, doubts = word["text"], word["doubts"]
    must_be_exact = any(sign.isdigit() or sign in "@/_" for sign in text + "".join(d["alternative"] for d in doubts))
    others = [text[: doubt["index"]] + doubt["alternative"] + text[doubt["index"] + 1 :] for doubt in doubts]
    return f"{text} (or {', '.join(others)})" if others and must_be_exact else text


def _word(text: str, quad: list) -> dict:
    xs, ys = zip(*quad, strict=True)
    box = {"x": min(xs), "y": min(ys), "width": max(xs) - min(xs), "height": max(ys) - min(ys)}
    return {name: round(value) for name, value in box.items()} | {"text": text}
