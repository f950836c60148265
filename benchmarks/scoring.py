"""Run the shared scorer, on a command or on a function of this process."""

import json
import random
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import cv2

from askew.geometry import Pixels
from askew.results import Line

ASKEW = [sys.executable, "-m", "askew_ui", "read", "--json"]


def peer(evaluation: Path, name: str) -> list[str]:
    return [sys.executable, str(evaluation / "peers.py"), name]


def score_command(evaluation: Path, name: str, command: Sequence[str], rotate: int = 0, limit: int = 9999) -> dict:
    options = [str(evaluation / name), f"--rotate={rotate}", f"--limit={limit}", "--", *command]
    return json.loads(subprocess.check_output([sys.executable, evaluation / "score.py", *options]))


def score_function(
    evaluation: Path, name: str, read: Callable[[Pixels], Iterable[Line]], rotate: int = 0, limit: int = 9999
) -> dict:
    """The same figures, but with the time of reading alone. `name` may end in a colon and a language."""
    name, _, language = name.partition(":")
    scorer = runpy.run_path(str(evaluation / "score.py"))
    rows = [json.loads(row) for row in (evaluation / name / "labels.jsonl").read_text("utf-8").splitlines()]
    rows = [row for row in rows if not language or row["language"] == language][:limit]
    rng, items, results, seconds = random.Random(0), [], [], 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            path, labels = evaluation / name / row["image"], row.get("items", [])
            if rotate:
                labels = scorer["rotate"](
                    path, labels, rng.uniform(-rotate, rotate), path := Path(scratch, "turned.png")
                )
            pixels, began = cv2.imread(str(path)), time.perf_counter()
            results.append([{"text": line.text, "quad": line.quad} for line in read(pixels) if line.text])
            seconds += time.perf_counter() - began
            items.append(labels)
    figures = scorer["score_crops"](rows, results) if "text" in rows[0] else scorer["score_pages"](rows, items, results)
    return {**figures, "milliseconds": round(1000 * seconds / len(rows))}


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
