"""The RRPN: a backbone, a proposal head over rotated anchors, and a second stage on RRoI-Align."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from askew.detect.anchors import ANCHORS, END_COLUMNS, ROWS
from askew_training.networks.layers import Residual, Stem, conv

FEATURES = 48
ANCHOR_OUTPUTS = 7
"""For each anchor: how well it fits, five box deltas, and whether the text runs against it."""


class Backbone(nn.Module):
    """Features at stride 8, and whether each cell is on a line of text."""

    def __init__(self) -> None:
        super().__init__()
        self.to_8 = nn.Sequential(Stem(32, 4), conv(32, FEATURES, stride=2), Residual(conv(FEATURES, FEATURES)))
        self.to_16 = nn.Sequential(conv(FEATURES, 64, stride=2), Residual(conv(64, 64)), Residual(conv(64, 64)))
        self.to_32 = nn.Sequential(
            conv(64, 96, stride=2), Residual(conv(96, 96)), Residual(conv(96, 96)), conv(96, 64, 1, pad=0)
        )
        self.back_at_16 = conv(64, FEATURES)
        self.back_at_8 = conv(FEATURES, FEATURES)
        self.objectness = nn.Conv2d(FEATURES, 1, 1)
        nn.init.constant_(self.objectness.get_parameter("bias"), -3)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, rows, columns, features) and (batch, rows, columns) logits."""
        at_8 = self.to_8(pictures)
        at_16 = self.to_16(at_8)
        at_16 = self.back_at_16(at_16 + functional.interpolate(self.to_32(at_16), scale_factor=2))
        features = self.back_at_8(at_8 + functional.interpolate(at_16, scale_factor=2))
        return features.permute(0, 2, 3, 1), self.objectness(features)[:, 0]


class ProposalHead(nn.Module):
    """Runs on cells of text alone, which are a small part of any picture."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(FEATURES, 128)
        self.out = nn.Linear(128, len(ANCHORS) * ANCHOR_OUTPUTS)

    def forward(self, cells: Tensor) -> Tensor:
        return self.out(self.hidden(cells).relu()).reshape(-1, len(ANCHORS), ANCHOR_OUTPUTS)


def rroi_align(features: Tensor, points: Tensor, pictures: Tensor) -> Tensor:
    """Bilinear samples of (batch, rows, columns, channels) features at (..., 2) points; the border repeats.

    It gathers four neighbours for each point. GridSample would first turn the whole int8 map into floats.
    """
    _, rows, columns, channels = features.shape
    flat = features.reshape(-1, channels)
    corner = points.floor()
    right, below = (points - corner).unsqueeze(-1).unbind(-2)
    x, y = corner.long().unbind(-1)

    def at(dx: int, dy: int) -> Tensor:
        index = (pictures * rows + (y + dy).clamp(0, rows - 1)) * columns + (x + dx).clamp(0, columns - 1)
        return functional.embedding(index, flat).float()

    return torch.lerp(torch.lerp(at(0, 0), at(1, 0), right), torch.lerp(at(0, 1), at(1, 1), right), below)


class SecondStage(nn.Module):
    """For each box: is it text, is it upside down, and four deltas that tighten it."""

    def __init__(self) -> None:
        super().__init__()
        self.column = nn.Linear(ROWS * FEATURES, 3 * 32)
        self.hidden = nn.Linear((2 * END_COLUMNS + 2) * 32 + 4, 96)
        self.out = nn.Linear(96, 6)

    def forward(self, samples: Tensor, descriptions: Tensor) -> Tensor:
        # The features are in the picture's frame. Weighting by the box's direction turns them into the box's own.
        plain, by_x, by_y = self.column(samples.flatten(2)).chunk(3, -1)
        columns = (plain + by_x * descriptions[:, None, :1] + by_y * descriptions[:, None, 1:2]).relu()
        start, inner, end = columns[:, :END_COLUMNS], columns[:, END_COLUMNS:-END_COLUMNS], columns[:, -END_COLUMNS:]
        summary = torch.cat([start.flatten(1), end.flatten(1), inner.mean(1), inner.amax(1), descriptions], 1)
        return self.out(self.hidden(summary).relu())


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.proposals = ProposalHead()
        self.second_stage = SecondStage()

    def compile_body(self) -> None:
        self.backbone.compile()
