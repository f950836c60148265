"""The timed, resumable training loop."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset

from askew_training.line_batches import line_batches
from askew_training.losses import Batch, detector_losses, recognizer_losses
from askew_training.networks.detector import Detector
from askew_training.networks.recognizer import Recognizer
from askew_training.scene_batches import scene_batches
from askew_training.synth.material import Material

_WARM_UP_STEPS = 150
_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], nn.Module]
    batches: Callable[[Material], Iterator[dict[str, np.ndarray]]]
    losses: Callable[[Any, Batch], Batch]


def detector_recipe(turned: float = 0.5) -> Recipe:
    mix = {"screen": 22.0, "page": 10, "vertical": 1, "paper": 6, "picture": 42, "street": 10, "nothing": 9}
    return Recipe(Detector, partial(scene_batches, mix=mix, turned=turned), detector_losses)


def _recognizer_recipe(deep: bool, **mix: float) -> Recipe:
    return Recipe(partial(Recognizer, deep), partial(line_batches, mix=mix), recognizer_losses)


RECIPES = {
    "detector": detector_recipe(),
    "recognizer": _recognizer_recipe(False, screen=45, page=6, paper=12, sign=31, street=1, nothing=5),
    "careful": _recognizer_recipe(True, screen=45, page=2, paper=12, sign=35, street=1.5, nothing=4.5),
}


class _Batches(IterableDataset):
    def __init__(self, recipe: Recipe, material: Path) -> None:
        self.recipe, self.material = recipe, material

    def __iter__(self) -> Iterator[dict[str, np.ndarray]]:
        cv2.setNumThreads(1)
        np.random.seed(random.getrandbits(32))
        return self.recipe.batches(Material(self.material))


class _Optimiser:
    """Muon for the hidden layers' matrices, and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self.network = network
        self.hidden = [
            p
            for name, p in network.named_parameters()
            if p.ndim > 1 and min(p.shape[:2]) >= 32 and "out." not in name and "part_" not in name
        ]
        self.matrices = [self._matrix(p.data) for p in self.hidden]
        rest = [p for p in network.parameters() if not any(p is hidden for hidden in self.hidden)]
        self.parts = (
            torch.optim.Muon(self.matrices, weight_decay=0.05, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.005, fused=True),
        )

    @staticmethod
    def _matrix(tensor: Tensor) -> Tensor:
        """A view, as convolution weights are stored channels last."""
        return tensor.movedim(1, -1).flatten(1)

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        for matrix, parameter in zip(self.matrices, self.hidden, strict=True):
            matrix.grad = None if parameter.grad is None else self._matrix(parameter.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()
        self.network.zero_grad()


def load_network(recipe: Recipe, checkpoint: Path) -> nn.Module:
    network = recipe.build()
    network.load_state_dict(torch.load(checkpoint, "cpu")["weights"])
    return network.eval()


def _save(checkpoint: Path, weights: dict[str, Tensor], steps: int, minutes: float) -> None:
    halved = {name: each.half() if name.endswith("weight") else each for name, each in weights.items()}
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    torch.save({"weights": halved, "steps": steps, "minutes": minutes}, draft := checkpoint.with_suffix(".part"))
    draft.replace(checkpoint)


def train(
    recipe: Recipe,
    material: Path,
    checkpoint: Path,
    minutes: float,
    rate: float,
    cool: float,
    workers: int,
    compiled: bool,
) -> None:
    """Train for so many minutes, the last `cool` of them at a falling rate, and save a running average."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network, steps_before, minutes_before = recipe.build(), 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, "cpu")
        network.load_state_dict(saved["weights"], strict=False)
        steps_before, minutes_before = saved["steps"], saved["minutes"]
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    if compiled:
        network.compile_body()  # type: ignore[operator]
    optimiser, live = _Optimiser(network), network.state_dict()
    average = {name: each.clone() for name, each in live.items()}
    began = reported = time.monotonic()
    sums: Counter[str] = Counter()
    for step, batch in enumerate(DataLoader(_Batches(recipe, material), batch_size=None, num_workers=workers), 1):
        losses = recipe.losses(network, {key: each.to(device) for key, each in batch.items()})
        torch.stack(list(losses.values())).sum().backward()
        left = 1 - (time.monotonic() - began) / 60 / minutes
        optimiser.step(rate * min(1, step / _WARM_UP_STEPS, max(0.01, left / cool) if cool else 1))
        sums.update({"steps": 1, **{name: loss.item() for name, loss in losses.items()}})
        if step % 10 == 0 or left <= 0:
            for name, each in live.items():
                if each.is_floating_point():
                    average[name].lerp_(each, max(0.04, min(1, 80 / step)))
        if left <= 0 or time.monotonic() - reported > _SAVE_SECONDS:
            reported, count = time.monotonic(), sums.pop("steps")
            _save(checkpoint, average, steps_before + step, minutes_before + (reported - began) / 60)
            print(
                f"step {steps_before + step}:",
                *(f"{name} {total / count:.4f}" for name, total in sums.items()),
                flush=True,
            )
            sums.clear()
        if left <= 0:
            break
