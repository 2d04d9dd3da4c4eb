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

_MOST_CANDIDATES = 260
_SETTLED = 0.98
_WORTH_A_LOOK = -2.5
_OFF_CENTRE = 0.15
_GUESSED_SCORE = 0.3
# Further views: the crop's zoom and small turn, and whether it is mirrored. None is upside down, since
# in an oblique photo the upper face is the top one.
_VIEWS = ((cmath.rect(1, 0), True), (cmath.rect(0.92, 0.25), False), (cmath.rect(1.08, -0.25), True))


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
        plain = hurried and first.chances[1:].max() > _SETTLED and first.cocked < 0.3 and moved < _OFF_CENTRE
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
            if all(abs(place - other.pose.centre) > 0.6 * pose.size for other in sightings):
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
            abs(each.centre - other.centre) < 0.25 * other.size and 0.7 < each.size / other.size < 1.4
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
    return sighting.evidence + (2 if sighting.face > 1 else 0)


def _same(a: Sighting, b: Sighting) -> bool:
    reach = a.pose.size / 4
    return abs(a.pose.centre - b.pose.centre) < reach and 0.77 < a.pose.size / b.pose.size < 1.3


def _overlap(weaker: Sighting, stronger: Sighting) -> bool:
    pose, offset = stronger.pose, weaker.pose.centre - stronger.pose.centre
    small, large = sorted((weaker.pose.size, pose.size))
    if abs(offset) > 1.2 * large:
        return False
    # A die's sides show on the side that it leans away from.
    on_its_side = abs(offset + 0.6 * pose.lean * pose.size) < 0.68 * pose.size
    faint = weaker.evidence < stronger.evidence - 2.5 and weaker.pose.size < 1.1 * pose.size
    tipped = abs(pose.lean) > 0.5 and weaker.cocked > 0.9
    if on_its_side and (faint or tipped) and abs(offset) < 0.85 * pose.size:
        return True
    return abs(offset) < (0.58 if large < 1.5 * small else 0.8) * large


def _logit(chance: float) -> float:
    return math.log((chance + 0.002) / (1.002 - chance))
