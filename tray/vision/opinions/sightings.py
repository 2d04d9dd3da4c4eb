"""From the finder's candidates to one sighting of each thing: look closely, then drop the doubles."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tray.vision.crops import Pose, Pyramid
from tray.vision.opinions import classes
from tray.vision.opinions.classes import Chances
from tray.vision.opinions.faces import Glance, glance
from tray.vision.opinions.finder import LikelyDie
from tray.vision.opinions.nets import Net

_MOST_CANDIDATES = 260  # Twice the largest throw. It bounds the time that a patterned cloth can take.
_WORTH_A_LOOK = -2.5  # Less evidence than this at first glance never grows into a suspect's.
# One glance is enough for a die that is this plain, this flat, and this near the crop's centre, in edges.
_PLAIN, _FLAT, _CENTRED = 0.95, 0.2, 0.15
_FAIRLY_FOUND = 0.75  # And that has this score from the finder.
# Further views, each a zoom and a small turn. None is mirrored, which would make a 2 a 5, and none is upside
# down, since in an oblique photo the upper face is the top one.
_VIEWS = (cmath.rect(1, 0), cmath.rect(0.92, 0.25), cmath.rect(1.08, -0.25))

# Two finds are of one thing if their centres are this near, in edges, and their sizes within this ratio.
_SAME_PLACE, _SAME_SIZE = 0.25, 1.35
# Flush dice are a whole edge apart. Things nearer than this overlap, and further out if one is much larger.
# A large Wild Die seems up to 1.6 times the size of the die beside it, which is not yet "much".
_OVERLAP, _WITHIN, _MUCH_LARGER = 0.58, 0.8, 1.8
# In edges: how far a side's middle lies from the top's for each unit of lean, and how near a thing must be
# to that, and to the top, to be that side.
_TO_THE_SIDE, _ON_THE_SIDE, _BESIDE_THE_TOP = 0.6, 0.68, 0.85
# A side has so much less evidence than its top, and is no larger than this. Or it leans so steeply.
_FAINTER, _LARGEST_SIDE, _STEEP_LEAN = 2.5, 1.1, 0.5
FOLDED = 0.5  # The least difference between the leans of two faces of one die.
_PIP_AS_ONE = 2  # A pip with a highlight in it can pass for a whole 1, so a 1 stands lower by this.
_NEVER_CERTAIN = 0.002  # Bounds each net's log odds at about 6.


@dataclass(frozen=True)
class Sighting:
    """What the finder and the face net say of one thing. `found` is the finder's score."""

    pose: Pose
    chances: Chances
    cocked: float
    found: float
    one_glance: bool = False

    @property
    def plain_face(self) -> bool:
        """The finder is fairly sure of the die, and the face net of what it shows."""
        return self.found > _FAIRLY_FOUND and self.chances.of(self.chances.best) > _PLAIN

    @cached_property
    def evidence(self) -> float:
        """Both nets' log odds, added, that it is a die of any kind. A plain die has 8 or more."""
        return log_odds(1 - self.chances.no_die) + log_odds(self.found)


def sight(net: Net, pyramid: Pyramid, candidates: Sequence[LikelyDie]) -> list[Sighting]:
    """A die that is plain at first glance gets no second."""
    candidates = _distinct(candidates)
    glances = glance(net, pyramid, [(each.centre, each.size) for each in candidates])
    firsts = [each for each in map(_first, candidates, glances) if each.evidence > _WORTH_A_LOOK]
    kept = _strongest(firsts, lambda a, b: _same(a.pose, b.pose))
    unsettled = [each for each in kept if not each.one_glance]
    return [each for each in kept if each.one_glance] + look_again(net, pyramid, unsettled)


def look_again(net: Net, pyramid: Pyramid, sightings: Sequence[Sighting]) -> list[Sighting]:
    """Each with three more views averaged in."""
    views = [(each.pose.centre, each.pose.size * edge) for each in sightings for edge in _VIEWS]
    glances, count = glance(net, pyramid, views), len(_VIEWS)
    return [_averaged(each, glances[n * count : (n + 1) * count]) for n, each in enumerate(sightings)]


