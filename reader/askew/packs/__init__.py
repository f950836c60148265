"""Reading with the installed packs. Asking what is installed loads no network and costs one failed `open`."""

import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from askew.packs.detector import PackDetector
from askew.packs.recognizer import PackRecognizer
from askew_models.packs import GENERAL, Pack, PackError, Store, for_script
from askew_models.packs.catalog import Network

__all__ = ["InstalledPacks", "PackDetector", "PackError", "PackRecognizer"]

_Loaded = TypeVar("_Loaded")


class InstalledPacks:
    """Follows the store as packs come and go. Thread-safe. Loading a damaged pack raises PackError."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, threads: int = 1) -> None:
        """`threads` is for the detector. Lines are read side by side, each on one."""
        self._store = Store(folder)
        self._threads = threads
        self._lock = threading.Lock()
        self._loaded: dict[Network, tuple[Path, Any]] = {}

    def has(self, script: str) -> bool:
        """Whether a pack for this ISO 15924 script is installed."""
        pack = for_script(script)
        return pack is not None and self._store.is_installed(pack)

    def recognizer(self, script: str) -> PackRecognizer | None:
        pack = for_script(script)
        return self._load(pack, pack.recognizer, PackRecognizer) if pack else None

    def general(self) -> PackRecognizer | None:
        """Reads Chinese, Japanese and Latin script, but not Vietnamese, Cyrillic or accented Greek: see `can_write`."""
        return self._load(GENERAL, GENERAL.recognizer, PackRecognizer)

    def detector(self) -> PackDetector | None:
        assert GENERAL.detector
        return self._load(GENERAL, GENERAL.detector, partial(PackDetector, threads=self._threads))

    def _load(self, pack: Pack, network: Network, load: Callable[[Path], _Loaded]) -> _Loaded | None:
        with self._lock:
            if (folder := self._store.locate(pack)) is None:
                self._loaded.pop(network, None)
                return None
            if network not in self._loaded or self._loaded[network][0] != folder:
                try:
                    self._loaded[network] = folder, load(folder / network.repository)
                except PackError as error:
                    raise PackError(f"The {pack.name} pack is damaged. Install it again.") from error
            return self._loaded[network][1]
