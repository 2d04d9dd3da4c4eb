"""What the lookout tells the tracker about one frame."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tray.throws.floor import Outline
from tray.vision.reading import Picture

Mask: TypeAlias = NDArray[Any]
"""0 or 1 for each two-by-two block of a frame's small picture."""

CameraMove: TypeAlias = NDArray[Any]
"""A 3 × 3 matrix that carries points of one small picture to another."""

Place: TypeAlias = tuple[float, float]
"""A point of the scene, named by where the first frame showed it."""

# A rolling die may show no movement for this long, as it turns on an edge.
_HESITATION_SECONDS = 0.11
# In frame times: the next frame, even if it is a little late, and not the one after.
_NEXT_FRAME = 1.5
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class StillReason(Enum):
    """Why the lookout took a full picture."""

    REST = auto()
    """Movement has stopped, or a hand has."""
    REPEAT = auto()
    """The same rest goes on. The first picture of it may have left a doubt."""
    OVERDUE = auto()
    """No rest has come, but something has lain in the tray unread for too long."""


@dataclass(frozen=True, slots=True)
class Still:
    """A full picture that is worth reading.

    The rest began at `since`. `fresh` marks what has appeared or vanished since the rest before.
    `obstructed` means that a hand may hide some of the dice that rolled.
    """

    picture: Picture
    reason: StillReason
    since: float
    fresh: Mask
    obstructed: bool
    floor: Outline


class HandEnd(Enum):
    """Why something that passed for a hand has become scenery."""

    PARKED = auto()
    """It has kept still for long."""
    VACATED = auto()
    """It looks like the place where something was. A hand in a passing shadow can look like that too."""


@dataclass(frozen=True, slots=True)
class MotionFrame:
    """A frame in which something changed, or of which a still was taken.

    `previous` is the time of the camera's frame before it, until which nothing had changed. `camera` carries
    places to this picture. `motion` marks what moved free of any hand, and `all_motion` adds the hands' own.
    `preview` is the picture that the next still will have, if nothing moves until then.
    """

    number: int
    time: float
    previous: float
    grey: Picture
    camera: CameraMove
    hand: Mask
    motion: Mask
    all_motion: Mask
    hand_end: HandEnd | None = None
    still: Still | None = None
    preview: Picture | None = None

    @property
    def longest_pause(self) -> float:
        """Two sightings of movement this many seconds apart are one movement, at this frame rate."""
        return max(_HESITATION_SECONDS, _NEXT_FRAME * (self.time - self.previous))

    def where(self, place: Place) -> tuple[float, float]:
        """Where a place in the scene is in this small picture."""
        (a, b, c), (d, e, f), _ = self.camera.tolist()
        return a * place[0] + b * place[1] + c, d * place[0] + e * place[1] + f

    def place(self, x: float, y: float) -> Place:
        """The place in the scene that is at this point of the small picture."""
        scene_x, scene_y, _ = np.linalg.solve(self.camera, (x, y, 1.0))
        return float(scene_x), float(scene_y)


def marked_near(mask: Mask, x: float, y: float, reach: float) -> bool:
    """Whether the mask is set within `reach` of a point, all in pixels of the small picture."""
    left, top = max(0, int((x - reach) / 2)), max(0, int((y - reach) / 2))
    return bool(mask[top : max(0, int((y + reach) / 2) + 1), left : max(0, int((x + reach) / 2) + 1)].any())


def grow(mask: Mask, pixels: int = 1) -> Mask:
    """The mask with a margin."""
    return cv2.dilate(mask, _NEIGHBOURS, iterations=pixels)


def at_least(mask: Mask, width: float) -> Mask:
    """The mask without whatever is narrower than `width`, or than three pixels."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((max(3, round(width)),) * 2, np.uint8))


def parts_of(mask: Mask) -> list[Mask]:
    """Each connected patch as a mask of its own."""
    count, labels = cv2.connectedComponents(mask)
    return [np.asarray(labels == label, np.uint8) for label in range(1, count)]
