"""Batches and losses for the face net."""

import cmath
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from tray.vision import faces
from tray.vision.crops import CROP_PX, Pyramid, normalised
from tray.vision.finder import LikelyDie, as_batch, candidates_in
from tray.vision.nets import Net
from vision_models.training.fitting import forward
from vision_models.training.render.arrays import Array, Rng, log_uniform
from vision_models.training.render.bodies import Kind
from vision_models.training.scenes import SIDE, recoloured, sizes
from vision_models.training.shards import Scene

_BATCH = 128
# Most crops soon teach nothing, so this many in each batch are new views of things lately found hard.
_REPEATED, _HARD = 28, 0.25
# Pips fainter than this are shown, but not dwelt on: that would teach the net to see dice in stains.
_PLAIN = 40
# Centre, log size, squash, angle and lean, in the order of faces.POSE.
_POSE_WEIGHTS = torch.tensor([2, 2, 2, 1.5, 1.5, 0.25, 0.25, 0.7, 0.7])
_Lesson = tuple[Array, int, bool, list[float]]


class _Subject(NamedTuple):
    """Something to look at. Each call of `view` gives another crop of it."""

    view: Callable[[], _Lesson]
    plain: bool


class FaceLessons:
    """Dice, near misses, and whatever the finder wrongly takes for a die."""

    def __init__(self, scenes: Sequence[Scene], finder: Net, rng: Rng, softened: float) -> None:
        self._rng, self._softened = rng, softened
        self._hard = deque[_Subject](maxlen=5000)
        self._dice = [
            (scene, int(index))
            for scene in scenes
            for index in np.flatnonzero((scene.truths["shown"] > 0.45) & (scene.truths["contrast"] > 14))
        ]
        self._dice += [(scene, index) for scene, index in self._dice if scene.truths["cocked"][index]] * 3
        self._mistakes = [
            (scene, each) for scene in scenes for _ in "ab" for each in _mistakes(finder, scene, rng)
        ]

    def losses(self, net: nn.Module) -> dict[str, Tensor]:
        again = self._rng.integers(len(self._hard), size=_REPEATED if self._hard else 0)
        subjects = [self._hard[index] for index in again]
        subjects += [self._subject() for _ in range(_BATCH - len(subjects))]
        crops, *labels = zip(*(subject.view() for subject in subjects), strict=True)
        answers = forward(net, normalised([recoloured(crop, self._rng) for crop in crops])).flatten(1)
        classes, cocked, pose = (torch.tensor(label) for label in labels)
        pipped = (classes != faces.NO_DIE) & (classes != faces.OTHER_DIE)
        die = classes != faces.NO_DIE
        off = smooth_l1_loss(answers[:, faces.POSE], pose.float(), reduction="none", beta=0.03)
        wrong = cross_entropy(answers[:, faces.CLASSES], classes, label_smoothing=0.002, reduction="none")
        fresh = zip(subjects[_REPEATED:], wrong[_REPEATED:].tolist(), strict=True)
        self._hard.extend(subject for subject, loss in fresh if loss > _HARD and subject.plain)
        return {
            "face": wrong.mean(),
            "cocked": binary_cross_entropy_with_logits(answers[die, faces.COCKED], cocked[die].float()) * 0.7,
            "pose": (off[pipped] @ _POSE_WEIGHTS).mean() + off[die & ~pipped, :3].sum() / _BATCH,
        }

    def _turn(self, scene: Scene) -> complex:
        return cmath.rect(1, self._rng.normal(0, 0.12) if scene.upright else self._rng.uniform(0, 7))

    def _subject(self) -> _Subject:
        rng, draw = self._rng, self._rng.random()
        if draw < 0.66:
            scene, index = self._dice[rng.integers(len(self._dice))]
            return _Subject(partial(self._die, scene, index), scene.truths["contrast"][index] > _PLAIN)
        scene, found = self._mistakes[rng.integers(len(self._mistakes))] if draw < 0.9 else self._miss()
        return _Subject(partial(self._no_die, scene, found), True)

    def _die(self, scene: Scene, index: int) -> _Lesson:
        rng = self._rng
        truth = scene.truths[index]
        across, down = (complex(*column) for column in truth["frame"].T.tolist())
        size, centre = abs((across.conjugate() * down).imag) ** 0.5, complex(*truth["centre"].tolist())
        spread = 0.05 if rng.random() < 0.65 else 0.12
        dx, dy, log_size = np.clip(rng.normal(0, spread, 3), -0.24, 0.24).tolist()
        edge: complex = size * np.exp(log_size * 1.5) * self._turn(scene)
        mirrored = bool(rng.random() < 0.5)
        aim = centre + complex(dx, dy) * size

        def in_crop(vector: complex) -> complex:
            return -(vector / edge).conjugate() if mirrored else vector / edge

        lean = in_crop(complex(*truth["lean"].tolist())) * abs(edge)
        pose = faces.encode_pose(in_crop(centre - aim), in_crop(across), in_crop(down), lean)
        face = int(truth["face"]) if truth["kind"] == Kind.PIPPED else faces.OTHER_DIE
        crop = Pyramid(scene.picture).crop(aim, edge, mirrored=mirrored)
        if truth["contrast"] > _PLAIN and (draw := rng.random()) < 0.24:
            crop = (_with_glint if draw < 0.09 else _with_streaks)(crop, rng)
        if self._softened and truth["contrast"] > _PLAIN / 2 and rng.random() < self._softened:
            # Else only near misses, which are enlarged, would be smooth, and the net would go by that.
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.2))
        return crop, face, bool(truth["cocked"] or truth["shown"] < 0.8), pose

    def _miss(self) -> tuple[Scene, LikelyDie]:
        """A side face, a gap between dice, one pip seen from close by, or a whole group."""
        rng = self._rng
        while True:
            scene, index = self._dice[rng.integers(len(self._dice))]
            size = log_uniform(rng, 9, 50 if rng.random() < 0.8 else 130)
            centre = complex(*scene.truths["centre"][index].tolist()) + complex(*rng.normal(0, 16, 2))
            if not _on_a_die(scene, centre, size):
                return scene, LikelyDie(centre, size, 0)

    def _no_die(self, scene: Scene, found: LikelyDie) -> _Lesson:
        dx, dy, log_size = self._rng.normal(0, 0.04, 3).tolist()
        centre, size = found.centre + complex(dx, dy) * found.size, found.size * np.exp(log_size * 2)
        crop = Pyramid(scene.picture).crop(
            centre, size * self._turn(scene), mirrored=self._rng.random() < 0.5
        )
        return crop, faces.NO_DIE, False, [0.0] * len(_POSE_WEIGHTS)


