"""Follows one spot through the frames, to learn how the die that lay there went.

Shown the frames backwards, it learns in the same way how a die came.
"""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import pairwise

import cv2
import numpy as np

from tray.throws.glimpse import Glimpse, Place, marked_near
from tray.vision.reading import Picture

_SAME, _GONE = 0.8, 0.45
# Another die, or a finger that was missed, can hide a die for this long.
_PASSING_SECONDS = 0.25
# The least that a thrown die is seen to roll. One that is set down may rock for less.
_ROLLING_SECONDS = 0.09
# Grey levels: several times the noise of the small picture.
_SHIMMER = 4.0


class Fate(Enum):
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

    def __init__(self, glimpse: Glimpse, x: float, y: float, size: float) -> None:
        self.place: Place = glimpse.place(x, y)
        self.size = size
        self.fate = Fate.STAYED
        self.seen_at = self.missed_at = glimpse.time
        self.emptied = False
        self._side = max(7, round(size * 1.1))
        self._look = self._patch(glimpse, self._side)
        self._rolled = self._absent = 0.0

    @classmethod
    def backwards(
        cls, history: Iterable[Glimpse], glimpse: Glimpse, x: float, y: float, size: float
    ) -> "Trace":
        """How the die at this point of `glimpse` came there. `history` has the latest first."""
        trace = cls(glimpse, x, y, size)
        for earlier in history:
            trace.see(earlier)
            if trace.decided:
                break
        return trace

    @property
    def decided(self) -> bool:
        return self._absent > _PASSING_SECONDS

    @property
    def rolled(self) -> bool:
        """Whether it was seen on its way, free of any hand."""
        return self.fate is Fate.LOOSE and self._rolled >= _ROLLING_SECONDS

    @property
    def jumped(self) -> bool:
        """Whether it went between one frame and the next, as at a cut in a film."""
        return self.fate is Fate.LOOSE and not self._rolled

    @property
    def contrast(self) -> float:
        return float(self._look.std())

    def see(self, glimpse: Glimpse) -> None:
        if self.decided:
            return
        x, y = glimpse.where(self.place)
        patch = self._patch(glimpse, self._side + 2)
        likeness = float(cv2.matchTemplate(patch, self._look, cv2.TM_CCOEFF_NORMED).max())
        if likeness > _SAME and patch.std() > 0.3 * self.contrast:
            self.fate, self.seen_at, self.emptied = Fate.STAYED, glimpse.time, False
            self._rolled = self._absent = 0.0
            return
        # A hand's blurred edge reaches a die a frame before its outline does.
        unsettled = self.fate in (Fate.STAYED, Fate.HIDDEN) or abs(glimpse.time - self.seen_at) < 0.08
        if unsettled and marked_near(glimpse.hand, x, y, self.size / 2):
            self.fate, self.missed_at = Fate.HIDDEN, glimpse.time
            return
        if self.fate is Fate.STAYED:
            self.fate, self.missed_at = Fate.LOOSE, glimpse.time
        elif self.fate is Fate.HIDDEN:
            self.fate = Fate.HANDLED
        self.emptied = self.emptied or likeness < _GONE
        self._absent = abs(glimpse.time - self.missed_at)
        reach = self.size * (1.2 + 25 * self._absent)
        if self._absent - self._rolled < 0.11 and marked_near(glimpse.motion, x, y, reach):
            self._rolled = self._absent

    def shimmers(self, glimpses: Iterable[Glimpse]) -> bool:
        """Whether the middle of the spot keeps changing, as that of a die spinning in one place does."""
        middles = [self._patch(each, max(5, round(self.size * 0.8))) + 1.0 for each in glimpses]
        changes = [np.std(now - then * now.mean() / then.mean()) for now, then in pairwise(middles)]
        return len(changes) > 1 and min(changes) > _SHIMMER

    def _patch(self, glimpse: Glimpse, side: int) -> Picture:
        return np.asarray(cv2.getRectSubPix(glimpse.grey, (side, side), glimpse.where(self.place)))
