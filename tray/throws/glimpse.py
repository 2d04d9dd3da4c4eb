"""What the motion stream keeps of one frame."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tray.vision.reading import Picture

Mask: TypeAlias = NDArray[Any]
"""0 or 1 for each two-by-two block of a frame's small picture."""

Pose: TypeAlias = NDArray[Any]
"""A 3 × 3 matrix from places in the scene to the small picture. It changes when the camera moves."""

Place: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Place, ...]
"""A convex polygon, in fractions of the picture's width and height."""


@dataclass(frozen=True, slots=True)
class Still:
    """A moment worth reading: nothing is rolling.

    `repeat` counts earlier stills of the same rest, which began at `since`; after the `last`, none follow.
    `fresh` marks what has appeared or vanished since the rest before. `obstructed` means that a hand may
    hide some of the dice that rolled.
    """

    picture: Picture
    since: float
    repeat: int
    last: bool
    fresh: Mask
    obstructed: bool
    floor: Outline


class Retired(Enum):
    """Why something that passed for a hand has become scenery."""

    PARKED = auto()
    """It has kept still for long."""
    VACATED = auto()
    """It looks like the place where something was. A hand in a passing shadow can look like that too."""


@dataclass(frozen=True, slots=True)
class Glimpse:
    """`motion` marks what moved free of any hand.

    `previous` is the time of the frame before, up to which the last glimpse held true.
    """

    frame: int
    time: float
    previous: float
    grey: Picture
    pose: Pose
    hand: Mask
    motion: Mask
    retired: Retired | None = None
    still: Still | None = None

    def where(self, place: Place) -> Place:
        """Where a place in the scene is in this small picture."""
        x, y, _ = self.pose @ (*place, 1.0)
        return float(x), float(y)

    def place(self, x: float, y: float) -> Place:
        """The place in the scene that is at this point of the small picture."""
        scene_x, scene_y, _ = np.linalg.solve(self.pose, (x, y, 1.0))
        return float(scene_x), float(scene_y)


def marked_near(mask: Mask, x: float, y: float, reach: float) -> bool:
    """Whether the mask is set within `reach` of a point, all in pixels of the small picture."""
    left, top = max(0, int((x - reach) / 2)), max(0, int((y - reach) / 2))
    return bool(mask[top : max(0, int((y + reach) / 2) + 1), left : max(0, int((x + reach) / 2) + 1)].any())
