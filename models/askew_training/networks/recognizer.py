"""The fully convolutional line recognizer."""

import unicodedata

import torch
from torch import Tensor, nn
from torch.nn import functional

from askew.recognize.alphabet import CLASSES
from askew_training.networks.layers import Residual, Stem, conv


def _parts_of_classes() -> Tensor:
    """Which parts make each class: ệ is itself, e, a dot below and a circumflex. Rare letters learn from common ones."""
    parts = [{shape, *unicodedata.normalize("NFD", shape)} for shape in CLASSES]
    known = sorted(set().union(*parts))
    return torch.tensor([[(part in own) / len(own) ** 0.5 for part in known] for own in parts])


class Recognizer(nn.Module):
    parts: Tensor

    def __init__(self, widths: tuple[int, int, int, int] = (32, 64, 96, 192), reach: tuple[int, ...] = (1, 2, 4, 1)):
        super().__init__()
        a, b, c, d = widths
        self.body = nn.Sequential(
            Stem(a, 2),
            conv(a, b, stride=2),
            Residual(conv(b, b)),
            conv(b, c, stride=(2, 1)),
            conv(c, d, (3, 1), pad=0),
            *(Residual(conv(d, d, (1, 3), pad=(0, step), dilate=(1, step))) for step in reach),
        )
        self.register_buffer("parts", _parts_of_classes(), persistent=False)
        self.part_weights = nn.Parameter(torch.randn(self.parts.shape[1], d) * 0.01)
        self.bias = nn.Parameter(torch.tensor([5.0] + [2.0 * shape.isascii() for shape in CLASSES[1:]]))

    def weight(self) -> Tensor:
        return self.parts @ self.part_weights

    def forward(self, strips: Tensor) -> Tensor:
        """(batch, steps, classes) logits."""
        return functional.linear(self.body(strips)[:, :, 0].transpose(1, 2), self.weight(), self.bias)

    def with_totals(self, strip: Tensor) -> tuple[Tensor, Tensor]:
        """One strip's logits, and the logarithm of each step's softmax denominator."""
        logits = self(strip)[0].float()
        return logits, logits.logsumexp(1)

    def compile_body(self) -> None:
        self.with_totals = torch.compile(self.with_totals)  # type: ignore[method-assign]

    def classifier(self) -> nn.Module:
        """What follows the body, with the parts summed into one matrix."""
        return _Classifier(self.weight().detach(), self.bias.detach())


class _Classifier(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.linear = nn.Linear(*weight.shape[::-1])
        self.linear.load_state_dict({"weight": weight, "bias": bias})

    def forward(self, features: Tensor) -> Tensor:
        return self.linear(features.permute(0, 2, 3, 1).squeeze(1))
