"""Standard output and error, whatever they are connected to."""

import io
import os
import sys


def prepare() -> None:
    """Files and pipes get UTF-8. A console that lacks a character is given the character's name."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started without a console.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="namereplace")


def harmless(text: str) -> str:
    """Without the control characters by which a file's name or a QR code could command the terminal."""
    controls = (code for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\t\n")
    return text.replace("\r\n", "\n").translate(dict.fromkeys(controls, "?"))


def complain(message: str) -> None:
    print(f"askew: {harmless(message)}", file=sys.stderr, flush=True)
