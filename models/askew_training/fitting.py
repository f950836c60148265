"""Small convex fits."""

from collections.abc import Callable

import torch
from torch import Tensor


def least(loss: Callable[[Tensor], Tensor], count: int) -> list[float]:
    """The so many figures at which the loss is least, to two places."""
    figures = torch.zeros(count, requires_grad=True)
    optimiser = torch.optim.LBFGS([figures], max_iter=300, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        (total := loss(figures)).backward()
        return total

    optimiser.step(step)
    return [round(figure, 2) for figure in figures.tolist()]