def one_each(sightings: Sequence[Sighting]) -> list[Sighting]:
    """No two dice share a spot, and no die lies within another."""
    return _strongest(sightings, _overlap)


def log_odds(chance: float) -> float:
    """Of a net's answer, which is never taken for certain."""
    return math.log((chance + _NEVER_CERTAIN) / (1 + _NEVER_CERTAIN - chance))


def _first(candidate: LikelyDie, first: Glance) -> Sighting:
    centred = abs(first.pose.centre - candidate.centre) < _CENTRED * candidate.size
    plain = first.chances.each[first.chances.best] > _PLAIN and first.cocked < _FLAT
    plain &= centred and candidate.score > _FAIRLY_FOUND
    # The net's pose means nothing where it sees no die.
    pose = first.pose if first.chances.no_die < 0.5 else Pose(candidate.centre, candidate.size)
    return Sighting(pose, first.chances, first.cocked, candidate.score, plain)


def _averaged(first: Sighting, glances: Sequence[Glance]) -> Sighting:
    chances = classes.mean([first.chances, *(each.chances for each in glances)])
    cocked = sum(each.cocked for each in glances) / len(glances)
    poses = [each.pose for each in glances if each.chances.no_die < 0.5]
    return Sighting(_mean_pose(poses) if poses else first.pose, chances, cocked, first.found)


def _mean_pose(poses: Sequence[Pose]) -> Pose:
    parts = [(each.centre, each.squash, each.lean, each.edge**4, each.size) for each in poses]
    centre, squash, lean, quadrupled, size = (sum(part) / len(poses) for part in zip(*parts, strict=True))
    return Pose(centre, cmath.rect(size, cmath.phase(quadrupled) / 4), squash, lean)


def _distinct(candidates: Sequence[LikelyDie]) -> list[LikelyDie]:
    """The likeliest of those that neighbouring scales gave for the same thing."""
    kept: list[LikelyDie] = []
    for each in sorted(candidates, key=lambda candidate: -candidate.score):
        if not any(_same(each, other) for other in kept):
            kept.append(each)
        if len(kept) == _MOST_CANDIDATES:
            break
    return kept


def _strongest(sightings: Sequence[Sighting], loses: Callable[[Sighting, Sighting], bool]) -> list[Sighting]:
    kept: list[Sighting] = []
    for each in sorted(sightings, key=_standing, reverse=True):
        if not any(loses(each, stronger) for stronger in kept):
            kept.append(each)
    return kept


def _standing(sighting: Sighting) -> float:
    return sighting.evidence - _PIP_AS_ONE * (sighting.chances.best == classes.PIPS.start)


def _same(a: Pose | LikelyDie, b: Pose | LikelyDie) -> bool:
    return abs(a.centre - b.centre) < _SAME_PLACE * b.size and 1 / _SAME_SIZE < a.size / b.size < _SAME_SIZE


def _overlap(weaker: Sighting, stronger: Sighting) -> bool:
    apart = abs(weaker.pose.centre - stronger.pose.centre)
    small, large = sorted((weaker.pose.size, stronger.pose.size))
    if apart > large:
        return False
    reach = _OVERLAP if large < _MUCH_LARGER * small else _WITHIN
    return apart < reach * large or _is_a_side(weaker, stronger)


def _is_a_side(thing: Sighting, die: Sighting) -> bool:
    """A die's sides show on the side that it leans away from."""
    top, offset = die.pose, thing.pose.centre - die.pose.centre
    if abs(offset + _TO_THE_SIDE * top.lean * top.size) > _ON_THE_SIDE * top.size:
        return False
    # A neighbour in front of it would lean the same way.
    if abs(top.lean) > _STEEP_LEAN and abs(thing.pose.lean - top.lean) > FOLDED:
        return True
    faint = thing.evidence < die.evidence - _FAINTER and thing.pose.size < _LARGEST_SIDE * top.size
    return (faint or abs(thing.pose.lean) > _STEEP_LEAN) and abs(offset) < _BESIDE_THE_TOP * top.size
