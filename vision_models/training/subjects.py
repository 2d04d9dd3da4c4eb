"""The things in the scenes that the face net and the close-up net are shown, and how each is spoilt."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tray.vision.crops import Pose
from tray.vision.opinions import classes
from tray.vision.opinions.finder import as_batch, candidates_in
from tray.vision.opinions.nets import Net
from vision_models.training.render.arrays import Array, Rng, log_uniform
from vision_models.training.scenes import SIDE, sizes
from vision_models.training.shards import Scene

PLAIN = 40
"""Marks of less contrast are shown, but not dwelt on: that would teach a net to see dice in stains."""
_FAINTEST = 18
_LEAST_MISTAKE = 0.3  # In the finder's score.


class Subject(NamedTuple):
    """A thing in the scene of that number. `shows` is its class."""

    scene: int
    pose: Pose
    shows: int = classes.NO_DIE
    cocked: bool = False
    contrast: float = 255


class Subjects:
    """Dice, near misses, and whatever the finder wrongly takes for a die."""

    def __init__(self, scenes: Sequence[Scene], finder: Net, rng: Rng) -> None:
        self.scenes = scenes
        self._dice = [
            Subject(
                number,
                _pose(truth),
                int(truth["shows"]),
                bool(truth["cocked"] or truth["uncovered"] < 0.8),
                float(truth["contrast"]),
            )
            for number, scene in enumerate(scenes)
            for truth in scene.truths
            if truth["uncovered"] > 0.45 and truth["contrast"] > _FAINTEST and scene.holds(truth)
        ]
        self._dice += [die for die in self._dice if die.cocked]
        self._mistakes = [
            Subject(number, pose)
            for number, scene in enumerate(scenes)
            for _ in "ab"
            for pose in _mistakes(finder, scene, rng)
        ]

    def draw(self, rng: Rng, dice_share: float) -> Subject:
        """One at random."""
        if rng.random() < dice_share:
            return self._dice[rng.integers(len(self._dice))]
        return self._mistakes[rng.integers(len(self._mistakes))] if rng.random() < 0.72 else self._miss(rng)

    def _miss(self, rng: Rng) -> Subject:
        """A side face, a gap between dice, one pip seen from close by, or a die in all that surrounds it."""
        while True:
            number, pose, *_ = self._dice[rng.integers(len(self._dice))]
            kind, aside = rng.random(), complex(*rng.normal(0, 0.5, 2)) * pose.size
            if abs(pose.lean) > 0.45 and kind < 0.8 and (sides := pose.side_centres()):
                miss = Pose(sides[rng.integers(len(sides))] + aside / 8, pose.size * rng.uniform(0.75, 1.05))
            elif kind < 0.25:
                miss = Pose(pose.centre + aside * rng.choice([0.05, 0.6]), pose.size * rng.uniform(0.18, 0.5))
            else:
                miss = Pose(
                    pose.centre + aside,
                    pose.size * (log_uniform(rng, 0.6, 1.5) if kind < 0.8 else rng.uniform(2.1, 5)),
                )
            if not _on_a_die(self.scenes[number], miss):
                return Subject(number, miss)


def spoilt(crop: Array, subject: Subject, rng: Rng) -> Array:
    """Now and then with highlights, or out of focus."""
    if subject.shows == classes.NO_DIE:
        return crop
    if subject.contrast > PLAIN and (draw := rng.random()) < 0.2:
        crop = (_with_glint if draw < 0.08 else _with_streaks)(crop, rng)
    if subject.contrast > PLAIN and rng.random() < 0.14:
        # Else only near misses, which are enlarged, would be smooth, and the net would go by that.
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.2))
    return crop


def _pose(truth: Array) -> Pose:
    across, down = (complex(*column) for column in truth["frame"].T.tolist())
    if (across.conjugate() * down).imag < 0:
        down = -down
    edge = (across - 1j * down) / 2
    squash = (across + 1j * down) / 2 / edge.conjugate()
    return Pose(complex(*truth["centre"].tolist()), edge, squash, complex(*truth["lean"].tolist()))


def _with_glint(crop: Array, rng: Rng) -> Array:
    """A soft highlight, most often in the middle of the face, where it would pass for a pip."""
    side = len(crop)
    y, x = np.ogrid[:side, :side]
    at, radius = rng.normal((side - 1) / 2, rng.choice([1.5, 6]), 2), log_uniform(rng, 0.9, 3)
    spot = np.exp(-(((x - at[0]) * rng.uniform(0.5, 1)) ** 2 + (y - at[1]) ** 2) / radius**2)
    return cv2.add(crop, cv2.merge([cv2.convertScaleAbs(spot, alpha=rng.uniform(80, 380))] * 3))


def _with_streaks(crop: Array, rng: Rng) -> Array:
    """The thin curves that a strip light draws on a face which has sunk in the mould."""
    side = len(crop)
    streaks = np.zeros((side * 2,) * 2, np.uint8)
    for _ in range(rng.integers(1, 5)):
        x, y = rng.normal(side, rng.choice([1.5, 9]), 2).astype(int).tolist()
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
    return cv2.add(crop, cv2.merge([cv2.resize(streaks, (side,) * 2, interpolation=cv2.INTER_AREA)] * 3))


def _on_a_die(scene: Scene, pose: Pose) -> bool:
    edges = sizes(scene.truths)
    near = np.abs(scene.truths["centre"] @ np.array([1, 1j]) - pose.centre) < edges * 0.48
    return bool((near & (pose.size > edges * 0.5) & (pose.size < edges * 2.1)).any())


def _mistakes(finder: Net, scene: Scene, rng: Rng) -> list[Pose]:
    side = int(rng.choice([24, 48, 80, 80, 120, 168] if len(scene.truths) else [40, 64, 80, 96, 128, 192]))
    cells = finder.run(as_batch([cv2.resize(scene.picture, (side, side), interpolation=cv2.INTER_AREA)]))[0]
    # The more the finder was taken in, the likelier a mistake is to be studied.
    found = [
        each for each in candidates_in(cells, side / SIDE, _LEAST_MISTAKE) if rng.random() < each.score**2 * 2
    ]
    return [pose for pose in (Pose(each.centre, each.size) for each in found) if not _on_a_die(scene, pose)]
