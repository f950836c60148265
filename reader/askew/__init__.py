"""Picture in, ordered text out. See docs/command-line.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from askew.results import Block, Code, Doubt, Line, Page, Span, Word

if TYPE_CHECKING:
    from askew.api import read, read_pages
    from askew.files import UnreadableFile
    from askew.reader import Reader
    from askew.reading import Reading

__all__ = [
    "Block",
    "Code",
    "Doubt",
    "Line",
    "Page",
    "Reader",
    "Reading",
    "Span",
    "UnreadableFile",
    "Word",
    "read",
    "read_pages",
]

# These load OpenCV and ONNX Runtime, which a command such as `askew stop` cannot wait for.
_LAZY = {"read": "api", "read_pages": "api", "UnreadableFile": "files", "Reader": "reader", "Reading": "reading"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'askew' has no attribute {name!r}")
    return getattr(import_module(f"askew.{_LAZY[name]}"), name)
