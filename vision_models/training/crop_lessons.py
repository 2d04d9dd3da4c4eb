"""Batches and losses for the two nets that look at one thing at a time."""

import cmath
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from tray.vision.crops import Pose, Pyramid, normalised
from tray.vision.opinions import classes, faces
from vision_models.training.fitting import forward
from vision_models.training.render.arrays import Array, Rng
from vision_models.training.scenes import SIDE, recoloured
from vision_models.training.subjects import PLAIN, Subject, Subjects, spoilt

_BATCH = 128
# Most crops soon teach nothing, so this many in each batch are new views of things lately found hard.
_REPEATED, _HARD_LOSS = 28, 0.25
# Log size, centre, squash, angle and lean, in the order of faces.POSE.
_POSE_WEIGHTS = torch.tensor([2, 2, 2, 1.5, 1.5, 0.25, 0.25, 0.7, 0.7])
_SIZE_AND_CENTRE = slice(0, 3)


class _View(NamedTuple):
    """`pose` is the answer that the face net should give. A view that the frame cuts is not `whole`."""

    crop: Array
    whole: bool
    pose: list[float]


class _CropLessons:
    _DICE_SHARE: float

    def __init__(self, subjects: Subjects, rng: Rng) -> None:
        self._subjects = subjects
        self.memory = rng, deque[Subject](maxlen=5000)

    def losses(self, net: nn.Module) -> dict[str, Tensor]:
        """The net's errors on a new batch."""
        rng, hard = self.memory
        subjects = [hard[index] for index in rng.integers(len(hard), size=_REPEATED if hard else 0)]
        subjects += [self._subjects.draw(rng, self._DICE_SHARE) for _ in range(_BATCH - len(subjects))]
        views = [self._view(subject, rng) for subject in subjects]
        crops = [spoilt(view.crop, subject, rng) for view, subject in zip(views, subjects, strict=True)]
        answers = forward(net, normalised(crops)).flatten(1)
        shows = torch.tensor([subject.shows for subject in subjects])
        wrong = cross_entropy(answers[:, : classes.COUNT], shows, label_smoothing=0.002, reduction="none")
        fresh = list(zip(subjects, views, wrong.tolist(), strict=True))[_REPEATED:]
        hard.extend(
            each for each, view, loss in fresh if loss > _HARD_LOSS and view.whole and each.contrast > PLAIN
        )
        return {"class": wrong.mean(), **self._further_losses(answers, shows, subjects, views)}

    def _view(self, subject: Subject, rng: Rng) -> _View:
        raise NotImplementedError

    def _further_losses(
        self, answers: Tensor, shows: Tensor, subjects: list[Subject], views: list[_View]
    ) -> dict[str, Tensor]:
        return {}

    def _framed(self, subject: Subject, rng: Rng) -> tuple[Pyramid, Pose, bool]:
        """The subject's surroundings, its pose there, and whether it is whole.

        Sometimes the frame cuts it at a side or a corner, or fits closely all round it.
        """
        pose, draw = subject.pose, rng.random()
        reach = np.full(4, 1.6)  # Left, up, right and down, in edges.
        if draw < 0.04:
            reach = rng.uniform(0.48, 0.85) + rng.uniform(0, 0.12, 4)
        elif draw < 0.09:
            reach[rng.integers(4)] = rng.uniform(-0.15, 0.8)
        elif draw < 0.115:
            reach[rng.integers(2, size=2) * 2 + (0, 1)] = rng.uniform(0, 0.7, 2)
        sides = np.tile((pose.centre.real, pose.centre.imag), 2) + reach * (-1, -1, 1, 1) * pose.size
        left, top = sides[:2].clip(0, SIDE - 4).astype(int).tolist()
        right, bottom = np.maximum(sides[2:], (left + 4, top + 4)).astype(int).tolist()
        pyramid = Pyramid(
            recoloured(self._subjects.scenes[subject.scene].picture[top:bottom, left:right], rng)
        )
        pose = replace(pose, centre=pose.centre - complex(left, top))
        return pyramid, pose, pyramid.holds(pose.centre, -0.4 * pose.size)


class FaceLessons(_CropLessons):
    """Crops as roughly aimed as the finder's."""

    _DICE_SHARE = 0.66

    def _view(self, subject: Subject, rng: Rng) -> _View:
        pyramid, pose, whole = self._framed(subject, rng)
        spread = 0.04 if subject.shows == classes.NO_DIE else 0.05 if rng.random() < 0.7 else 0.12
        dx, dy, log_size = rng.normal(0, spread, 3).clip(-0.24, 0.24).tolist()
        upright = self._subjects.scenes[subject.scene].upright
        edge = cmath.rect(
            pose.size * np.exp(log_size * 1.5), rng.normal(0, 0.15) if upright else rng.uniform(0, 7)
        )
        if not whole or rng.random() < 0.3:
            # The reader's first glance is never turned, so that is how it meets the frame.
            edge = abs(edge) * (1 if upright else 1j ** int(rng.integers(4)))
        aim = pose.centre + complex(dx, dy) * pose.size
        return _View(pyramid.crop(aim, edge), whole, faces.encode_pose(pose, aim, edge))

    def _further_losses(
        self, answers: Tensor, shows: Tensor, subjects: list[Subject], views: list[_View]
    ) -> dict[str, Tensor]:
        cube = (shows != classes.NO_DIE) & (shows != classes.OTHER_SHAPE)
        cocked = torch.tensor([float(subject.cocked) for subject in subjects])
        poses = torch.tensor([view.pose for view in views], dtype=torch.float32)
        off = smooth_l1_loss(answers[:, faces.POSE], poses, reduction="none", beta=0.03)
        return {
            "cocked": binary_cross_entropy_with_logits(answers[cube, faces.COCKED], cocked[cube]) * 0.7,
            "pose": (off[cube] @ _POSE_WEIGHTS).mean()
            + off[shows == classes.OTHER_SHAPE, _SIZE_AND_CENTRE].sum() / _BATCH,
        }


class CloseupLessons(_CropLessons):
    """Faces straightened about as well as the face net's pose does it."""

    _DICE_SHARE = 0.76

    def _view(self, subject: Subject, rng: Rng) -> _View:
        pyramid, pose, whole = self._framed(subject, rng)
        cube = subject.shows not in (classes.NO_DIE, classes.OTHER_SHAPE)
        rough = not cube or rng.random() < 0.15
        aside, squash, stretch = rng.normal(0, 0.06 if rough else 0.025, (3, 2)) @ (1, 1j)
        turn = rng.uniform(0, 7) if not cube or rng.random() < 0.06 else rng.integers(4) * np.pi / 2
        edge = pose.edge * cmath.exp(stretch * 1.5 + turn * 1j)
        return _View(
            pyramid.closeup(Pose(pose.centre + aside * pose.size, edge, pose.squash + squash)), whole, []
        )
