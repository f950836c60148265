"""The clipboard by wl-paste. Wayland shows it to Qt only while one of our windows has the focus."""

import subprocess

from askew_ui.desktop.errors import DesktopError
from askew_ui.i18n import tr

PATIENCE = 10.0
_PLAIN_TEXT = ("text/plain;charset=utf-8", "UTF8_STRING", "text/plain")
_SECRET = "x-kde-passwordManagerHint"


def read() -> dict[str, bytes]:
    """At most one picture, "text/uri-list", "text/plain" in UTF-8, and a password manager's mark."""
    offered = _paste("--list-types").decode(errors="replace").splitlines()
    pictures = [kind for kind in ("image/png", *offered) if kind in offered and kind.startswith("image/")]
    wanted = {kind: kind for kind in (*pictures[:1], "text/uri-list", _SECRET) if kind in offered}
    if text := next((kind for kind in _PLAIN_TEXT if kind in offered), None):
        wanted["text/plain"] = text
    return {name: _paste("--no-newline", "--type", kind) for name, kind in wanted.items()}


def _paste(*options: str) -> bytes:
    try:
        done = subprocess.run(["wl-paste", *options], stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
    except FileNotFoundError:
        raise DesktopError(tr("To read the clipboard on Wayland, install the package wl-clipboard.")) from None
    except subprocess.TimeoutExpired:
        raise DesktopError(tr("The program that copied this does not answer. Copy it again.")) from None
    # An empty clipboard is a failure to wl-paste too, in words that differ between its releases.
    if done.returncode and not done.stderr.startswith((b"No selection", b"Nothing is copied")):
        cause = done.stderr.decode(errors="replace").partition("\n")[0]
        raise DesktopError(tr("The clipboard cannot be read: {cause}.").format(cause=cause))
    return done.stdout
