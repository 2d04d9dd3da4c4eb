"""Batches and losses for the finder."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from tray.vision.crops import OUTSIDE, Pyramid
from tray.vision.opinions.finder import CELL_PX, DIE_PX, as_batch
from vision_models.training.fitting import forward
from vision_models.training.render.arrays import Array, Rng, log_uniform
from vision_models.training.scenes import SIDE, recoloured, sizes
from vision_models.training.shards import FINDABLE_SHARE, Scene, shares_within
from vision_models.training.subjects import PLAIN

_BATCH, _CANVAS_PX = 32, 72
# Dice within the first range of sizes are to be found, and those outside the second to be passed over.
_FOUND_PX, _EITHER_WAY_PX = (7.5, 27), (5, 42)
_PLACE_WEIGHTS = torch.tensor([0.5, 0.5, 2])[:, None, None]


class FinderLessons:
    """Windows on the scenes, with what lies outside them blank, as it is round a picture."""

    def __init__(self, scenes: Sequence[Scene], rng: Rng) -> None:
        self._scenes, self.memory = scenes, rng

    def losses(self, net: nn.Module) -> dict[str, Tensor]:
        """The net's errors on a new batch."""
        rng = self.memory
        pictures, answers = zip(
            *(_lesson(self._scenes[n], rng) for n in rng.integers(len(self._scenes), size=_BATCH)),
            strict=True,
        )
        cells, truth = forward(net, as_batch(list(pictures))), torch.from_numpy(np.stack(answers))
        centre, weight = truth[:, 0], truth[:, 4]
        error = binary_cross_entropy_with_logits(cells[:, 0], centre, reduction="none")
        # Focal: the many easy cells of bare floor must not drown the few hard ones.
        focus = (cells[:, 0].sigmoid() - centre).abs()
        off = ((cells[:, 1:] - truth[:, 1:4]).abs() * _PLACE_WEIGHTS).sum(1)
        centres = centre.sum() + 1
        return {"centre": (error * focus * weight).sum() / centres, "place": (off * centre).sum() / centres}


def _window(scene: Scene, rng: Rng) -> tuple[Array, Array, float]:
    """Its corner and its size in the scene, and how much to resize it."""
    draw = rng.random()
    if draw < 0.08 and len(scene.truths):
        # A picture that one die fills, or a whole picture as small as a die.
        die = rng.integers(len(scene.truths))
        size = sizes(scene.truths)[die] * (log_uniform(rng, 1, 6) * rng.uniform(0.95, 1.25, 2))
        return scene.truths["centre"][die] - size / 2, size, log_uniform(rng, 12, 28) / size.min()
    # Now and then so close that pips are as large as dice should be.
    scale = (
        rng.uniform(1.6, 4)
        if draw < 0.13
        else log_uniform(rng, 0.25, 0.7)
        if draw < 0.5
        else rng.uniform(0.3, 0.45)
    )
    size = np.minimum(_CANVAS_PX / scale, SIDE) * (
        rng.uniform(0.7, 1, 2) if rng.random() < 0.4 else np.ones(2)
    )
    return rng.uniform(0, SIDE - size), size, scale


def _lesson(scene: Scene, rng: Rng) -> tuple[Array, Array]:
    """A picture, and for each cell: is it a centre, the way there, the log size, and how much it counts."""
    corner, size, scale = _window(scene, rng)
    corner = corner.clip(0, SIDE - 8).astype(int)
    far = np.minimum(corner + np.maximum(size, 8), SIDE).astype(int)
    seen = Pyramid(scene.picture[corner[1] : far[1], corner[0] : far[0]]).shrunk(scale)[
        :_CANVAS_PX, :_CANVAS_PX
    ]
    left, top = rng.integers(_CANVAS_PX + 1 - np.array(seen.shape[1::-1]))
    picture = np.full((_CANVAS_PX, _CANVAS_PX, 3), OUTSIDE[0], np.uint8)
    picture[top : top + len(seen), left : left + seen.shape[1]] = recoloured(seen, rng)
    centres = (scene.truths["centre"] - corner + 0.5) * scale - 0.5 + (left, top)
    if not scene.upright and rng.random() < 0.5:
        picture, centres = picture.swapaxes(0, 1), centres[:, ::-1]
    for axis in range(1 if scene.upright else 2):
        if rng.random() < 0.5:
            picture = np.flip(picture, 1 - axis)
            centres[:, axis] = _CANVAS_PX - 1 - centres[:, axis]
    shares, size_px = shares_within(scene.truths, corner, far), sizes(scene.truths) * scale
    kept = (shares > 0) & (size_px > _EITHER_WAY_PX[0]) & (size_px < _EITHER_WAY_PX[1])
    return np.ascontiguousarray(picture), _answer(
        centres[kept] / CELL_PX, size_px[kept], shares[kept], scene.truths[kept]
    )


def _answer(centres: Array, size_px: Array, shares: Array, truths: Array) -> Array:
    axis = np.arange(_CANVAS_PX // CELL_PX, dtype=np.float32)
    answer = np.zeros((5, len(axis), len(axis)), np.float32)
    answer[4] = 1
    if not len(truths):
        return answer
    dx, dy = centres[:, 0, None, None] - axis, centres[:, 1, None, None] - axis[:, None]
    distances = np.hypot(dx, dy)
    nearest, distance = distances.argmin(0), distances.min(0)
    fits = (size_px > _FOUND_PX[0]) & (size_px < _FOUND_PX[1]) & (shares > FINDABLE_SHARE)
    findable = (fits & (truths["uncovered"] > 0.3) & (truths["contrast"] > 11))[nearest]
    size = size_px[nearest]
    centre = (distance < np.maximum(0.75, size * 0.17 / CELL_PX)) & findable
    answer[0] = centre
    answer[1], answer[2] = centres[nearest, 0] - axis, centres[nearest, 1] - axis[:, None]
    answer[3] = np.log(size / DIE_PX)
    # A plain die that is missed makes a silent error, where a false lead costs only a glance.
    weight = np.where(truths["contrast"] > PLAIN, 2.5, 1.2)[nearest]
    answer[4] = np.where(centre, weight, distance > size * np.where(findable, 0.33, 0.6) / CELL_PX)
    return answer
