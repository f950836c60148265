"""The parts of training that must agree with reading, or with PyTorch's own."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from askew import geometry
from askew.detect import anchors
from askew.detect.linking import link
from askew.recognize.alphabet import SCRIPT_MARKS
from askew_training import assignment
from askew_training.line_batches import transcribe
from askew_training.networks.detector import rroi_align
from askew_training.synth.scene import Scene, straight_label


@pytest.mark.parametrize("angle", range(-180, 180, 25))
@pytest.mark.parametrize("height", [9, 22, 55])
def test_perfect_outputs_give_the_box_back(angle, height):
    box = np.array([131.0, 125, 190, height, angle])
    label = straight_label("word", geometry.corners(box), np.linspace(0, 1, 5))
    targets = assignment.cell_targets(Scene(np.zeros((256, 256, 3), np.uint8), [label]))
    fits, deltas, against = assignment.assign_anchors(targets.local)
    assert (np.abs(geometry.wrap(anchors.ANCHORS[fits.any(0), 1] - angle, 180)) < assignment.MAX_ANGLE_DIFFERENCE).all()
    centres = anchors.cell_centres(targets.cells, 32)
    proposals, flips = anchors.best_proposals(centres, np.dstack([fits, deltas, against * 2 - 1]))
    found = link(centres, proposals, np.ones(len(centres)), flips)
    (result,) = found.flipped(found.upright < 0).boxes
    assert geometry.corners(result) == pytest.approx(geometry.corners(box), abs=2)


def test_rroi_align_agrees_with_grid_sample():
    features = torch.randn(1, 20, 30, 5, generator=torch.Generator().manual_seed(0))
    boxes = np.random.default_rng(0).uniform((0, 0, 10, 8, -180), (240, 160, 200, 50, 180), (40, 5))
    points = torch.from_numpy(anchors.sample_points(boxes))
    grid = ((points + 0.5) / torch.tensor([15, 10]) - 1).reshape(1, 40, -1, 2)
    expected = functional.grid_sample(features.permute(0, 3, 1, 2), grid, padding_mode="border", align_corners=False)
    assert torch.allclose(
        rroi_align(features, points, torch.tensor(0)).flatten(1, 2), expected[0].permute(1, 2, 0), atol=1e-4
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Москва", "Mocквa"),
        ("設定を開く。", SCRIPT_MARKS["Jpan"]),
        ("打开 PDF 文件", f"{SCRIPT_MARKS['Hani']} PDF {SCRIPT_MARKS['Hani']}"),
        ("افتح PDF", None),
    ],
)
def test_what_the_recognizer_is_to_write(text, written):
    assert transcribe(text) == written
