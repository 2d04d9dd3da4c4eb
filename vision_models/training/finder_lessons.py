"""Batches and losses for the finder."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from tray.vision.finder import CELL_PX, DIE_PX, as_batch
from vision_models.training.fitting import forward
from vision_models.training.render.arrays import Array, Rng
from vision_models.training.scenes import SIDE, recoloured, sizes
from vision_models.training.shards import Scene

_BATCH = 32
_SIDES = (56, 64, 72, 72, 80, 80, 88, 96, 112)
_ZOOMED_SHARE = 0.06


def finder_losses(net: nn.Module, scenes: Sequence[Scene], rng: Rng) -> dict[str, Tensor]:
    side = int(rng.choice(_SIDES))
    pictures, answers = zip(
        *(_lesson(scenes[n], side, rng) for n in rng.integers(len(scenes), size=_BATCH)), strict=True
    )
    cells, truth = forward(net, as_batch(list(pictures))), torch.from_numpy(np.stack(answers))
    centre, counted = truth[:, 0], truth[:, 4]
    error = binary_cross_entropy_with_logits(cells[:, 0], centre, reduction="none")
    # Focal: the many easy cells of bare floor must not drown the few hard ones.
    focus = (cells[:, 0].sigmoid() - centre).abs()
    centres = centre.sum() + 1
    return {
        "centre": (error * focus * counted * (1 + centre)).sum() / centres,
        "place": ((cells[:, 1:] - truth[:, 1:4]).abs() * torch.tensor([0.5, 0.5, 2])[:, None, None])
        .sum(1)
        .mul(centre)
        .sum()
        / centres,
    }


def _lesson(scene: Scene, side: int, rng: Rng) -> tuple[Array, Array]:
    """A picture, and for each cell: is it a centre, the way there, the log size, and does it count."""
    answer = np.zeros((5, side // CELL_PX, side // CELL_PX), np.float32)
    answer[4] = 1
    picture, truths = scene.picture, scene.truths
    if rng.random() < _ZOOMED_SHARE:
        # So close that pips are as large as dice should be.
        width = int(side / rng.uniform(2, 4))
        left, top = rng.integers(SIDE - width, size=2)
        return recoloured(
            cv2.resize(picture[top : top + width, left : left + width], (side, side)), rng
        ), answer
    scale = side / SIDE
    picture = cv2.resize(
        picture, (side, side), interpolation=cv2.INTER_AREA if scale < 0.45 else cv2.INTER_LINEAR
    )
    centres = (truths["centre"] + 0.5) * scale - 0.5
    if not scene.upright and rng.random() < 0.5:
        picture, centres = cv2.transpose(picture), centres[:, ::-1]
    for axis in range(1 if scene.upright else 2):
        if rng.random() < 0.5:
            picture = cv2.flip(picture, 1 - axis)
            centres[:, axis] = side - 1 - centres[:, axis]
    if len(truths):
        _mark(answer, centres / CELL_PX, sizes(truths) * scale, truths)
    return recoloured(picture, rng), answer


def _mark(answer: Array, centres: Array, size_px: Array, truths: Array) -> None:
    axis = np.arange(answer.shape[1], dtype=np.float32)
    dx, dy = centres[:, 0, None, None] - axis, centres[:, 1, None, None] - axis[:, None]
    distances = np.hypot(dx, dy)
    nearest, distance = distances.argmin(0), distances.min(0)
    size = size_px[nearest]
    findable = ((truths["shown"] > 0.3) & (truths["contrast"] > 11))[nearest]
    centre = (distance < np.maximum(0.75, size * 0.17 / CELL_PX)) & findable
    answer[0] = centre
    answer[1], answer[2] = centres[nearest, 0] - axis, centres[nearest, 1] - axis[:, None]
    answer[3] = np.log(size / DIE_PX)
    answer[4] = centre | (distance > size * np.where(findable, 0.33, 0.6) / CELL_PX)
