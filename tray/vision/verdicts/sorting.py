"""Which sightings are dice, which might be, and which are just the table."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.opinions import classes
from tray.vision.opinions.classes import Chances
from tray.vision.opinions.pips import PipCount
from tray.vision.opinions.sightings import Sighting, log_odds, one_each
from tray.vision.reading import Marking
from tray.vision.verdicts.framing import is_cornered

WORTH_A_COUNT = -1.0
"""Below this evidence a sighting is never more than table."""
MAYBE_NO_DIE = 0.1
"""A net that gives a thing this chance of being no die has its doubts."""

# The belief needed of a suspect and of a die, where the picture's dice are faint and where they are plain.
_FAINT_AND_PLAIN = (5.5, 9.5)
_POSSIBLE = (-1.0, 1.8)
_POSSIBLE_AT_KNOWN_SIZE = -1.5
_LIKELY = (1.0, 3.2)
_MORE_IF_BY_CHANCE = 1.5  # Times the belief, for spots that may be chance.
_PLAINLY_FOUND = 0.76  # The finder's score above which a thing is a suspect, however its pips fit.
_PLAIN_PIPS = 0.99  # The nets' chance of a face.
_PEERS = 5  # Things within this much belief of the best show how plain the picture's dice are.

_FAIR_COUNT = 0.2  # A count of pips agrees only if it has this much fit, and no pip fainter.
# A fit adds to belief, or takes from it, by its distance from a middling one. Past the best it adds no more.
_MIDDLING_FIT, _BEST_FIT, _BELIEF_A_FIT = 0.45, 0.65, 7
_DISAGREEING_FIT = 0.6  # The share of its fit that a count keeps if the net reads another face.
# The close-up net's log odds count for so much, less what it gives to anything that comes before it.
_BELIEF_A_CLOSEUP, _MIDDLING_CLOSEUP = 0.4, 2
_BELIEF_WHEN_TORN = 4

# Logarithms of size. Within the first, things are of one size; at the others they need so much evidence.
_SIZES_APART, _EVIDENCE_WHEN_APART = (0.3, 0.9, 1.4), (WORTH_A_COUNT, 6, 10)
# Things vote for the usual size by their evidence, softened and capped so that no one thing decides.
_MOST_VOTING_EVIDENCE, _VOTE_SOFTENING = 9, 1.5


@dataclass(frozen=True)
class Opinions:
    """What the nets and the pip count say of one thing. Plain pips need no `closeup`."""

    sighting: Sighting
    count: PipCount
    closeup: Chances | None = None

    @cached_property
    def chances(self) -> Chances:
        """Of both nets."""
        return classes.agreed(self.sighting.chances, self.closeup) if self.closeup else self.sighting.chances

    @property
    def shows(self) -> int:
        """The best guess at its class."""
        return self.chances.best

    @property
    def pipped(self) -> bool:
        """The best guess is a face with pips."""
        return classes.marking_of(self.shows) is Marking.PIPS

    @cached_property
    def count_agrees(self) -> bool:
        """The count finds the pips that the nets see."""
        count = self.count
        return count.face == self.shows and min(count.fit, count.faintest) > _FAIR_COUNT

    @cached_property
    def belief(self) -> float:
        """The evidence that it is a die, raised or lowered by the fit of its pips and by the close-up."""
        fit = self.count.fit * (1 if self.count_agrees else _DISAGREEING_FIT)
        by_count = (min(fit, _BEST_FIT) - _MIDDLING_FIT) * _BELIEF_A_FIT
        if self.closeup is None:
            return self.sighting.evidence + by_count
        by_closeup = (log_odds(1 - self.closeup.no_die) - _MIDDLING_CLOSEUP) * _BELIEF_A_CLOSEUP
        if self.pipped:
            return self.sighting.evidence + by_closeup + by_count / 2
        # No count speaks for a face without pips, and clutter leaves the nets torn between such faces.
        return self.sighting.evidence + by_closeup - _BELIEF_WHEN_TORN * (1 - self.chances.of(self.shows))

    @property
    def plainly_found(self) -> bool:
        """The finder has little doubt of it, and the other nets do not outweigh that."""
        sighting = self.sighting
        return sighting.found > _PLAINLY_FOUND and (sighting.evidence > 0 or self.chances.no_die < 0.5)

    @property
    def plain_pips(self) -> bool:
        """Clutter leaves the nets torn between faces. A die of an odd make, such as a round one, does not."""
        return self.plainly_found and self.count_agrees and self.chances.of(self.shows) > _PLAIN_PIPS

    @property
    def spotted_by_chance(self) -> bool:
        """Many things that are no die have one spot, or several that fit no layout."""
        one = self.shows == classes.PIPS.start and self.sighting.chances.no_die > MAYBE_NO_DIE
        return one or (self.pipped and not self.count_agrees)


def of_one_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the things that are far smaller or larger than the plainest dice, and less plain.

    They go before overlaps are settled, or one of them could oust a die and leave nothing in its place.
    """
    if not sightings:
        return []
    # Only one thing a spot votes, or a die's pips would outvote it.
    sizes, evidence = np.array([(math.log(each.pose.size), each.evidence) for each in one_each(sightings)]).T
    votes = np.exp(np.minimum(evidence, _MOST_VOTING_EVIDENCE) / _VOTE_SOFTENING)
    usual = sizes[((np.abs(sizes[:, None] - sizes) < _SIZES_APART[0]) @ votes + evidence / 100).argmax()]
    apart = np.abs(np.log([each.pose.size for each in sightings]) - usual)
    needed = np.interp(apart, _SIZES_APART, _EVIDENCE_WHEN_APART)
    return [each for each, least in zip(sightings, needed, strict=True) if each.evidence > least]


def cubes_and_suspects(
    pyramid: Pyramid, things: Sequence[Opinions], *, size_known: bool
) -> tuple[list[Opinions], list[Opinions]]:
    """Where the dice are plain to see, something faint is not one of them. In a poor picture it may be."""
    beliefs = [each.belief for each in things]
    best = max(beliefs, default=0)
    usual = statistics.median([belief for belief in beliefs if belief > best - _PEERS] or [0])
    possible, likely = (float(np.interp(usual, _FAINT_AND_PLAIN, each)) for each in (_POSSIBLE, _LIKELY))
    # Trying one size turns up far fewer false leads than trying all, so each deserves more notice.
    possible, evident = (_POSSIBLE_AT_KNOWN_SIZE, 0) if size_known else (possible, math.inf)
    dice, suspects = [], []
    for thing, belief in zip(things, beliefs, strict=True):
        needed = likely * (_MORE_IF_BY_CHANCE if thing.spotted_by_chance else 1)
        noticed = belief > possible or thing.sighting.evidence > evident or thing.plainly_found
        if thing.plain_pips or (belief > needed and thing.shows != classes.OTHER_SHAPE):
            dice.append(thing)
        elif noticed or _may_be_a_corner(pyramid, thing):
            suspects.append(thing)
    return dice, suspects


def _may_be_a_corner(pyramid: Pyramid, thing: Opinions) -> bool:
    """So little shows of a die in a corner that it is faint, however plain the others are."""
    spotted = thing.count_agrees or (thing.pipped and thing.chances.of(thing.shows) > 0.5)
    return spotted and thing.belief > _POSSIBLE[0] and is_cornered(pyramid, thing.sighting.pose)
