"""The detector's batches: views of scenes at any angle and scale, with their targets."""

import random
from collections.abc import Callable, Iterator

import numpy as np

from askew import geometry
from askew.detect import anchors
from askew_training import assignment
from askew_training.synth import pictures, screens, wear
from askew_training.synth.material import Material
from askew_training.synth.paint import any_colour, chance, log_uniform
from askew_training.synth.pool import Pool
from askew_training.synth.scene import Scene, shift, turn

SIDE = 256
VIEWS = 16
_LINES_PER_VIEW = 6


def _side() -> int:
    return random.randrange(200, 400)


class ViewSource:
    """Draws views by kind. `turned` is the share of them at a random angle."""

    def __init__(self, material: Material, turned: float) -> None:
        self.turned = turned
        self._draw: dict[str, Callable[[], Scene]] = {
            "screen": Pool(lambda: [screens.screen(material, 384, 384)], 1500, 12).draw,
            "vertical": Pool(lambda: [screens.vertical_panel(material, 300, 300)], 100, 12).draw,
            "paper": Pool(lambda: [screens.paper(material, 400, 400)], 400, 12).draw,
            "picture": Pool(lambda: [pictures.picture(material, _side(), _side())], 3000, 9).draw,
            "page": lambda: random.choice(material.pages),
            "street": lambda: random.choice(material.street),
            "nothing": lambda: Scene(random.choice(material.photos)),
        }

    def view(self, kind: str) -> Scene:
        scene = self._draw[kind]()
        if kind in ("page", "screen", "paper", "street") and chance(0.2 if kind == "page" else 0.05):
            # As a coarse level sees it: small text must not be taken for larger text there.
            scene = scene.resized(log_uniform(0.08, 0.55) if kind == "page" else log_uniform(0.25, 0.6))
        angle = random.uniform(-180, 180) if chance(self.turned) else 0
        angle = round(angle / 90) * 90 if chance(0.15) else angle
        crisp = kind in ("screen", "page", "vertical") and chance(0.7)
        scale = 1.0 if crisp else log_uniform(0.7, 2.2 if chance(0.5) else 1.2)
        size = np.array(scene.size)
        centre = size / 2 + np.random.uniform(-0.5, 0.5, 2) * np.maximum(size - 0.8 * SIDE / scale, 0.2 * size)
        if kind in ("page", "street") and scene.labels and chance(0.75):
            centre = random.choice(random.choice(scene.labels).rails)[0] + np.random.uniform(-90, 90, 2) / scale
        reach = 0.75 * SIDE / scale
        labels = [label for label in scene.labels if _comes_near(label.rails[:, 0], centre, reach)]
        matrix = shift(SIDE / 2, SIDE / 2) @ turn(angle, scale) @ shift(*-centre.round())
        view = Scene(scene.pixels, labels, scene.ignored).warped(matrix, (SIDE, SIDE), any_colour(0.8))
        view.pixels = wear.recoloured(view.pixels)
        return view


def _comes_near(points: geometry.Floats, centre: geometry.Floats, reach: float) -> bool:
    return bool(np.abs(points - centre).max(1).min() < reach)


def _proposals(view: Scene) -> dict[str, np.ndarray]:
    """Some lines' boxes as the first stage might give them, and the deltas that would mend them."""
    boxes, true_ends = assignment.whole_lines(view)
    chosen = np.random.permutation(len(boxes))[:_LINES_PER_VIEW]
    boxes, true_ends = boxes[chosen], true_ends[chosen]
    against = np.abs(geometry.wrap(boxes[:, 4] - 15 - np.random.uniform(-15, 15, len(boxes)))) > 90
    boxes[:, 4] += 180 * against
    true_ends = np.where(against[:, None], true_ends[:, ::-1], true_ends)
    rough = anchors.tighten(boxes, np.random.laplace(0, (0.13, 0.13, 0.04, 0.06), (len(boxes), 4)).clip(-0.8, 0.8))
    along, down = (((boxes[:, :2] - rough[:, :2]) * axis).sum(1) for axis in geometry.axes(rough[:, 4]))
    growth = (boxes[:, 2] - rough[:, 2]) / 2
    moves = np.column_stack([along - growth, along + growth, down]) / rough[:, 3:4]
    return {
        "boxes": rough,
        "box_deltas": np.column_stack([moves, np.log(boxes[:, 3] / rough[:, 3])]),
        "box_deltas_known": np.column_stack([true_ends, np.ones((len(boxes), 2))]),
        "box_against": against,
    }


def scene_batches(material: Material, mix: dict[str, float], turned: float) -> Iterator[dict[str, np.ndarray]]:
    """Endless batches. `mix` gives each kind's share of the views."""
    source = ViewSource(material, turned)
    while True:
        parts = []
        for number, kind in enumerate(random.choices(list(mix), list(mix.values()), k=VIEWS)):
            view = source.view(kind)
            targets, proposals = assignment.cell_targets(view), _proposals(view)
            some = np.random.permutation(len(targets.cells))[:100]
            parts.append(
                {
                    "pictures": view.pixels[None],
                    "is_text": targets.is_text,
                    "weight": targets.weight,
                    "cells": targets.cells[some] + number * len(targets.weight),
                    "local": targets.local[some],
                    "box_views": np.full(len(proposals["boxes"]), number),
                    **proposals,
                }
            )
        batch = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
        batch["fits"], batch["deltas"], batch["against"] = assignment.assign_anchors(batch.pop("local"))
        yield {key: each.astype(np.float32) if each.dtype in (float, bool) else each for key, each in batch.items()}
