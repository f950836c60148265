"""glibc would keep what the largest picture needed for as long as the app runs. Other systems give it back unasked."""

import ctypes
import sys

_M_ARENA_MAX = -8


def use_one_heap() -> None:
    """Before any thread starts. Only the first heap can be trimmed to its top."""
    _call("mallopt", _M_ARENA_MAX, 1)


def release_memory() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
