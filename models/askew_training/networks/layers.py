"""Layers that both networks use. Plain convolutions only: they train and run in int8 faster than depthwise ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional

Pair = int | tuple[int, int]

# Blue, green and red to brightness and two colour differences, each with a spread near one.
_OPPONENTS = torch.tensor([[0.15, 0.55, 0.3], [0.5, -0.25, -0.25], [0.0, -0.5, 0.5]]) / 64


def conv(inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, pad: Pair = 1, dilate: Pair = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pad, dilate, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, x: Tensor) -> Tensor:
        return x + self.inner(x)


class Stem(nn.Module):
    """A 4 x 4 convolution on raw pixels. Normalising is part of its weights, so int8 takes the picture as it is."""

    def __init__(self, outputs: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.kernel = nn.Parameter(torch.randn(outputs, 3, 4, 4) / 7)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)

    def weight(self) -> Tensor:
        return torch.einsum("ocyx,cb->obyx", self.kernel, _OPPONENTS.to(self.kernel))

    def forward(self, pixels: Tensor) -> Tensor:
        """From (batch, height, width, 3) bytes."""
        x = pixels.permute(0, 3, 1, 2).to(self.kernel.dtype)
        return self.norm(functional.conv2d(x, self.weight(), None, self.stride, (4 - self.stride) // 2)).relu_()
