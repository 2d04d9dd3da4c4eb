"""What the live tray says about itself, to the page and the lights."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class CameraState(StrEnum):
    NONE = "none"
    STARTING = "starting"
    OK = "ok"
    FAULT = "fault"
    ENDED = "ended"


class Step(StrEnum):
    """What set-up is waiting for."""

    EMPTY = "empty"
    WILD = "wild"
    TEST = "test"
    PLAYER = "player"


class Trouble(StrEnum):
    """Something that will make throws hard to read."""

    DARK = "dark"
    GLARE = "glare"
    BLUR = "blur"
    SMALL = "small"
    ALIKE = "alike"
    STRANGER = "numerals"  # The first release, which gave it this value, read only pips.


@dataclass(frozen=True, slots=True)
class Notice:
    """A trouble, with its remedy in words for a player."""

    trouble: Trouble
    advice: str


WildMake = Literal["larger", "smaller", "numeral", "pipped"]


@dataclass(frozen=True, slots=True)
class Taught:
    """A taught dice set, by its colours' names. The table's own set has no owner.

    `wild_make` says what the Wild Die is known by, if it is of the others' colour.
    """

    owner: str | None
    plain: str | None
    wild: str | None
    wild_make: WildMake | None = None


@dataclass(frozen=True, slots=True)
class KnownFace:
    """A taught face, on a die of that `colour`. `number` names it."""

    number: int
    face: int
    colour: str


@dataclass(frozen=True, slots=True)
class Unreadable:
    """`left` things rolled in that made no throw. The question about the first of them has this `number`."""

    number: int
    left: int


@dataclass(frozen=True, slots=True)
class SetupStatus:
    """Set-up as the page shows it.

    `step` is None unless set-up is waiting for something, and `prompt` then asks for it. `message` tells
    how the last attempt went. `floor` is the floor's outline, in fractions of the picture's width and height.
    """

    step: Step | None = None
    owner: str | None = None
    prompt: str = ""
    message: str = ""
    done: bool = False
    floor: tuple[tuple[float, float], ...] = ()
    die_size: float | None = None
    sets: tuple[Taught, ...] = ()
    notices: tuple[Notice, ...] = ()
    faces: tuple[KnownFace, ...] = ()


@dataclass(frozen=True, slots=True)
class Status:
    """`problem` names a camera fault and its remedy. `busy` means that something is moving in the tray."""

    camera: CameraState
    name: str = ""
    problem: str = ""
    busy: bool = False
    paused: bool = False
    setup: SetupStatus = SetupStatus()
    unreadable: Unreadable | None = None
