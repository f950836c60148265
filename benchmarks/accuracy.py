"""Score `askew read` on the test sets.

python benchmarks/accuracy.py EVAL [SET[:LANGUAGE][@DEGREES]...] [--peer NAME] [--floats FOLDER] [--limit N]

ASKEW_PACKS decides which packs take part.
"""

import argparse
from functools import partial
from pathlib import Path

from scoring import ASKEW, heading, peer, row, score_command, score_function

import askew
from askew.geometry import Pixels
from askew_models.runtime import WEIGHTS

SETS = """screens screens@180 layouts layouts@180 screens-world web-images web-images@180 signs signs@180 curved street
receipts scans crops crops@180 no-text"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("evaluation", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS.split())
    parser.add_argument("--peer", action="append", default=[], help="score this peer too")
    parser.add_argument("--floats", type=Path, help="compare int8 with these float graphs, in this process")
    parser.add_argument("--limit", type=int, default=9999, help="take only the first pictures of each set")
    given = parser.parse_args()
    heading("set", "engine", "figures")
    for title in given.sets:
        name, _, degrees = title.partition("@")
        turn = int(degrees or 0)
        if given.floats or ":" in name:
            for engine, weights in ({"int8": WEIGHTS} | ({"float": given.floats} if given.floats else {})).items():
                read = partial(_lines, askew.Reader(weights=weights))
                show(title, engine, score_function(given.evaluation, name, read, turn, given.limit))
        else:
            engines = {"askew": ASKEW} | {each: peer(given.evaluation, each) for each in given.peer}
            for engine, command in engines.items():
                show(title, engine, score_command(given.evaluation, name, command, turn, given.limit))


def _lines(reader: askew.Reader, pixels: Pixels) -> tuple[askew.Line, ...]:
    return reader.read(pixels).lines


def show(title: str, engine: str, figures: dict) -> None:
    row(
        title,
        engine,
        ", ".join(f"{key} {value}" for key, value in figures.items() if key not in ("set", "rotate", "images")),
    )


if __name__ == "__main__":
    main()