def _with_glint(crop: Array, rng: Rng) -> Array:
    """A soft highlight, most often in the middle of the face, where it would pass for a pip."""
    y, x = np.ogrid[:CROP_PX, :CROP_PX]
    at, radius = rng.normal((CROP_PX - 1) / 2, rng.choice([1.5, 6]), 2), log_uniform(rng, 0.9, 3)
    spot = np.exp(-(((x - at[0]) * rng.uniform(0.5, 1)) ** 2 + (y - at[1]) ** 2) / radius**2)
    return cv2.add(crop, cv2.merge([cv2.convertScaleAbs(spot, alpha=rng.uniform(80, 380))] * 3))


def _with_streaks(crop: Array, rng: Rng) -> Array:
    """The thin curves that a strip light draws on a face which has sunk in the mould."""
    streaks = np.zeros((CROP_PX * 2,) * 2, np.uint8)
    for _ in range(rng.integers(1, 5)):
        x, y = rng.normal(CROP_PX, rng.choice([1.5, 9]), 2).astype(int).tolist()
        radius, (turn, start) = rng.uniform(6, 21), rng.uniform(0, 360, 2).tolist()
        axes, sweep = (int(radius), int(radius * rng.uniform(0.5, 1))), rng.uniform(50, 400)
        cv2.ellipse(
            streaks,
            (x, y),
            axes,
            turn,
            start,
            start + sweep,
            int(rng.integers(70, 256)),
            int(rng.integers(1, 3)),
        )
    return cv2.add(crop, cv2.merge([cv2.resize(streaks, (CROP_PX,) * 2, interpolation=cv2.INTER_AREA)] * 3))


def _on_a_die(scene: Scene, centre: complex, size: float) -> bool:
    edges = sizes(scene.truths)
    near = np.abs(scene.truths["centre"] @ np.array([1, 1j]) - centre) < edges * 0.48
    return bool((near & (size > edges * 0.5) & (size < edges * 2.2)).any())


def _mistakes(finder: Net, scene: Scene, rng: Rng) -> list[LikelyDie]:
    side = int(rng.choice([48, 80, 80, 120, 168] if len(scene.truths) > 3 else [64, 80, 96, 128, 192]))
    cells = finder.run(as_batch([cv2.resize(scene.picture, (side, side), interpolation=cv2.INTER_AREA)]))[0]
    return [
        found for found in candidates_in(cells, side / SIDE) if not _on_a_die(scene, found.centre, found.size)
    ]
