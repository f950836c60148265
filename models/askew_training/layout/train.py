"""Train the reading-order network on rendered pages, and write its weights."""

import argparse
import time
from collections import defaultdict
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from askew.geometry import Floats
from askew.layout.frames import Frame, level
from askew.layout.graph import DOWN, RIGHT, Graph
from askew.layout.network import REACHES, ROLES, WEIGHTS, Network

from .samples import PASSAGE, ROLE, labelled_pages, segments, variant

STATE, MESSAGE = 48, 12
PAGES_A_STEP = 12
REUSE = 3
"""Making a sample costs as much as learning from it, so each is used this many times."""
Sample = dict[str, np.ndarray]
_NODE_NUMBERS = ("neighbours", "rivals", "steps")


class Learner(Network):
    @staticmethod
    def take(rows: Tensor, indices: Tensor) -> Tensor:
        return rows.index_select(0, indices)

    @staticmethod
    def multiply(rows: Tensor, matrix: Tensor) -> Tensor:
        return rows @ matrix


def initial_weights(example: Sample) -> dict[str, Tensor]:
    shapes = {"input": (example["features"].shape[1], STATE), "role": (STATE, len(ROLES))}
    for n in range(len(REACHES)):
        shapes |= {f"say{n}": (STATE, MESSAGE), f"hear{n}": (example["neighbours"].shape[1] * MESSAGE, STATE)}
        shapes |= {f"keep{n}": (STATE, STATE), f"update{n}": (STATE, STATE)}
    for name, outputs in (("order", 1), ("break", 4)):
        shapes |= {f"{name}_a": (STATE, STATE), f"{name}_b": (STATE, STATE), name: (STATE, outputs)}
        shapes[f"{name}_relation"] = (example["step_relations"].shape[1], STATE)
    return {
        name: torch.randn(inputs + 1, outputs) * (0.3 if name.startswith("update") else 1) / inputs**0.5
        for name, (inputs, outputs) in shapes.items()
    }


def load_pages(folder: Path, rng: np.random.Generator) -> dict[str, list[Floats]]:
    families = defaultdict(list)
    for row in labelled_pages(folder):
        lines = segments(row["items"], rng.uniform(0.7, 1.3))
        families[row["family"]].append(
            np.array([[*line["box"], *line["nest"], ROLES.index(line["role"])] for line in lines])
        )
    return families


def sample(page: Floats) -> Sample:
    """A page's graph, with the right answer to each question that the network is asked."""
    graph = Graph(level(page[:, :PASSAGE], Frame(0, np.arange(len(page))), False))
    nests, roles = page[graph.rows, PASSAGE:ROLE], page[graph.rows, ROLE].astype(int)
    is_text = roles >= 0
    rivals = np.stack(graph.rivals(), 1)
    rivals = rivals[is_text[rivals].all(1)]
    a, b = rivals.T
    # Style sheets float some things to the right that come first in the source. A reader goes by what is seen.
    precedes = (graph.rows[a] < graph.rows[b]) | (graph.y[a] - graph.y[b] < 0.3)
    # Besides the true steps, some of those that are taken when the user asks for rows or for columns.
    order, some = np.argsort(graph.rows), np.arange(0, len(graph), 4)
    steps = np.vstack(
        [np.c_[order[:-1], order[1:]], *(np.c_[some, graph.neighbours[some, to]] for to in (DOWN, RIGHT))]
    )
    steps = steps[is_text[steps].all(1) & (steps[:, 0] != steps[:, 1])]
    return {
        "features": graph.features().astype(np.float16),
        "neighbours": graph.neighbours,
        "roles": roles,
        "rivals": rivals,
        "rival_relations": graph.relations(*rivals.T).astype(np.float16),
        "precedes": precedes.astype(np.float16),
        "steps": steps,
        "step_relations": graph.relations(*steps.T).astype(np.float16),
        "breaks": (nests[steps[:, 0]] != nests[steps[:, 1]]).sum(1),
    }


def losses(network: Learner, samples: list[Sample]) -> Tensor:
    offsets = np.cumsum([0] + [len(one["roles"]) for one in samples[:-1]])
    batch = {}
    for key in samples[0]:
        parts = [one[key] + at if key in _NODE_NUMBERS else one[key] for one, at in zip(samples, offsets, strict=True)]
        values = torch.from_numpy(np.concatenate(parts))
        batch[key] = values.float() if values.is_floating_point() else values
    state = network.embed(batch["features"], batch["neighbours"])
    rivals, steps = batch["rivals"].T, batch["steps"].T
    odds = network.precedence(state, rivals[0], rivals[1], batch["rival_relations"])
    breaks = network.breaks(state, steps[0], steps[1], batch["step_relations"])
    return torch.stack(
        [
            4 * binary_cross_entropy_with_logits(odds, batch["precedes"]),
            cross_entropy(breaks, batch["breaks"]),
            0.4 * cross_entropy(network.roles(state), batch["roles"], ignore_index=-1),
        ]
    )


def train(
    families: dict[str, list[Floats]], steps: int, rate: float, rng: np.random.Generator, start: Path | None
) -> dict[str, Tensor]:
    pages, sidebars = list(chain(*families.values())), families["menu"]

    def fresh() -> Sample:
        return sample(variant(pages, sidebars, rng))

    pool = [fresh() for _ in range(2000)]
    weights = initial_weights(pool[0])
    if start:
        weights = {name: torch.from_numpy(values).float() for name, values in np.load(start).items()}
    optimiser = torch.optim.AdamW(
        [values.requires_grad_() for values in weights.values()], weight_decay=0.03, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08, anneal_strategy="linear")
    recent = []
    for step in range(1, steps + 1):
        for n in rng.integers(len(pool), size=PAGES_A_STEP // REUSE):
            pool[n] = fresh()
        parts = losses(Learner(weights), [pool[n] for n in rng.integers(len(pool), size=PAGES_A_STEP)])
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1, foreach=True)
        optimiser.step()
        schedule.step()
        recent.append(parts.detach().numpy())
        if step % 500 == 0:
            print(
                f"step {step}, {time.process_time():.0f} s: order, breaks, roles", np.mean(recent[-500:], 0), flush=True
            )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder that askew_training.layout.render wrote")
    parser.add_argument("--steps", type=int, default=35_000)
    parser.add_argument("--rate", type=float, default=4e-3, help="the peak learning rate")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    rng = np.random.default_rng(arguments.seed)
    weights = train(load_pages(arguments.pages, rng), arguments.steps, arguments.rate, rng, arguments.start)
    halves = {name: values.detach().half().numpy() for name, values in weights.items()}
    np.savez(arguments.out, allow_pickle=False, **halves)


if __name__ == "__main__":
    main()
