"""What each network is trained to make small."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from askew.detect import anchors
from askew_training.networks.detector import Detector, rroi_align
from askew_training.networks.recognizer import Recognizer

Batch = dict[str, Tensor]
_MINED = 48


def _half(device: torch.device) -> torch.autocast:
    return torch.autocast(
        device.type, torch.bfloat16, enabled=device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    )


def recognizer_losses(network: Recognizer, batch: Batch) -> Batch:
    with _half(batch["strip"].device):
        logits, total = network.with_totals(batch["strip"])
    steps, classes, marks = batch["steps"], batch["classes"], batch["marks"]
    offsets = torch.arange(int(steps.max()), device=steps.device)[:, None]
    places = (batch["starts"] + offsets).clamp(max=len(logits) - 1)
    own = logits.take(places[..., None] * logits.shape[1] + classes.clamp(min=0)).masked_fill(classes < 0, -1e4)
    # CTC among a line's own classes, plus the cost of the probability that went to the others, is full CTC.
    among_own = functional.ctc_loss(
        own.log_softmax(-1), batch["targets"], steps, batch["lengths"], reduction="none", zero_infinity=True
    )
    elsewhere = ((total[places] - own.logsumexp(-1)) * (offsets < steps)).sum(0)
    of_lines = among_own + elsewhere
    # Some synthetic lines are past reading, and would drown what the others teach.
    trust = 1 / (1 + of_lines.detach() / (batch["lengths"] + 3))
    # CTC would settle for one step of a mark; a mark on every step shows how far it reaches.
    marked = ((total - logits.gather(1, marks.clamp(min=0)[:, None])[:, 0]) * (marks >= 0)).sum()
    characters = batch["lengths"].sum()
    return {"ctc": (of_lines * trust).sum() / characters, "marks": 0.2 * marked / characters}


def _mined_boxes(
    network: Detector, features: Tensor, scores: Tensor, batch: Batch
) -> tuple[np.ndarray, Tensor, Tensor]:
    """The first stage's proposals at its worst false alarms and on text, their views, and whether they are text."""
    alarms = scores.masked_fill((batch["is_text"] > 0) | (batch["weight"] == 0), -99).topk(2 * _MINED).indices
    on_text = torch.multinomial(batch["is_text"] * batch["weight"] ** 3 + 1e-9, _MINED // 2)
    cells = torch.cat([alarms[torch.randperm(len(alarms))[:_MINED]], on_text])
    _, rows, columns, channels = features.shape
    outputs = network.proposals(features.reshape(-1, channels)[cells].float()).cpu().numpy()
    centres = anchors.cell_centres(cells.cpu().numpy() % (rows * columns), columns)
    return anchors.best_proposals(centres, outputs)[0], cells // (rows * columns), batch["is_text"][cells]


def detector_losses(network: Detector, batch: Batch) -> Batch:
    with _half(batch["pictures"].device):
        features, scores = network.backbone(batch["pictures"])
    scores, features = scores.float().flatten(), features.float()
    misses = (scores.sigmoid() - batch["is_text"]).abs().detach()
    cell_weight = batch["weight"] * (0.25 + misses)
    losses = {"cells": 2 * cross_entropy(scores, batch["is_text"], cell_weight, reduction="sum") / (0.08 * len(scores))}

    outputs, fits = network.proposals(features.flatten(0, 2)[batch["cells"]]), batch["fits"]
    assigned, positives = outputs[fits > 0], fits.sum().clamp(min=1)
    errors = functional.smooth_l1_loss(assigned[:, 1:6], batch["deltas"][fits > 0], reduction="none", beta=0.05)
    losses["anchors"] = cross_entropy(outputs[..., 0], fits, reduction="sum") / positives * 0.3
    losses["proposals"] = (errors @ errors.new_tensor([0.6, 0.6, 2, 2, 1])).sum() / positives
    losses["up"] = 0.5 * cross_entropy(assigned[:, 6], batch["against"][fits > 0], reduction="sum") / positives

    with torch.no_grad():
        mined, mined_views, mined_is_text = _mined_boxes(network, features, scores, batch)
    boxes, lines = np.concatenate([batch["boxes"].cpu().numpy(), mined]), len(batch["boxes"])
    points, descriptions = (
        torch.from_numpy(make(boxes)).to(scores.device) for make in (anchors.sample_points, anchors.describe)
    )
    views = torch.cat([batch["box_views"], mined_views])[:, None, None]
    verdicts = network.second_stage(rroi_align(features, points, views), descriptions)
    errors = functional.smooth_l1_loss(verdicts[:lines, 2:], batch["box_deltas"], reduction="none", beta=0.03)
    losses["text"] = 0.3 * cross_entropy(verdicts[:, 0], torch.cat([mined_is_text.new_ones(lines), mined_is_text]))
    losses["box up"] = 0.2 * cross_entropy(verdicts[:lines, 1], batch["box_against"], reduction="sum") / max(1, lines)
    losses["boxes"] = 0.7 * (errors * batch["box_deltas_known"]).sum() / max(1, lines)
    return losses
