"""Which sightings are dice, which might be, and which are just the table."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tray.vision.faces import OTHER_DIE
from tray.vision.pips import PipCount
from tray.vision.sightings import Sighting

WORTH_A_COUNT = -1.0
"""Below this evidence a sighting is never more than table."""

# The belief needed of a suspect and of a die, where the picture's dice are faint and where they are plain.
_FAINT_AND_PLAIN = (5.5, 9.5)
_POSSIBLE = (-1.0, 1.8)
_POSSIBLE_AT_KNOWN_SIZE = -1.5
_LIKELY = (1.0, 4.0)
_PLAINLY_FOUND = 0.88


@dataclass(frozen=True, slots=True)
class Opinions:
    """What the nets and the pip count say of one thing."""

    sighting: Sighting
    count: PipCount

    @property
    def agree(self) -> bool:
        return self.count.face == self.sighting.face and self.count.fit > 0.2 and self.count.faintest > 0.2

    @property
    def face(self) -> int:
        """The best guess."""
        wavering = self.sighting.certainty < 0.7 and self.count.fit > 0.5 and self.count.faintest > 0.5
        return self.count.face if wavering else self.sighting.face

    @property
    def belief(self) -> float:
        """The nets' evidence that it is a die, raised by a good fit of pips and lowered by a poor one."""
        fit = self.count.fit * (1 if self.agree else 0.6)
        unpipped = float(self.sighting.chances[OTHER_DIE])
        return self.sighting.evidence + (min(fit, 0.65) - 0.45) * 7 * (1 - unpipped)

    @property
    def plain_face(self) -> bool:
        """Clutter leaves the face net torn between faces. A die of an odd make does not."""
        sighting = self.sighting
        pipped = sighting.certainty > 0.97 and sighting.chances[OTHER_DIE] < 0.05
        return bool(pipped and sighting.found > 0.7 and sighting.evidence > 0)


def of_one_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the things that are far smaller or larger than the plainest dice, and less plain."""
    if not sightings:
        return []
    sizes, evidence = np.array([(math.log(each.pose.size), each.evidence) for each in sightings]).T
    apart = np.abs(sizes[:, None] - sizes)
    usual = int(((apart < 0.3) @ np.exp(np.minimum(evidence, 9) / 1.5) + evidence / 100).argmax())
    needed = np.interp(apart[usual], (0.3, 0.9, 1.4), (WORTH_A_COUNT, 6, 10))
    return [each for each, least in zip(sightings, needed, strict=True) if each.evidence > least]


def dice_and_suspects(
    things: Sequence[Opinions], *, size_known: bool
) -> tuple[list[Opinions], list[Opinions]]:
    """Where the dice are plain to see, something faint is not one of them. In a poor picture it may be."""
    beliefs = [each.belief for each in things]
    best = max(beliefs, default=0)
    usual = statistics.median([belief for belief in beliefs if belief > best - 5] or [0])
    possible, likely = (float(np.interp(usual, _FAINT_AND_PLAIN, each)) for each in (_POSSIBLE, _LIKELY))
    if size_known:
        # Trying one size turns up far fewer false leads than trying all, so each deserves more notice.
        possible = _POSSIBLE_AT_KNOWN_SIZE
    dice, suspects = [], []
    for thing, belief in zip(things, beliefs, strict=True):
        sighting = thing.sighting
        if thing.plain_face or (belief > likely and sighting.chances[OTHER_DIE] < 0.5):
            dice.append(thing)
        elif belief > possible or (sighting.found > _PLAINLY_FOUND and sighting.evidence > 0):
            suspects.append(thing)
    return dice, suspects
