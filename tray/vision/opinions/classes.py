"""What the face net and the close-up net can say that a thing is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tray.vision.reading import Marking

NO_DIE = 0
PIPS = slice(1, 7)
NUMERALS = slice(7, 13)
LOGO = 13
"""A cube whose top bears neither pips nor a numeral from 1 to 6."""
OTHER_SHAPE = 14
"""A d4, d8, d10, d12 or d20, whatever it shows."""
COUNT = 15


@dataclass(frozen=True)
class Chances:
    """A net's probability for each class."""

    each: Sequence[float]

    @cached_property
    def best(self) -> int:
        """The likeliest class of die."""
        return max(range(1, COUNT), key=self.each.__getitem__)

    @property
    def no_die(self) -> float:
        """The chance that the thing is no die of any kind."""
        return self.each[NO_DIE]

    def of(self, shown: int) -> float:
        """The chance of a class, if the thing is a die of some kind."""
        return self.each[shown] / (sum(self.each[1:]) + 1e-12)


def face_of(shown: int) -> int:
    """The number that a class of pips or numerals stands for."""
    return (shown - PIPS.start) % 6 + 1


def marking_of(shown: int) -> Marking | None:
    """None for a class with no face."""
    return Marking.PIPS if shown < PIPS.stop else Marking.NUMERALS if shown < NUMERALS.stop else None


def mean(several: Sequence[Chances]) -> Chances:
    """Of several views."""
    return Chances([sum(each) / len(several) for each in zip(*(one.each for one in several), strict=True)])


def agreed(a: Chances, b: Chances) -> Chances:
    """Of two nets, by the geometric mean: a class that either rules out is out."""
    both = [math.sqrt(x * y) for x, y in zip(a.each, b.each, strict=True)]
    total = sum(both) + 1e-12
    return Chances([each / total for each in both])
