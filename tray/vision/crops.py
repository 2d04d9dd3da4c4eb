"""Cutting small, evenly scaled views out of a large picture. Training cuts its crops here too."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tray.vision.reading import Picture

OUTSIDE = (110, 110, 110)
"""What the nets see beyond the picture's edge. They are trained on it, and so know a die that is cut."""

CROP_PX, CROP_EDGES = 40, 1.7
"""The face net's view, and its width in edges of the die."""
CLOSEUP_PX, CLOSEUP_EDGES = 36, 1.3
"""The same for the close-up net."""

_LEAST_SHRINK = 1.25  # warpAffine does not average what it skips, so it is left at most 2 / 1.25 to shrink.
_NOISE_LEVELS = 5  # Keeps the grain of a blank crop from being stretched into a pattern.
_MOST_SPREADS = 4
_FACING = 0.4  # The cosine within which a side face shows enough to pass for a die.


@dataclass(frozen=True, slots=True)
class Pose:
    """A top face in the picture. Points and vectors are complex: x + yj, in pixels.

    `edge` is its size and angle, `squash` its foreshortening, and `lean` the sine of the angle between
    its outward direction and the line of sight, in the direction that it leans.
    """

    centre: complex
    edge: complex
    squash: complex = 0j
    lean: complex = 0j

    @property
    def size(self) -> float:
        """The edge's length."""
        return abs(self.edge)

    @property
    def degrees(self) -> float:
        """The edge's angle."""
        return math.degrees(cmath.phase(self.edge))

    def along(self, step: complex) -> complex:
        """A step on the face, in edges, as a step in the picture."""
        turned = self.edge * step
        return turned + self.squash * turned.conjugate()

    def side_centres(self) -> list[complex]:
        """Where the one or two side faces that are turned towards the lens have their centres."""
        outwards = [self.along(step / 2) for step in (1, 1j, -1, -1j)]
        down = -self.lean * self.size / 2
        return [
            self.centre + each + down
            for each in outwards
            if (each * down.conjugate()).real > _FACING * abs(each * down)
        ]


class Pyramid:
    """A picture, halved as often as is asked for. Halving is OpenCV's one fast way to shrink cleanly."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]

    def holds(self, point: complex, slack: float = 0) -> bool:
        """Whether a point lies in the picture, or within `slack` pixels of it."""
        return -slack <= point.real < self.width + slack and -slack <= point.imag < self.height + slack

    def shrunk(self, scale: float) -> Picture:
        """The whole picture, resized."""
        level, step = self._level(1 / scale)
        if min(level.shape[:2]) * scale * step < 1:
            return level[:1, :1]
        return cv2.resize(level, None, fx=scale * step, fy=scale * step)

    def crop(self, centre: complex, edge: complex) -> Picture:
        """What the face net sees of a die. `edge` is the die's size, turned by the crop's angle."""
        return self._cut(Pose(centre, edge), CROP_PX, CROP_EDGES, cv2.BORDER_CONSTANT)

    def closeup(self, pose: Pose) -> Picture:
        """What the close-up net sees: the top face square on, with just enough round it to show its shape."""
        return self._cut(pose, CLOSEUP_PX, CLOSEUP_EDGES, cv2.BORDER_CONSTANT)

    def flattened(self, pose: Pose, side: int, edges: float) -> Picture:
        """The top face square on, `side` pixels and `edges` wide, with no step where the frame cuts it."""
        return self._cut(pose, side, edges, cv2.BORDER_REPLICATE)

    def _cut(self, pose: Pose, side: int, edges: float, border: int) -> Picture:
        level, step = self._level(pose.size * edges / side * _LEAST_SHRINK)
        right, down = pose.along(edges / side / step), pose.along(1j * edges / side / step)
        corner = (pose.centre + (0.5 + 0.5j)) / step - (0.5 + 0.5j) - (right + down) * (side - 1) / 2
        matrix = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, matrix, (side, side), None, flags, border, OUTSIDE)

    def _level(self, shrink: float) -> tuple[Picture, int]:
        """The smallest level that is shrunk by no more than asked, and by how much it is."""
        number = 0
        while 2 ** (number + 1) <= shrink and min(self._levels[number].shape[:2]) > 1:
            number += 1
            if number == len(self._levels):
                last = self._levels[-1]
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[number], 2**number


def normalised(crops: Sequence[Picture]) -> Picture:
    """A batch for a net. Each crop is scaled by its middle, so that a dark die on white is not lost."""
    rim = len(crops[0]) // 4
    middles = [cv2.meanStdDev(crop[rim:-rim, rim:-rim]) for crop in crops]
    means, spreads = np.array(middles, np.float32).swapaxes(0, 1)
    batch = np.array(crops).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= means[..., None]
    batch /= np.sqrt((spreads * spreads).sum(1) / 3)[..., None, None] + _NOISE_LEVELS
    return batch.clip(-_MOST_SPREADS, _MOST_SPREADS, out=batch)
