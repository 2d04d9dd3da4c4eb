"""From the finder's candidates to one sighting of each thing: look closely, then drop the doubles."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.faces import NO_DIE, Glance, Pose, glance
from tray.vision.finder import LikelyDie
from tray.vision.nets import Net
from tray.vision.reading import Picture

_MOST_CANDIDATES = 260  # Bounds the time that a cluttered picture takes.
# A first glance is enough if it is so sure of its class, and gives no more chance that the die is cocked.
_SETTLED, _FLAT = 0.98, 0.3
_WORTH_A_LOOK = -2.5  # Evidence below which a first glance gets no more.
_OFF_CENTRE = 0.15  # In edges, between where the two nets put a die.
_GUESSED_SCORE = 0.3  # Stands in for the finder's, at a place that it did not point to.
# Further views: the crop's zoom and small turn, and whether it is mirrored. None is upside down, since
# in an oblique photo the upper face is the top one.
_VIEWS = ((cmath.rect(1, 0), True), (cmath.rect(0.92, 0.25), False), (cmath.rect(1.08, -0.25), True))

# In edges: nearer than the first, and of sizes within the ratios, two finds are one. The second is taken.
_SAME_PLACE, _TAKEN_PLACE = 0.25, 0.6
_SAME_FOUND_SIZE, _SAME_SEEN_SIZE = (0.7, 1.4), (0.77, 1.3)
# In edges of the larger: things further apart than the first never overlap. Nearer than the second they do,
# or than the third if their sizes differ by the ratio.
_CLEAR, _OVERLAPPING, _WITHIN, _UNLIKE_SIZES = 1.2, 0.58, 0.8, 1.5
# In edges: how far a side's middle lies from the top's for each unit of lean, and how near a thing must be
# to that, and to the top, to be that side.
_TO_THE_SIDE, _ON_THE_SIDE, _BESIDE_THE_TOP = 0.6, 0.68, 0.85
# A side has so much less evidence than its top, and is no larger than this. Or it is plainly cocked, beside a
# top that leans steeply.
_FAINTER, _LARGEST_SIDE, _PLAINLY_COCKED, _STEEP_LEAN = 2.5, 1.1, 0.9, 0.5
_NOT_A_PIP = 2  # Evidence, added for any face but a 1.
_LEAST_CHANCE = 0.002  # Keeps one net's certainty from outweighing the other's doubt.


@dataclass(frozen=True, slots=True)
class Sighting:
    """What both nets say of one thing. `found` is the finder's score. A `hasty` one had one glance."""

    pose: Pose
    chances: Picture
    cocked: float
    found: float
    hasty: bool = False

    @property
    def face(self) -> int:
        return int(self.chances[1:7].argmax()) + 1

    @property
    def certainty(self) -> float:
        """The chance of that face, if it is a die with pips on top."""
        return float(self.chances[1:7].max() / (self.chances[1:7].sum() + 1e-9))

    @property
    def evidence(self) -> float:
        """Both nets' log odds, added, that it is a die of any kind. A plain die has 8 or more."""
        return _logit(1 - float(self.chances[NO_DIE])) + _logit(self.found)


def sight(net: Net, pyramid: Pyramid, candidates: Sequence[LikelyDie], *, hurried: bool) -> list[Sighting]:
    """When `hurried`, a die that is plain at first glance gets no second."""
    candidates = _distinct(candidates)
    sightings = _first_glances(net, pyramid, candidates, hurried)
    if hurried:
        sightings += _first_glances(net, pyramid, _flush_with(candidates, sightings), hurried)
    kept = _strongest([each for each in sightings if each.evidence > _WORTH_A_LOOK], _same)
    return [each if each.hasty else look_again(net, pyramid, each) for each in kept]


def _first_glances(
    net: Net, pyramid: Pyramid, candidates: Sequence[LikelyDie], hurried: bool
) -> list[Sighting]:
    firsts = glance(net, pyramid, [(each.centre, each.size, False) for each in candidates])
    sightings = []
    for candidate, first in zip(candidates, firsts, strict=True):
        moved = abs(first.pose.centre - candidate.centre) / candidate.size
        plain = (
            hurried and first.chances[1:].max() > _SETTLED and first.cocked < _FLAT and moved < _OFF_CENTRE
        )
        # The net's pose means nothing where it sees no die.
        pose = first.pose if first.chances[NO_DIE] < 0.5 else Pose(candidate.centre, candidate.size)
        sightings.append(Sighting(pose, first.chances, first.cocked, candidate.score, plain))
    return sightings


