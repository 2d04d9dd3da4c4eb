"""The tray as it looked at the last rest, from wherever the camera now is."""

from dataclasses import dataclass

import cv2
import numpy as np

from tray.throws.lookout.steady import STILL, Landmarks, follow, step_between
from tray.throws.motion import CameraMove, Mask, grow
from tray.vision.reading import Picture

# Pixels of a mask. A landmark this near a die or a hand would move with it.
_CLEAR_OF_SOLIDS = 4


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A small picture in grey, and at half its size in colour. `camera` carries places to it."""

    time: float
    grey: Picture
    half: Picture
    camera: CameraMove

    def as_seen_in(self, other: "Snapshot") -> Picture:
        """This half-sized picture, moved to where the camera was for the other."""
        return follow(self.half, self.move_to(other), other.half)

    def move_to(self, other: "Snapshot") -> CameraMove:
        """How the camera moved from this picture to the other."""
        return STILL if other.camera is self.camera else np.asarray(other.camera @ np.linalg.inv(self.camera))


def halved(small: Picture) -> Picture:
    """Movement is looked for at this size, which is cheap and averages the noise away."""
    return cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


class Scenery:
    """Whatever differs from `snapshot` is new."""

    def __init__(self, first: Snapshot) -> None:
        self.snapshot = first
        self._landmarks = Landmarks(first.grey)

    def locate(self, grey: Picture, last: Snapshot, hand: Mask) -> CameraMove:
        """Where the camera is: by the scenery or, if too little of that can be found, by the last frame."""
        guess = self.snapshot.move_to(last)
        move = self._landmarks.find(grey, guess)
        if move is not None:
            return last.camera if move is guess else np.asarray(move @ self.snapshot.camera)
        step = step_between(last.grey, grey, hand)
        return last.camera if step is None else np.asarray(step @ last.camera)

    def learn(self, now: Snapshot, except_for: Mask, solids: Mask) -> None:
        """Takes this picture for scenery, but keeps the old one where `except_for` is set."""
        half = now.half.copy()
        cv2.copyTo(self.snapshot.as_seen_in(now), except_for, half)
        self.snapshot = Snapshot(now.time, now.grey, half, now.camera)
        self._landmarks = Landmarks(now.grey, avoid=grow(solids, _CLEAR_OF_SOLIDS))
