"""python -m askew_training COMMAND: see docs/training.md."""

import argparse
import json
import random
from pathlib import Path

import numpy as np
import torch

from askew_models.runtime import WEIGHTS
from askew_training import export, gather, line_weighing, train, weighing, word_lists
from askew_training.synth.material import Material

CHECKPOINTS = Path(__file__).with_name("checkpoints")
_WEIGHERS = {"words": weighing.word_worths, "lines": line_weighing.line_worths}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m askew_training")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, network: bool = False, material: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        if network:
            sub.add_argument("network", choices=train.RECIPES)
        if material:
            sub.add_argument("material", type=Path, help="the folder that `gather` fills")
        return sub

    sub = command("gather", "fetch and index fonts, icons and text, and render browser pages")
    sub.add_argument("real", type=Path, help="the folder that holds `photos` and `street`")
    sub = command("synthesise", "write labelled validation sets from held-out fonts, text and photos")
    sub.add_argument("out", type=Path)
    sub = command("train", "train for a given time, resuming from the checkpoint if there is one", network=True)
    sub.add_argument("--minutes", type=float, required=True)
    sub.add_argument("--checkpoint", type=Path)
    sub.add_argument("--rate", type=float, default=3e-3)
    sub.add_argument("--cool", type=float, default=0.6, help="the share of the time in which the rate falls to zero")
    sub.add_argument("--threads", type=int, default=1)
    sub.add_argument("--workers", type=int, default=0, help="processes that synthesise; use many with a GPU")
    sub.add_argument("--compile", action="store_true", help="quicker steps after a slow start; needs a C++ compiler")
    sub = command("export", "write float ONNX graphs", network=True, material=False)
    sub.add_argument("floats", type=Path)
    sub.add_argument("--checkpoint", type=Path)
    sub = command("quantise", "write int8 graphs from the float ones", network=True)
    sub.add_argument("floats", type=Path)
    sub.add_argument("--out", type=Path, default=WEIGHTS)
    command("lexicon", "write the lexicon")
    sub = command("weigh", "print what each trait of a word or line is worth, for the shipped networks and lexicon")
    sub.add_argument("unit", choices=_WEIGHERS)
    return parser


def main() -> None:
    given = _parser().parse_args()
    torch.set_num_threads(getattr(given, "threads", 1))
    if given.command != "train":
        random.seed(0)
        np.random.seed(0)
    if given.command in ("train", "export"):
        given.checkpoint = given.checkpoint or CHECKPOINTS / f"{given.network}.pt"
    match given.command:
        case "gather":
            gather.gather(given.material, given.real)
        case "synthesise":
            from askew_training.validation import write_sets

            write_sets(Material(given.material, held_out=True), given.out)
        case "train":
            recipe = train.RECIPES[given.network]
            train.train(
                recipe,
                given.material,
                given.checkpoint,
                given.minutes,
                given.rate,
                given.cool,
                given.workers,
                given.compile,
            )
        case "export":
            export.export(given.network, given.checkpoint, given.floats)
        case "quantise":
            export.quantise(given.network, given.floats, given.out, Material(given.material))
        case "lexicon":
            word_lists.write_lexicon(Material(given.material), WEIGHTS)
        case "weigh":
            print(json.dumps(_WEIGHERS[given.unit](Material(given.material, held_out=True)), indent=4))


if __name__ == "__main__":
    main()
