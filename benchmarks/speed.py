"""Time Askew through every interface, beside the peers, in one run.

python benchmarks/speed.py EVAL [--parts library command app bound] [--peer NAME]...
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import app_latency
import numpy as np
from samples import write_samples
from scoring import ASKEW, heading, peer, row

import askew
from askew.detect import tiles
from askew.detect.detector import pyramid
from askew.files import open_pictures
from askew_models.runtime import WEIGHTS, open_session


def milliseconds(act: Callable[[], object]) -> int:
    """The median of up to five runs, stopping once they have taken two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        began = time.perf_counter()
        act()
        times.append(time.perf_counter() - began)
    return round(1000 * statistics.median(times))


def library(samples: dict[str, Path]) -> None:
    reader = askew.Reader()

    def stages(path: Path) -> list[int]:
        pixels = next(open_pictures(path)).pixels
        levels = pyramid(pixels)
        acts = (
            lambda: next(open_pictures(path)),
            lambda: reader.detector.detect(levels, tiles.detail(levels[:2][-1].pixels)),
            lambda: next(reader.stream(pixels), None),
            lambda: reader.read(pixels),
            lambda: sum(1 for _ in askew.read_pages(path)),
        )
        return [milliseconds(act) for act in acts]

    askew.read(next(iter(samples.values())))
    heading("library, warm, ms", "decode a page", "detect", "first block", "whole page", "whole file")
    for name, path in samples.items():
        row(name, *stages(path))


def command(samples: dict[str, Path], peers: dict[str, list[str]]) -> None:
    heading("whole process, ms", "askew", *peers)
    for name, path in samples.items():
        engines = [ASKEW, *(peers.values() if path.suffix != ".pdf" else ())]
        run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
        row(name, *(milliseconds(partial(run, [*engine, path])) for engine in engines))


def app(samples: dict[str, Path]) -> None:
    figures = app_latency.measure(list(samples.values()))
    to_sound = [figures.pop(f"{way}_to_sound") for way in ("hotkey", "drop")]
    heading("to first sound, ms", "hotkey", "drop")
    for name, path in samples.items():
        row(name, *(round(1000 * times[str(path)]) if str(path) in times else "" for times in to_sound))
    print(figures)


def bound() -> None:
    """What the networks alone take on one core, for a full-HD picture and for 1,000 steps of text."""
    heading("network, one core", "ms")
    for name, shape in (("detector", (1088, 1920)), ("recognizer", (24, 4000)), ("careful", (24, 4000))):
        feed = {"pixels": np.random.default_rng(0).integers(0, 256, (1, *shape, 3), np.uint8)}
        row(name, milliseconds(partial(open_session(WEIGHTS / f"{name}.onnx").run, None, feed)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("evaluation", type=Path)
    parser.add_argument("--parts", nargs="+", default=["library", "command", "app", "bound"])
    parser.add_argument("--peer", action="append")
    given = parser.parse_args()
    peers = {name: peer(given.evaluation, name) for name in given.peer or ("tesseract", "rapidocr")}
    with tempfile.TemporaryDirectory() as folder:
        samples = write_samples(given.evaluation, Path(folder))
        parts = {
            "library": partial(library, samples),
            "command": partial(command, samples, peers),
            "app": partial(app, samples),
            "bound": bound,
        }
        for part in given.parts:
            parts[part]()


if __name__ == "__main__":
    main()
