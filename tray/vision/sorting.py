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
_PLAINLY_FOUND = 0.88  # The finder's score above which a thing is a suspect, however its pips fit.
_PEERS = 5  # Things within this much belief of the best show how plain the picture's dice are.

# A count of pips agrees only if it has this much fit, and no pip fainter. It overrules a net that wavers
# if it has the second.
_FAIR_COUNT, _GOOD_COUNT, _WAVERING = 0.2, 0.5, 0.7
# A fit adds to belief, or takes from it, by its distance from a middling one. Past the best it adds no more.
_MIDDLING_FIT, _BEST_FIT, _BELIEF_A_FIT = 0.45, 0.65, 7
_DISAGREEING_FIT = 0.6  # The share of its fit that a count keeps if the net reads another face.
# A plain face: the net's chance of that face, its most chance of no pips, and the finder's least score.
_PLAIN_CERTAINTY, _PLAINLY_PIPPED, _FAIRLY_FOUND = 0.97, 0.05, 0.7

# Logarithms of size. Within the first, things are of one size; at the others they need so much evidence.
_SIZES_APART, _EVIDENCE_WHEN_APART = (0.3, 0.9, 1.4), (WORTH_A_COUNT, 6, 10)
# Things vote for the usual size by their evidence, softened and capped so that no one thing decides.
_MOST_VOTING_EVIDENCE, _VOTE_SOFTENING = 9, 1.5


@dataclass(frozen=True, slots=True)
class Opinions:
    """What the nets and the pip count say of one thing."""

    sighting: Sighting
    count: PipCount

    @property
    def agree(self) -> bool:
        return (
            self.count.face == self.sighting.face
            and self.count.fit > _FAIR_COUNT
            and self.count.faintest > _FAIR_COUNT
        )

    @property
    def face(self) -> int:
        """The best guess."""
        wavering = (
            self.sighting.certainty < _WAVERING and min(self.count.fit, self.count.faintest) > _GOOD_COUNT
        )
        return self.count.face if wavering else self.sighting.face

    @property
    def belief(self) -> float:
        """The nets' evidence that it is a die, raised by a good fit of pips and lowered by a poor one."""
        fit = self.count.fit * (1 if self.agree else _DISAGREEING_FIT)
        unpipped = float(self.sighting.chances[OTHER_DIE])
        return self.sighting.evidence + (min(fit, _BEST_FIT) - _MIDDLING_FIT) * _BELIEF_A_FIT * (1 - unpipped)

    @property
    def plain_face(self) -> bool:
        """Clutter leaves the face net torn between faces. A die of an odd make does not."""
        sighting = self.sighting
        pipped = sighting.certainty > _PLAIN_CERTAINTY and sighting.chances[OTHER_DIE] < _PLAINLY_PIPPED
        return bool(pipped and sighting.found > _FAIRLY_FOUND and sighting.evidence > 0)


def of_one_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the things that are far smaller or larger than the plainest dice, and less plain."""
    if not sightings:
        return []
    sizes, evidence = np.array([(math.log(each.pose.size), each.evidence) for each in sightings]).T
    apart = np.abs(sizes[:, None] - sizes)
    votes = np.exp(np.minimum(evidence, _MOST_VOTING_EVIDENCE) / _VOTE_SOFTENING)
    usual = int(((apart < _SIZES_APART[0]) @ votes + evidence / 100).argmax())
    needed = np.interp(apart[usual], _SIZES_APART, _EVIDENCE_WHEN_APART)
    return [each for each, least in zip(sightings, needed, strict=True) if each.evidence > least]


def dice_and_suspects(
    things: Sequence[Opinions], *, size_known: bool
) -> tuple[list[Opinions], list[Opinions]]:
    """Where the dice are plain to see, something faint is not one of them. In a poor picture it may be."""
    beliefs = [each.belief for each in things]
    best = max(beliefs, default=0)
    usual = statistics.median([belief for belief in beliefs if belief > best - _PEERS] or [0])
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
