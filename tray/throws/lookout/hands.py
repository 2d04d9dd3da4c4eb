"""Which of the solid things in view are hands.

Shape is all that there is to go by, so a heap of dice can pass for one. The tracker has the last word.
"""

import math

import cv2
import numpy as np

from tray.throws.motion import Mask, at_least, grow

# Areas are in faces of a die, and breadths in its edges.
_FINGERTIP_AREA, _FINGER_BREADTH = 1, 0.7
_FINGERS_AREA, _FINGERS_BREADTH = 5, 1.5
_PALM_AREA, _PALM_BREADTH = 12, 3.8
# A solid of which this share was hand a frame ago is that hand, on its way out.
_SAME_HAND = 0.6
# Pixels around a hand, for its blurred edge.
_MARGIN = 2


class Hands:
    """`parts` has each hand, and `mask` all of them with a margin.

    They have been in view since `came_at`, and were last there at `seen_at`.
    """

    def __init__(self, nothing: Mask) -> None:
        self.parts: list[Mask] = []
        self.mask = self._nothing = nothing
        self.came_at = self.seen_at = -math.inf

    def __bool__(self) -> bool:
        return bool(self.parts)

    def find(self, solids: Mask, die: float, now: float) -> None:
        """Takes the solids that reach in from outside the picture, or are as broad as a palm."""
        found = _shaped_like_hands(solids, self.mask, die)
        if found and not self.parts:
            self.came_at = now
        if found or self.parts:
            self.seen_at = now
        self.keep(found)

    def keep(self, parts: list[Mask]) -> None:
        """Forgets all but these."""
        self.parts = parts
        self.mask = grow(np.bitwise_or.reduce(parts), _MARGIN) if parts else self._nothing


def _shaped_like_hands(solids: Mask, earlier: Mask, die: float) -> list[Mask]:
    thick = at_least(cv2.morphologyEx(solids, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), 3)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(thick)
    found = []
    for label in range(1, count):
        left, top, width, height, pixels = boxes[label].tolist()
        area = pixels / die**2
        reaches_in = min(left, top, solids.shape[1] - left - width, solids.shape[0] - top - height) <= 1
        if area < (_FINGERTIP_AREA if reaches_in else _PALM_AREA):
            continue
        part = np.asarray(labels == label, np.uint8)
        boxed = cv2.copyMakeBorder(part[top : top + height, left : left + width], 1, 1, 1, 1, 0)
        breadth = 2 * cv2.distanceTransform(boxed, cv2.DIST_L2, 3).max() / die
        entering = area > _FINGERS_AREA and breadth > _FINGERS_BREADTH
        leaving = cv2.countNonZero(part & earlier) > _SAME_HAND * pixels and breadth > _FINGER_BREADTH
        if (reaches_in and (entering or leaving)) or breadth > _PALM_BREADTH:
            found.append(part)
    return found
