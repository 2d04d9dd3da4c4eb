"""What the reader reports about one picture."""

import zlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]
"""Eight-bit pixels in OpenCV's order: rows, columns, then blue, green, red."""


class Doubt(StrEnum):
    """Why a die's face is only a best guess."""

    COCKED = "cocked"
    CUT_OFF = "cut_off"
    GLARE = "glare"
    BLURRED = "blurred"
    NOT_A_DIE = "not_a_die"
    UNCLEAR = "unclear"

    @property
    def words(self) -> str:
        """The reason alone, for a tag."""
        return self.replace("_", " ")

    @property
    def advice(self) -> str:
        """The reason and the remedy, for a player."""
        return _ADVICE[self]


_ADVICE = {
    Doubt.COCKED: "cocked or stacked: throw it again",
    Doubt.CUT_OFF: "cut off by the edge of the picture: slide it inwards",
    Doubt.GLARE: "glare hides its face: shade it or move the lamp",
    Doubt.BLURRED: "blurred or too small to read: check the focus",
    Doubt.NOT_A_DIE: "shows a logo, or is no six-sided die: give its face, or take it out",
    Doubt.UNCLEAR: "it is hard to read: check its face",
}


class Marking(StrEnum):
    """How a die's faces are numbered."""

    PIPS = "pips"
    NUMERALS = "numerals"


@dataclass(frozen=True, slots=True)
class Look:
    """The colour of a die's body and of the floor around it, each as linear red, green, blue from 0 to 1.

    A shadow or a warmer lamp scales both alike, so their ratio identifies a die on a given floor.
    """

    body: tuple[float, float, float]
    floor: tuple[float, float, float]
    colour: str
    """The body's everyday name, such as "red"."""
    share: float | None = None
    """The die's edge as a share of the picture's width. The first release did not store it."""
    marking: Marking | None = None
    """Unknown for a face that is in doubt or shows a logo, and in what the first release stored."""


SIGNATURE_PX, SIGNATURE_EDGE_PX = 48, 40


@dataclass(frozen=True, slots=True)
class Signature:
    """A face as it is remembered: its die's look, how it lay, and a small picture of it with a margin.

    It is pixels, and not a net's numbers, so that what a table was taught outlives the nets.
    """

    look: Look
    angle: float
    pixels: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.pixels) != SIGNATURE_PX * SIGNATURE_PX * 3:
            raise ValueError("a face's picture is of the wrong size")

    @property
    def number(self) -> int:
        """By which to name it."""
        return zlib.crc32(self.pixels)

    @property
    def picture(self) -> Picture:
        """The face, square on."""
        return np.frombuffer(self.pixels, np.uint8).reshape(SIGNATURE_PX, SIGNATURE_PX, 3)


@dataclass(frozen=True, slots=True)
class Die:
    """One die. `x`, `y` (centre) and `size` (edge) are its top face, in pixels; `angle` is in degrees."""

    face: int
    x: float
    y: float
    size: float
    angle: float
    look: Look
    doubt: Doubt | None = None
    signature: Signature | None = None
    """For a face that lies flat and in plain view, but that the reader alone could not make sure of."""

    @property
    def sure(self) -> bool:
        """Two opinions agree on its face, or the table has taught it."""
        return self.doubt is None


@dataclass(frozen=True, slots=True)
class Suspect:
    """Something that might be a die, but has no face to give. It is left out of the best guess."""

    x: float
    y: float
    size: float
    doubt: Doubt
    look: Look | None = None
    signature: Signature | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """Every die in one picture."""

    dice: tuple[Die, ...]
    suspects: tuple[Suspect, ...] = ()

    @property
    def things(self) -> tuple[Die | Suspect, ...]:
        """The dice, then the suspects."""
        return self.dice + self.suspects

    @property
    def sure(self) -> bool:
        """Every die is found, no other, and every face is right."""
        return not self.suspects and all(die.sure for die in self.dice)
