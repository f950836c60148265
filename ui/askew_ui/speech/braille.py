"""What a braille display shows while a screen reader speaks for us."""

import time

TOGETHER_SECONDS = 1.0
LONGEST = 4000


class BrailleMessage:
    """Each message replaces the last, so blocks that arrive together are joined: the reader starts at the top."""

    def __init__(self) -> None:
        self._text = ""
        self._added_at = 0.0

    def add(self, text: str) -> str:
        now = time.monotonic()
        earlier = self._text if now - self._added_at < TOGETHER_SECONDS else ""
        self._text, self._added_at = " ".join(f"{earlier} {text}".split())[:LONGEST], now
        return self._text

    def clear(self) -> None:
        self._text = ""
