"""The local channel to the running app. Only the same user can open it; docs/control-channel.md has the format.

    send("window")
    send("open", paths=["/absolute/letter.pdf"])
    send("recognize", width=w, height=h, pixels=bgra)["page"]

The app's end is `control.server.Server`. This folder needs only the standard library and imports itself by relative
names, so a screen reader's plug-in can carry a copy of it.
"""

from .client import send
from .wire import VERSION, ControlError, NotRunning, Refused

__all__ = ["VERSION", "ControlError", "NotRunning", "Refused", "send"]
