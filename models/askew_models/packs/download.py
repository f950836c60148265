"""Fetching a pack from Hugging Face with the hub's own client.

The client runs in a child process, this module's `main`. So cancelling is immediate even on a stalled connection, and
the app itself never loads an HTTP stack. The child writes one JSON value a line: bytes so far, or why it failed.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, cast

from askew_models.packs.catalog import PUBLISHER, Pack
from askew_models.packs.errors import Cancelled, PackError

_CLIENT_SETTINGS = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # Xet keeps a cache and logs of its own, and gains nothing on files this small.
    "HF_HUB_DISABLE_XET": "1",
}
_REPORT_SECONDS = 0.2
_CHUNK = 64 * 1024
_BROKEN = "The download broke off. Check the internet connection and try again."
_ALTERED = "The download is not the published file, so it was thrown away. Try again, or on another network."


def download(pack: Pack, folder: Path, progress: Callable[[int, int], object], cancel: threading.Event) -> None:
    """Fill `folder` with the pack's pinned files. Raises PackError."""
    if shutil.disk_usage(folder).free < pack.size:
        raise PackError(f"The disk is full: the {pack.name} pack needs {pack.megabytes} MB.")
    jobs = [(network.repository, network.revision, name) for network in pack.networks for name in network.files]
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, folder, json.dumps(jobs)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _CLIENT_SETTINGS,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            for report in map(json.loads, child.stdout or ()):
                if cancel.is_set():
                    raise Cancelled
                if isinstance(report, str):
                    raise PackError(report)
                if report > pack.size:
                    raise PackError(_ALTERED)
                progress(report, pack.size)
            if child.wait():
                raise PackError(_BROKEN)
        finally:
            child.kill()
    for network in pack.networks:
        shutil.rmtree(folder / network.repository / ".cache", ignore_errors=True)
        for name, pin in network.files.items():
            with (folder / network.repository / name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != pin.sha256:
                    raise PackError(_ALTERED)


class _Tally:
    """Stands in for the client's progress bars, and adds them up."""

    received = 0

    def __init__(self, **options: object) -> None: ...

    def __enter__(self) -> "_Tally":
        return self

    def __exit__(self, *error: object) -> None: ...

    def update(self, count: int) -> None:
        _Tally.received += count


def _fetch(folder: Path, jobs: list[list[str]]) -> None:
    from huggingface_hub import constants, hf_hub_download

    # The client reports once a chunk, and its own chunks are larger than most packs.
    constants.DOWNLOAD_CHUNK_SIZE = _CHUNK
    for repository, revision, name in jobs:
        hf_hub_download(
            f"{PUBLISHER}/{repository}",
            name,
            revision=revision,
            local_dir=folder / repository,
            token=False,
            force_download=True,  # Also fails at once without a network, rather than after half a minute of retries.
            tqdm_class=cast(Any, _Tally),
        )


def _explain(error: BaseException) -> str:
    unreachable = "Hugging Face cannot be reached. Check the internet connection, or install from a folder."
    explanation = f"The download failed with {type(error).__name__}. Try again, or install from a folder."
    cause: BaseException | None = error
    while cause:
        if (status := getattr(getattr(cause, "response", None), "status_code", 0)) >= 400:
            return f"Hugging Face refused the download, with error {status}. Try later, or install from a folder."
        if type(cause).__module__.startswith("httpx"):
            explanation = unreachable
        cause = cause.__cause__
    if isinstance(error, OSError) and error.errno:
        return f"The download cannot be saved: {error.strerror}."
    return _BROKEN if _Tally.received else explanation


def main() -> None:
    fetching = ThreadPoolExecutor().submit(_fetch, Path(sys.argv[1]), json.loads(sys.argv[2]))
    try:
        while wait([fetching], _REPORT_SECONDS).not_done:
            print(_Tally.received, flush=True)
    except OSError:
        os._exit(1)  # The parent was killed, and nobody wants the rest.
    error = fetching.exception()
    print(json.dumps(_explain(error) if error else _Tally.received))


if __name__ == "__main__":
    main()
