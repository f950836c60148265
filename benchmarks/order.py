"""Measure reading order alone: labelled boxes go in shuffled, turned and as noisy as a detector's.

order     of the steps from one line to the next, the share taken
breaks    the same for steps down the page only, which is what score.py calls `order`
pages     the share of pages with every line in its place
joins     of the line breaks inside a passage, the share spoken without a pause
pauses    of the steps from one passage to the next, the share spoken with one
headings  F1 over lines
ms        processor time to plan a page; last come long pages, made by stacking the set's
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path
from timeit import repeat
from typing import Any

import numpy as np

from askew import layout
from askew.geometry import Floats, corners
from askew.results import Block, Line, Word
from askew_training.layout.samples import Item, disturb, labelled_pages, segments


def read(items: list[Item], boxes: Floats, rng: np.random.Generator) -> tuple[list[Line], list[Block], float]:
    """The lines in their true order, the blocks that they are put in, and the time that planning took."""
    lines = []
    for item, corner in zip(items, corners(boxes).tolist(), strict=True):
        quad: Any = tuple(map(tuple, corner))
        lines.append(Line(item["text"], 1, quad, tuple(Word(text, 1, quad) for text in item["text"].split())))
    shuffled = rng.permutation(len(items))
    start = time.process_time()
    groups = layout.plan(boxes[shuffled])
    seconds = time.process_time() - start
    blocks = [layout.compose(group, [lines[shuffled[n]] for n in group.indices]) for group in groups]
    return lines, list(filter(None, blocks)), seconds


def judge(items: list[Item], lines: list[Line], blocks: list[Block]) -> Iterator[tuple[str, bool]]:
    ranks = {id(line): n for n, line in enumerate(line for block in blocks for line in block.lines)}
    owners = {id(line): block for block in blocks for line in block.lines}
    spans = {id(span.word): span for block in blocks for span in block.spans}
    yield "pages", all(ranks[id(line)] == n for n, line in enumerate(lines))
    for (a, first), (b, second) in pairwise(zip(items, lines, strict=True)):
        follows, block = ranks[id(second)] == ranks[id(first)] + 1, owners[id(first)]
        drop = (b["box"][1] - a["box"][1]) / a["box"][3]
        yield "order", follows
        if 0.7 < drop < 4:
            yield "breaks", follows
        if "nest" in a and follows:
            between = block.text[spans[id(first.words[-1])].end : spans[id(second.words[0])].start]
            joined = block is owners[id(second)] and between in ("", " ")
            if a["nest"] != b["nest"]:
                yield "pauses", not joined
            elif abs(drop) > 0.7:
                yield "joins", joined
    for item, line in zip(items, lines, strict=True):
        if "role" in item:
            said, true = owners[id(line)].kind == "heading", item["role"] == "heading"
            yield from [("headings", said == true)] * (said + true)


def seconds_to_plan(pages: list[Floats], count: int) -> float:
    """The best of five, for a page of `count` lines."""
    boxes = np.zeros((0, 5))
    for page in cycle(pages):
        if len(boxes) >= count:
            break
        boxes = np.vstack([boxes, page + np.array([0, boxes[:, 1].max(initial=0) + 40, 0, 0, 0])])
    return min(repeat(lambda: layout.plan(boxes[:count]), timer=time.process_time, repeat=5, number=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path, help="a folder with a labels.jsonl whose items stand in reading order")
    parser.add_argument("--noise", type=float, default=1, help="a factor on the noise; 0 for none")
    parser.add_argument("--rotate", type=float, default=180, help="the largest turn, in degrees")
    arguments = parser.parse_args()
    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    pages = []
    for seed, row in enumerate(labelled_pages(arguments.set)):
        items, rng = segments([item for item in row["items"] if item["text"].strip()]), np.random.default_rng(seed)
        pages.append(np.array([item["box"] for item in items]))
        boxes = disturb(pages[-1], rng, arguments.noise, rng.uniform(-arguments.rotate, arguments.rotate))
        lines, blocks, seconds = read(items, boxes, rng)
        scores = [(name, 100.0 * right) for name, right in judge(items, lines, blocks)] + [("ms", 1000 * seconds)]
        for family in {row.get("family", "all"), "all"}:
            for name, score in scores:
                results[family][name].append(score)
    names = [name for name in ("order", "breaks", "pages", "joins", "pauses", "headings", "ms") if results["all"][name]]
    print(" " * 24 + "".join(f"{name:>9}" for name in names))
    for family in sorted(results, key=lambda family: family == "all"):
        means = (f"{np.mean(own):9.1f}" if (own := results[family][name]) else " " * 9 for name in names)
        print(f"{family:24}" + "".join(means))
    for count in (200, 5000):
        print(f"{count} lines: {1000 * seconds_to_plan(pages, count):.1f} ms")


if __name__ == "__main__":
    main()
