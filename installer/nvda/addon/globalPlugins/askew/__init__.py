# SPDX-License-Identifier: GPL-2.0-or-later
"""NVDA's commands for Askew. The result opens in NVDA's own document, with arrows, braille and Enter to click."""

from typing import Any

import api
import globalPluginHandler
import globalVars
import ui
from contentRecog import RecogImageInfo, recogUi
from scriptHandler import script
from winAPI.sessionTracking import isLockScreenModeActive

from .recognizer import Recognizer


class GlobalPlugin(globalPluginHandler.GlobalPlugin):
    scriptCategory = "Askew"

    def __init__(self) -> None:
        super().__init__()
        self._recognizer = Recognizer()

    def terminate(self) -> None:
        self._recognizer.cancel()
        super().terminate()

    @script(description="Recognizes the text in the active window with Askew", gesture="kb:NVDA+alt+shift+o")
    def script_recognizeWindow(self, gesture: Any) -> None:
        self._recognize(api.getForegroundObject())

    @script(description="Recognizes the text in the navigator object with Askew", gesture="kb:NVDA+alt+shift+p")
    def script_recognizeNavigatorObject(self, gesture: Any) -> None:
        self._recognize(api.getNavigatorObject())

    def _recognize(self, target: Any) -> None:
        if globalVars.appArgs.secure or isLockScreenModeActive():
            ui.message("Askew does not read locked or secure screens.")
            return
        if isinstance(api.getFocusObject(), recogUi.RecogResultNVDAObject):
            ui.message("Press Escape to leave this result first.")
            return
        left, top, width, height = target.location or (0, 0, 0, 0)
        if width <= 0 or height <= 0:
            ui.message("That is not on the screen.")
            return
        # NVDA's own helper refuses negative coordinates, which maximised windows and left-hand monitors have.
        area = RecogImageInfo(0, 0, width, height, 1)
        area.screenLeft, area.screenTop = left, top
        ui.message("Recognizing")
        recogUi.RefreshableRecogResultNVDAObject(recognizer=self._recognizer, imageInfo=area).start()
