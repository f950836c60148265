"""Repeat the experiments of the two papers that Askew implements.

python benchmarks/papers.py rotation EVAL WORK --material MATERIAL   detectors trained with and without turned pictures
python benchmarks/papers.py merge EVAL WORK                          rotate-and-merge; run `rotation` first
"""

import argparse
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path

import torch
from scoring import heading, row, score_function

import askew
from askew.geometry import Pixels
from askew.merge import every, rotate_and_merge
from askew.results import Line
from askew_models.runtime import WEIGHTS
from askew_training import export, train
from askew_training.synth.material import Material

TURNED = {"upright": 0, "3to1": 1 / 4, "5to1": 1 / 6}
SETS = [("screens", 0, 8), ("screens", 90, 8), ("web-images", 0, 60), ("web-images", 90, 60)]


def prepare(folder: Path, turned: float, material: Path, minutes: float) -> None:
    """A detector from scratch, in float and in int8, each beside the shipped recognizers."""
    torch.set_num_threads(1)
    checkpoint = folder / "detector.pt"
    if not checkpoint.exists():
        train.train(
            train.detector_recipe(turned), material, checkpoint, minutes, rate=3e-3, cool=0.6, workers=0, compiled=False
        )
    for precision in ("float", "int8"):
        shutil.copytree(WEIGHTS, folder / precision, dirs_exist_ok=True)
    export.export("detector", checkpoint, folder / "float")
    export.quantise("detector", folder / "float", folder / "int8", Material(material))


def merged(weights: Path, step: float):
    looks = askew.Reader(weights=weights).looks

    def read(pixels: Pixels) -> list[Line]:
        return [
            each.line
            for each in sorted(rotate_and_merge(pixels, looks.once, every(step)), key=lambda each: each.box[0])
        ]

    return read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("experiment", choices=("rotation", "merge"))
    parser.add_argument("evaluation", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--material", type=Path)
    parser.add_argument("--minutes", type=float, default=5)
    given = parser.parse_args()
    if given.experiment == "rotation":
        # Side by side, so that whatever else the machine does costs each the same.
        with ProcessPoolExecutor(len(TURNED), get_context("spawn")) as pool:
            folders = [given.work / name for name in TURNED]
            list(pool.map(prepare, folders, TURNED.values(), repeat(given.material), repeat(given.minutes)))
        heading("training", "precision", *(f"{name} ±{degrees}" for name, degrees, _ in SETS), "ms a screen")
        for name in TURNED:
            for precision in ("float", "int8"):
                read = merged(given.work / name / precision, 360)
                scores = [score_function(given.evaluation, each, read, degrees, limit) for each, degrees, limit in SETS]
                row(name, precision, *(score["words"] for score in scores), scores[0]["milliseconds"])
    else:
        heading("detector", "r", "accuracy", "edit distance", "normalised", "ms")
        for name, weights in (("upright", given.work / "upright" / "int8"), ("shipped", WEIGHTS)):
            for step in (360, 90, 30, 15):
                row(
                    name,
                    step if step < 360 else "none",
                    *score_function(given.evaluation, "crops", merged(weights, step), 180, 100).values(),
                )


if __name__ == "__main__":
    main()
