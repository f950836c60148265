"""The folder of installed packs.

    NAME/pack.json                                    {"format": 1, "files": "files-XXXX"}
    NAME/files-XXXX/REPOSITORY/inference.{onnx,yml}

An installation fills a new `files-` folder and then replaces `pack.json` in one step. Whenever it is interrupted, the
pack is the whole old one or the whole new one, and the next change sweeps up what was left.
"""

import json
import os
import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from askew_models.packs.catalog import GRAPH, PACKS, Network, Pack
from askew_models.packs.errors import Cancelled, PackError

FORMAT = 1
_RECORD = "pack.json"
_FILES = "files-"
_LARGEST_FILE = 1_000_000_000

Progress = Callable[[int, int], object]
"""Takes the bytes received and the bytes in all."""


class Store:
    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        default = os.environ.get("ASKEW_PACKS") or platformdirs.user_data_path("askew", appauthor=False) / "packs"
        self.root = Path(root or default).expanduser().absolute()

    def locate(self, pack: Pack) -> Path | None:
        """The folder with a subfolder for each of the pack's networks. It changes with every installation."""
        try:
            record = json.loads((self.root / pack.name / _RECORD).read_bytes())
            folder = self.root / pack.name / record["files"]
            return folder if record["format"] == FORMAT and folder.is_dir() else None
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def is_installed(self, pack: Pack) -> bool:
        return self.locate(pack) is not None

    def installed(self) -> list[Pack]:
        return [pack for pack in PACKS.values() if self.is_installed(pack)]

    def install(
        self,
        pack: Pack,
        source: str | os.PathLike[str] | None = None,
        *,
        progress: Progress = lambda received, total: None,
        cancel: threading.Event | None = None,
    ) -> None:
        """Download a pack, or copy it from the folder `source`. Blocks until it is done; raises PackError.

        `progress` is called on this thread a few times a second while downloading. Setting `cancel` from any thread
        raises Cancelled here at once. After any failure, what was installed before is still installed.
        """
        from askew_models.packs import download, networks

        cancel = cancel or threading.Event()
        with self._changing(pack) as home:
            draft = home / f"{_FILES}{secrets.token_hex(4)}"
            draft.mkdir()
            if source is None:
                download.download(pack, draft, progress, cancel)
            else:
                _copy(pack, Path(source).expanduser().absolute(), draft)
            networks.check(pack, draft)
            if cancel.is_set():
                raise Cancelled
            (draft / _RECORD).write_text(json.dumps({"format": FORMAT, "files": draft.name}), "utf-8")
            for path in [*draft.rglob("*"), draft, home]:
                _flush(path)
            (draft / _RECORD).replace(home / _RECORD)
            _flush(home)

    def remove(self, pack: Pack) -> None:
        """Raises PackError."""
        with self._changing(pack) as home:
            (home / _RECORD).unlink(missing_ok=True)

    @contextmanager
    def _changing(self, pack: Pack) -> Iterator[Path]:
        """The pack's own folder, locked against other processes. The lock dies with its process."""
        import filelock

        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self.root / f"{pack.name}.lock", timeout=0):
                # Sweeping first frees the space that a killed installation took.
                self._sweep(pack)
                try:
                    (self.root / pack.name).mkdir(exist_ok=True)
                    yield self.root / pack.name
                finally:
                    self._sweep(pack)
        except filelock.Timeout:
            raise PackError(f"The {pack.name} pack is already being installed or removed.") from None
        except OSError as error:
            raise PackError(f"The packs folder {self.root} cannot be written: {error.strerror}.") from error

    def _sweep(self, pack: Pack) -> None:
        home = self.root / pack.name
        current = self.locate(pack)
        if current is None and (home / _RECORD).exists():
            return  # A later release's record, or one that cannot be read just now, may name any of these folders.
        for folder in home.glob(f"{_FILES}*"):
            if folder != current:
                shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            home.rmdir()


def _copy(pack: Pack, source: Path, draft: Path) -> None:
    for network in pack.networks:
        (draft / network.repository).mkdir()
        for name in network.files:
            file = source / network.repository / name
            try:
                file = _folder_of(network, pack, source) / name
                if file.stat().st_size > _LARGEST_FILE:
                    raise PackError(f"{file} is over 1 GB, too large to be part of a pack.")
                content = file.read_bytes()
            except OSError as error:
                raise PackError(f"{file} cannot be read: {error.strerror}.") from error
            if content.startswith(b"version https://git-lfs"):
                raise PackError(f"{file} is only a Git LFS pointer. Run git lfs pull in its folder.")
            (draft / network.repository / name).write_bytes(content)


def _folder_of(network: Network, pack: Pack, source: Path) -> Path:
    """People choose the folder that holds the repositories, or one of the repositories itself."""
    if not (source / GRAPH).exists():
        return source / network.repository
    return source.parent / network.repository if pack.detector else source


def _flush(path: Path) -> None:
    if path.is_dir() and os.name == "nt":
        return  # Windows cannot open a folder, and journals its entries anyway.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
