"""Searching a picture for dice, at the sizes that are worth it, and gathering the opinions on each."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tray.vision.crops import Pyramid
from tray.vision.opinions.closeups import look_closely
from tray.vision.opinions.finder import find
from tray.vision.opinions.nets import Net
from tray.vision.opinions.pips import count_pips, prepare_layouts
from tray.vision.opinions.sightings import Sighting, look_again, one_each, sight
from tray.vision.verdicts.leaning import leaning
from tray.vision.verdicts.sorting import WORTH_A_COUNT, Opinions, cubes_and_suspects, of_one_size

# Sizes of die as the finder sees them.
_EXPECTED_PX = 12.5  # Any smaller is quicker, but lets two dark dice that lie flush pass for one.
_WELL_SEEN_PX = (9.5, 17.0)  # Outside these it finds a lone die, but may miss one among many.
_FILLING_PX = 12  # The narrowest that a picture is made, for a die that fills it.
# The picture's length at the finest scale, for dice down to a seventieth of it, and then a hundred and tenth.
_USUAL_LENGTH_PX, _FINEST_LENGTH_PX = 640, 1024
_MOST_ENLARGED = 1.3  # Enlarging a picture further shows no more.
# The finder's least score. It is low, since the face net throws out false leads and cannot add missed ones.
# At a known size it is lower still, since no other scale gives a flush die a second chance.
_LEAST_SCORE, _LEAST_AT_KNOWN_SIZE = 0.17, 0.07
_SCALE_STEP = 0.6  # So that every size is well seen at some scale.


class DiceSearch:
    """Holds the nets. Not thread-safe."""

    def __init__(self, nets: Path | None) -> None:
        self._finder, self._faces, self._closeups = (
            Net("finder", nets),
            Net("faces", nets),
            Net("closeups", nets),
        )
        prepare_layouts()

    def run(self, pyramid: Pyramid, die_size: float | None) -> tuple[list[Opinions], list[Opinions]]:
        """The dice, from left to right, and the things that might be dice."""
        scales = [_EXPECTED_PX / die_size] if die_size else _all_scales(pyramid)
        least_score = _LEAST_AT_KNOWN_SIZE if die_size else _LEAST_SCORE
        sightings = self._sight(pyramid, scales, least_score)
        found = cubes_and_suspects(pyramid, self._opinions(pyramid, sightings), size_known=bool(die_size))
        sizes = [die.sighting.pose.size for die in found[0]]
        further = _scales_for(sizes, scales) if sizes or die_size else _finer_than(scales, pyramid)
        if not further:
            return found
        sightings += self._sight(pyramid, further, least_score)
        return cubes_and_suspects(pyramid, self._opinions(pyramid, sightings), size_known=bool(die_size))

    def _sight(self, pyramid: Pyramid, scales: Sequence[float], least_score: float) -> list[Sighting]:
        candidates = [each for scale in scales for each in find(self._finder, pyramid, scale, least_score)]
        return [each for each in sight(self._faces, pyramid, candidates) if each.evidence > WORTH_A_COUNT]

    def _opinions(self, pyramid: Pyramid, sightings: Sequence[Sighting]) -> list[Opinions]:
        """Flat pips that are plain to the face net and to the count cost no more. Others get a close-up."""
        things = _counted(pyramid, one_each(of_one_size(sightings)))
        plain, hasty, others = [], [], []
        for thing, leans in zip(things, leaning(pyramid, [each.sighting for each in things]), strict=True):
            # Where the nets are sure of pips and the count is not, the count was most likely aimed amiss.
            miscounted = thing.pipped and not thing.count_agrees
            if (thing.sighting.one_glance and leans) or (thing.sighting.plain_face and miscounted):
                hasty.append(thing.sighting)
            elif thing.sighting.one_glance and thing.pipped:
                plain.append(thing)
            else:
                others.append(thing)
        others += _counted(pyramid, look_again(self._faces, pyramid, hasty))
        closeups = look_closely(self._closeups, pyramid, [each.sighting.pose for each in others])
        things = plain + [
            replace(each, closeup=closeup) for each, closeup in zip(others, closeups, strict=True)
        ]
        return sorted(
            things, key=lambda each: (each.sighting.pose.centre.real, each.sighting.pose.centre.imag)
        )


def _counted(pyramid: Pyramid, sightings: Sequence[Sighting]) -> list[Opinions]:
    return list(map(Opinions, sightings, count_pips(pyramid, [each.pose for each in sightings])))


def _scale_for_length(pyramid: Pyramid, length_px: int) -> float:
    return min(length_px / max(pyramid.width, pyramid.height), _MOST_ENLARGED)


def _all_scales(pyramid: Pyramid) -> list[float]:
    scales, scale = [], _scale_for_length(pyramid, _USUAL_LENGTH_PX)
    while min(pyramid.width, pyramid.height) * scale >= _FILLING_PX:
        scales.append(scale)
        scale *= _SCALE_STEP
    return scales


def _finer_than(scales: Sequence[float], pyramid: Pyramid) -> list[float]:
    """The costliest scale, which is tried only before a picture is called empty."""
    finest = _scale_for_length(pyramid, _FINEST_LENGTH_PX)
    return [finest] if scales and finest > scales[0] else []


def _scales_for(sizes: Sequence[float], tried: Sequence[float]) -> list[float]:
    """Where a die was found at an awkward size, others like it may have been missed."""
    further: list[float] = []
    for size in sizes:
        if not any(_WELL_SEEN_PX[0] < size * scale < _WELL_SEEN_PX[1] for scale in [*tried, *further]):
            further.append(min(_EXPECTED_PX / size, _MOST_ENLARGED))
    return [scale for scale in dict.fromkeys(further) if scale not in tried]
