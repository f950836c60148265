"""The fully convolutional line recognizer."""

import unicodedata
from collections import OrderedDict

import torch
from torch import Tensor, nn
from torch.nn import functional

from askew.recognize.alphabet import CLASSES
from askew_training.networks.layers import Residual, Stem, conv

_WIDTH = 192


def _along(step: int) -> nn.Module:
    return Residual(conv(_WIDTH, _WIDTH, (1, 3), pad=(0, step), dilate=(1, step)))


def _parts_of_classes() -> Tensor:
    """Each class's parts: ệ is itself, e, a dot below and a circumflex. So rare letters learn from common ones."""
    parts = [{shape, *unicodedata.normalize("NFD", shape)} for shape in CLASSES]
    known = sorted(set().union(*parts))
    return torch.tensor([[(part in own) / len(own) ** 0.5 for part in known] for own in parts])


class Recognizer(nn.Module):
    parts: Tensor

    def __init__(self, deep: bool = False) -> None:
        """The deep one has four more blocks, which start near zero: it can carry on from the other's checkpoint."""
        super().__init__()
        layers = {
            "0": Stem(32, 2),
            "1": conv(32, 64, stride=2),
            "2": Residual(conv(64, 64)),
            "2 deep": Residual(conv(64, 64)),
            "3": conv(64, 96, stride=(2, 1)),
            "3 deep": Residual(conv(96, 96)),
            "4": conv(96, _WIDTH, (3, 1), pad=0),
            "5": _along(1),
            "6": _along(2),
            "6 deep": _along(1),
            "7": _along(4),
            "7 deep": _along(3),
            "8": _along(1),
        }
        for name, layer in layers.items():
            if "deep" in name:
                nn.init.constant_(layer.get_parameter("inner.1.weight"), 0.05)
        self.body = nn.Sequential(OrderedDict(pair for pair in layers.items() if deep or "deep" not in pair[0]))
        self.register_buffer("parts", _parts_of_classes(), persistent=False)
        self.part_weights = nn.Parameter(torch.randn(self.parts.shape[1], _WIDTH) * 0.01)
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
