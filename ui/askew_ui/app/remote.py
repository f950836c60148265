"""Answers to the control channel. Each request has a thread of its own."""

from concurrent.futures import Future
from typing import Any

from askew_ui.app.application import Application
from askew_ui.app.commands import COMMANDS
from askew_ui.app.core import explain
from askew_ui.control.server import Refused, Request
from askew_ui.desktop import BlackCapture, Capture, Rect
from askew_ui.i18n import tr


def answer(app: Application, request: Request) -> dict[str, Any] | None:
    if request.command == "status":
        # Through the UI thread, so that an answer also shows that it is alive and has caught up.
        status: Future[dict[str, Any]] = Future()
        app.core.ui.post(lambda: status.set_result(app.status()))
        return status.result()
    if request.command == "recognize":
        return _recognize(app, request)
    if request.command not in COMMANDS:
        raise Refused(tr("{name} is not a command of Askew.").format(name=request.command))
    if not app.request(request.command, request.paths).result():
        raise Refused(tr("The screen is locked."))
    return None


def _recognize(app: Application, request: Request) -> dict[str, Any]:
    """For a screen reader's plug-in, which does its own capturing and speaking."""
    from askew.serialize import page_to_dict
    from askew_ui.desktop.mss_screen import from_bgra

    if app.core.desktop.locked():
        raise Refused(tr("The screen is locked."))
    capture: Capture = from_bgra(request.pixels, request.width, Rect(0, 0, request.width, request.height))
    if capture.is_black:
        raise Refused(str(BlackCapture.unexplained()))
    app.core.ui.post(app.tasks.tidy_soon)
    try:
        return {"page": page_to_dict(app.core.engine.reader().read(capture.pixels, thorough=request.thorough))}
    except Exception as error:
        raise Refused(explain(error)) from None