def _flush_with(candidates: Sequence[LikelyDie], sightings: Sequence[Sighting]) -> list[LikelyDie]:
    """Where the finder pointed to one side of a die, it may have taken two flush dice for one."""
    places = []
    for candidate, pose in zip(candidates, (each.pose for each in sightings), strict=True):
        if abs(pull := candidate.centre - pose.centre) > _OFF_CENTRE * pose.size:
            side = 1j ** round(cmath.phase(pull / pose.edge) / (math.pi / 2))
            place = pose.centre + pose.along(side)
            if all(abs(place - other.pose.centre) > _TAKEN_PLACE * pose.size for other in sightings):
                places.append(LikelyDie(place, pose.size, _GUESSED_SCORE))
    return places


def look_again(net: Net, pyramid: Pyramid, sighting: Sighting) -> Sighting:
    pose = sighting.pose
    glances = glance(net, pyramid, [(pose.centre, pose.size * edge, mirrored) for edge, mirrored in _VIEWS])
    chances = np.mean([sighting.chances, *(each.chances for each in glances)], axis=0)
    cocked = sum(each.cocked for each in glances) / len(glances)
    return Sighting(_mean_pose(glances) if chances[NO_DIE] < 0.5 else pose, chances, cocked, sighting.found)


def one_each(sightings: Sequence[Sighting]) -> list[Sighting]:
    """No two dice share a spot, and no die lies within another."""
    return _strongest(sightings, _overlap)


def _mean_pose(glances: Sequence[Glance]) -> Pose:
    poses = [each.pose for each in glances]
    centre, squash, lean, quadrupled = np.mean(
        [(p.centre, p.squash, p.lean, p.edge**4) for p in poses], 0
    ).tolist()
    size = sum(pose.size for pose in poses) / len(poses)
    return Pose(centre, cmath.rect(size, cmath.phase(quadrupled) / 4), squash, lean)


def _distinct(candidates: Sequence[LikelyDie]) -> list[LikelyDie]:
    """One of those that neighbouring cells and scales gave for the same thing."""
    kept: list[LikelyDie] = []
    for each in candidates:
        if not any(
            abs(each.centre - other.centre) < _SAME_PLACE * other.size
            and _SAME_FOUND_SIZE[0] < each.size / other.size < _SAME_FOUND_SIZE[1]
            for other in kept
        ):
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
    # A pip with a highlight in it can pass for a whole 1, but for no other face.
    return sighting.evidence + (_NOT_A_PIP if sighting.face > 1 else 0)


def _same(a: Sighting, b: Sighting) -> bool:
    reach, (least, most) = a.pose.size * _SAME_PLACE, _SAME_SEEN_SIZE
    return abs(a.pose.centre - b.pose.centre) < reach and least < a.pose.size / b.pose.size < most


def _overlap(weaker: Sighting, stronger: Sighting) -> bool:
    pose, offset = stronger.pose, weaker.pose.centre - stronger.pose.centre
    small, large = sorted((weaker.pose.size, pose.size))
    if abs(offset) > _CLEAR * large:
        return False
    # A die's sides show on the side that it leans away from.
    on_its_side = abs(offset + _TO_THE_SIDE * pose.lean * pose.size) < _ON_THE_SIDE * pose.size
    faint = weaker.evidence < stronger.evidence - _FAINTER and weaker.pose.size < _LARGEST_SIDE * pose.size
    tipped = abs(pose.lean) > _STEEP_LEAN and weaker.cocked > _PLAINLY_COCKED
    if on_its_side and (faint or tipped) and abs(offset) < _BESIDE_THE_TOP * pose.size:
        return True
    return abs(offset) < (_OVERLAPPING if large < _UNLIKE_SIZES * small else _WITHIN) * large


def _logit(chance: float) -> float:
    return math.log((chance + _LEAST_CHANCE) / (1 + _LEAST_CHANCE - chance))
