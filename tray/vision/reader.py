"""One picture in, a Reading out."""

import cmath
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tray.vision.colours import measure_looks
from tray.vision.crops import Pyramid
from tray.vision.doubts import agree, find_doubts, is_cut_off, trouble
from tray.vision.finder import find
from tray.vision.nets import Net
from tray.vision.pips import count_pips
from tray.vision.reading import Die, Doubt, Picture, Reading, Suspect
from tray.vision.sightings import Sighting, look_again, one_each, sight

_POSSIBLE, _LIKELY = -1.0, 1.5


class Reader:
    """Reads dice with the packaged nets, or with those in the folder `nets`. Not thread-safe."""

    def __init__(self, nets: Path | None = None) -> None:
        self._finder, self._faces = Net("finder", nets), Net("faces", nets)

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """`die_size`, a die's rough edge in pixels, spares the search through every size."""
        pyramid = Pyramid(picture)
        sightings = self._sight(pyramid, die_size)
        sizes = [each.pose.size for each in sightings if _is_die(each)]
        if die_size and sizes and not 0.8 < statistics.median(sizes) / die_size < 1.3:
            # Dice of another size than expected are easily missed.
            sightings = self._sight(pyramid, statistics.median(sizes))
        sightings.sort(key=lambda each: (each.pose.centre.real, each.pose.centre.imag))
        dice = [each for each in sightings if _is_die(each)]
        suspects = [_suspect(pyramid, each) for each in sightings if _is_suspect(each)]
        return Reading(self._judge(picture, pyramid, dice), tuple(suspects))

    def _sight(self, pyramid: Pyramid, die_size: float | None) -> list[Sighting]:
        candidates = find(self._finder, pyramid, die_size)
        return _of_one_size(one_each(sight(self._faces, pyramid, candidates, hurried=bool(die_size))))

    def _judge(self, picture: Picture, pyramid: Pyramid, dice: list[Sighting]) -> tuple[Die, ...]:
        counts = count_pips(pyramid, [die.pose for die in dice])
        for index, die in enumerate(dice):
            if not agree(die, counts[index]):
                dice[index] = look_again(self._faces, pyramid, die)
                [counts[index]] = count_pips(pyramid, [dice[index].pose])
        poses = [die.pose for die in dice]
        looks, doubts = measure_looks(picture, poses, counts), find_doubts(pyramid, dice, counts)
        return tuple(
            Die(
                die.face,
                pose.centre.real,
                pose.centre.imag,
                pose.size,
                math.degrees(cmath.phase(pose.edge)),
                look,
                doubt,
            )
            for die, pose, look, doubt in zip(dice, poses, looks, doubts, strict=True)
        )


def _of_one_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the things that are far smaller or larger than the plainest dice, and less plain."""
    if not sightings:
        return []
    sizes, evidence = np.array([(math.log(each.pose.size), each.evidence) for each in sightings]).T
    apart = np.abs(sizes[:, None] - sizes)
    usual = int(((apart < 0.3) @ np.exp(np.minimum(evidence, 9) / 1.5) + evidence / 100).argmax())
    needed = np.interp(apart[usual], (0.3, 0.9, 1.4), (-6, 5, 10))
    return [each for each, least in zip(sightings, needed, strict=True) if each.evidence > least]


def _is_die(sighting: Sighting) -> bool:
    return sighting.pipped > 0.4 and sighting.evidence > _LIKELY


def _is_suspect(sighting: Sighting) -> bool:
    return not _is_die(sighting) and sighting.evidence > _POSSIBLE


def _suspect(pyramid: Pyramid, sighting: Sighting) -> Suspect:
    pose = sighting.pose
    if is_cut_off(pyramid, pose):
        doubt = Doubt.CUT_OFF
    else:
        doubt = Doubt.GLARE if trouble(pyramid, pose) is Doubt.GLARE else Doubt.NOT_A_DIE
    return Suspect(pose.centre.real, pose.centre.imag, pose.size, doubt)
