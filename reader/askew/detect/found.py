"""Lines of text as the detector finds them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from askew.geometry import Floats, wrap


@dataclass(frozen=True)
class Found:
    boxes: Floats
    bends: Floats
    scores: Floats
    """The chance that each is text."""
    upright: Floats
    """The log odds that each box's angle is right, and not its opposite."""

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, chosen: np.ndarray | list[int] | slice) -> "Found":
        return Found(self.boxes[chosen], self.bends[chosen], self.scores[chosen], self.upright[chosen])

    def flipped(self, where: np.ndarray | bool = True) -> "Found":
        boxes, sign = self.boxes.copy(), np.where(where, -1, 1)
        boxes[:, 4] = wrap(boxes[:, 4] + 180 * np.asarray(where))
        return Found(boxes, self.bends * sign, self.scores, self.upright * sign)

    def scaled(self, factor: float) -> "Found":
        return replace(self, boxes=self.boxes * (factor, factor, factor, factor, 1), bends=self.bends / factor)


def join(parts: Sequence[Found]) -> Found:
    return Found(
        *(np.concatenate([getattr(part, field.name) for part in (NOTHING, *parts)]) for field in fields(Found))
    )


NOTHING = Found(np.zeros((0, 5)), np.zeros(0), np.zeros(0), np.zeros(0))
