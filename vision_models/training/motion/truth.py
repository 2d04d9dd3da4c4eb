"""What really happened in a film, and a reader that knows it."""

from typing import Any

import msgspec
import numpy as np

from tray.vision.reading import Die, Doubt, Look, Picture, Reading, Suspect
from vision_models.training.motion.moments import CRESTED, SIGNS
from vision_models.training.render.arrays import paint

FELT = "#24513f"
PAINTS = {
    "white": ("#f0ece0", "#141414"),
    "red": ("#c01818", "#ffffff"),
    CRESTED: ("#c01818", "#ffffff"),
    "black": ("#181818", "#f0f0f0"),
    "green": ("#286048", "#f0f0f0"),
    "blue": ("#1c48b8", "#ffffff"),
    "sky": ("#78b8e8", "#ffffff"),
    "yellow": ("#e8c818", "#141414"),
}
"""Body and pips."""


class Visible(msgspec.Struct, frozen=True, array_like=True):
    """A die that a perfect reader would find. `x`, `y` and `size` are in picture widths."""

    colour: str
    face: int
    x: float
    y: float
    size: float
    angle: float
    doubt: Doubt | None


class Landing(msgspec.Struct, frozen=True):
    """A throw, from the frame when it left the hand to the first in which it lay still. `faces` is sorted."""

    released: int
    rested: int
    faces: tuple[int, ...]
    wild: int | None


class Truth(msgspec.Struct, frozen=True):
    """`pauses` are frames at which nothing moves, one after each act. `dice` has the frames that differ."""

    landings: list[Landing]
    pauses: list[int]
    dice: dict[int, list[Visible]]

    def visible(self, frame: int) -> list[Visible]:
        """The dice in plain view in a frame."""
        return self.dice[max(each for each in self.dice if each <= frame)]


class Known(np.ndarray[Any, Any]):
    """A picture that carries its answer."""

    dice: list[Visible]


def knowing(picture: Picture, dice: list[Visible]) -> Picture:
    """The picture with its answer attached, for `read_truth`."""
    known = picture.view(Known)
    known.dice = dice
    return known


def read_truth(picture: Picture, die_size: float | None = None) -> Reading:
    """Stands in for the reader, so that a fault in following throws is not hidden by one in reading."""
    assert isinstance(picture, Known)
    width, dice, suspects = picture.shape[1], [], []
    for each in sorted(picture.dice, key=lambda each: each.x):
        place = each.x * width, each.y * width, each.size * width
        if each.colour == SIGNS or (each.colour, each.face) == (CRESTED, 6):
            suspects.append(Suspect(*place, Doubt.NOT_A_DIE))
        else:
            look = Look(_linear(PAINTS[each.colour][0]), _linear(FELT), each.colour)
            dice.append(Die(each.face, *place, each.angle, look, each.doubt))
    return Reading(tuple(dice), tuple(suspects))


def _linear(hex_colour: str) -> tuple[float, float, float]:
    blue, green, red = paint(hex_colour).tolist()
    return red, green, blue
