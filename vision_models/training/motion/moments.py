"""What a script leaves for the camera to film."""

from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from vision_models.training.render.arrays import Array

FPS = 30
EDGE_MM = 16.0
SIGNS = "signs"
"""In place of a colour: a die without pips."""
CRESTED = "crested"
"""A red die with a logo for its 6."""


@dataclass(eq=False)
class Piece:
    """One die for one stay in the tray. `turn` is a symmetry of the cube, which picks its top face."""

    colour: str
    turn: Array = field(default_factory=lambda: np.eye(3))


@dataclass(frozen=True, eq=False)
class Pose:
    """Where a die is, in millimetres, and how it is turned."""

    position: Array
    rotation: Array

    @property
    def flat(self) -> bool:
        """A face points up, to within six degrees."""
        return bool(np.abs(self.rotation[2]).max() > 0.995)

    def gap(self, other: "Pose") -> float:
        """About how far a corner has moved, in millimetres."""
        turned = np.abs(self.rotation - other.rotation).max() * EDGE_MM / 2
        return float(np.abs(self.position - other.position).max() + turned)


class Grip(Enum):
    """A hand's shape, by where it holds or touches: millimetres ahead of the palm and towards the thumb."""

    PALM = (15.0, 0.0)
    PINCH = (92.0, 36.0)
    POINT = (120.0, 27.0)


@dataclass(frozen=True)
class Hand:
    """`x`, `y` and `z` are those of its grip. `heading` is where the fingers point; `curl` 1 is closed."""

    x: float
    y: float
    z: float
    heading: float
    curl: float = 0.0
    grip: Grip = Grip.PALM
    skin: str = "#d9a384"
    speed: float = 0.0


@dataclass(frozen=True)
class Moment:
    """One frame. A die has several poses if it moved while the shutter was open.

    `shift_mm` is how far the tray has been pushed, and `jolt` how far the picture has, in picture widths.
    """

    dice: dict[Piece, tuple[Pose, ...]]
    hand: Hand | None = None
    shift_mm: tuple[float, float] = (0.0, 0.0)
    jolt: tuple[float, float] = (0.0, 0.0)
