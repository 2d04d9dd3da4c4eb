"""Follows one spot through the frames, to learn how the die that lay there went.

Shown the frames backwards, it learns in the same way how a die came.
"""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import pairwise

import cv2
import numpy as np

from tray.throws.motion import MotionFrame, Place, marked_near
from tray.vision.reading import Picture

# Correlations with the die as it lay. Above the first it still lies there; below the second it has gone.
_SAME, _GONE = 0.8, 0.45
# A shadow leaves a die this share of its contrast. Its ghost in a video's compression has less.
_FAINTEST = 0.3
# The patch that is followed, and the middle of it, in dice and at least in small pixels.
_PATCH, _LEAST_PATCH = 1.1, 7
_MIDDLE, _LEAST_MIDDLE = 0.8, 5
# Another die, or a finger that was missed, can hide a die for this long.
_PASSING_SECONDS = 0.25
# A hand's blurred edge reaches a die this long before its outline does.
_EDGE_SECONDS = 0.08
# The least that a thrown die is seen to roll. One that is set down may rock for less.
_ROLLING_SECONDS = 0.09
# Movement belongs to a die if it is this many dice away, and as many more a second as a die can roll.
_NEAR, _DICE_A_SECOND = 1.2, 25
# Grey levels: several times the noise of the small picture.
_SHIMMER = 4.0


class Fate(Enum):
    """What became of the die that lay on a spot."""

    STAYED = auto()
    HIDDEN = auto()
    """It is under a hand."""
    HANDLED = auto()
    """A hand covered it, and then it was not there."""
    LOOSE = auto()
    """It left with no hand on it."""


class Trace:
    """`seen_at` is when the die was last seen in its place, and `missed_at` when it was first seen not to be.

    `emptied` means that the spot then looked nothing like it.
    """

    def __init__(self, frame: MotionFrame, x: float, y: float, size: float) -> None:
        self.place: Place = frame.place(x, y)
        self.size = size
        self.fate = Fate.STAYED
        self.seen_at = self.missed_at = frame.time
        self.emptied = False
        self._side = max(_LEAST_PATCH, round(size * _PATCH))
        self._look = self._patch(frame, self._side)
        self.contrast = _contrast(self._look)
        self._rolled = self._absent = 0.0
        self._longest_pause = frame.longest_pause

    def see_all(self, frames: Iterable[MotionFrame]) -> None:
        """Sees as many of the frames as it takes to decide."""
        for frame in frames:
            self.see(frame)
            if self.decided:
                return

    @property
    def decided(self) -> bool:
        """Whether the die has been away for so long that no later frame matters."""
        return self._absent > _PASSING_SECONDS

    @property
    def rolled(self) -> bool:
        """Whether it was seen on its way, free of any hand."""
        return self.fate is Fate.LOOSE and self._rolled >= _ROLLING_SECONDS

    @property
    def jumped(self) -> bool:
        """Whether it went between one frame and the next, as at a cut in a film."""
        return self.fate is Fate.LOOSE and not self._rolled

    def see(self, frame: MotionFrame) -> None:
        """Takes the next frame, whichever way time runs."""
        if self.decided:
            return
        pause, self._longest_pause = max(frame.longest_pause, self._longest_pause), frame.longest_pause
        # A pixel more on each side lets the camera's place be that far out.
        patch = self._patch(frame, self._side + 2)
        likeness = cv2.minMaxLoc(cv2.matchTemplate(patch, self._look, cv2.TM_CCOEFF_NORMED))[1]
        if likeness > _SAME and _contrast(patch) > _FAINTEST * self.contrast:
            self.fate, self.seen_at, self.emptied = Fate.STAYED, frame.time, False
            self._rolled = self._absent = 0.0
            return
        x, y = frame.where(self.place)
        unsettled = self.fate in (Fate.STAYED, Fate.HIDDEN) or abs(frame.time - self.seen_at) < _EDGE_SECONDS
        if unsettled and marked_near(frame.hand, x, y, self.size / 2):
            self.fate, self.missed_at = Fate.HIDDEN, frame.time
            return
        if self.fate is Fate.STAYED:
            self.fate, self.missed_at = Fate.LOOSE, frame.time
        elif self.fate is Fate.HIDDEN:
            self.fate = Fate.HANDLED
        self.emptied = self.emptied or likeness < _GONE
        self._absent = abs(frame.time - self.missed_at)
        reach = self.size * (_NEAR + _DICE_A_SECOND * self._absent)
        if self._absent - self._rolled < pause and marked_near(frame.motion, x, y, reach):
            self._rolled = self._absent

    def shimmers(self, frames: Iterable[MotionFrame]) -> bool:
        """Whether the middle of the spot keeps changing, as that of a die spinning in one place does."""
        middles = [self._patch(each, max(_LEAST_MIDDLE, round(self.size * _MIDDLE))) + 1.0 for each in frames]
        changes = [np.std(now - then * now.mean() / then.mean()) for now, then in pairwise(middles)]
        return len(changes) > 1 and min(changes) > _SHIMMER

    def _patch(self, frame: MotionFrame, side: int) -> Picture:
        return np.asarray(cv2.getRectSubPix(frame.grey, (side, side), frame.where(self.place)))


def _contrast(patch: Picture) -> float:
    return float(cv2.meanStdDev(patch)[1][0, 0])
