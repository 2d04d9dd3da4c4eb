"""One picture in, a Reading out."""

import cmath
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

from tray.vision.colours import measure_looks
from tray.vision.crops import Pyramid
from tray.vision.doubts import agree, find_doubts, is_cut_off, trouble
from tray.vision.faces import OTHER_DIE
from tray.vision.finder import find
from tray.vision.nets import Net
from tray.vision.pips import count_pips
from tray.vision.reading import Die, Doubt, Picture, Reading, Suspect
from tray.vision.sightings import Sighting, look_again, one_each, sight

_SIZE_RANGE = 2.3


class Reader:
    """Reads dice with the packaged nets, or with those in the folder `nets`. Not thread-safe."""

    def __init__(self, nets: Path | None = None) -> None:
        self._finder, self._faces = Net("finder", nets), Net("faces", nets)

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """`die_size`, a die's rough edge in pixels, spares the search through every size."""
        pyramid = Pyramid(picture)
        candidates = find(self._finder, pyramid, die_size)
        sightings = _of_one_size(one_each(sight(self._faces, pyramid, candidates, hurried=bool(die_size))))
        sightings.sort(key=lambda each: (each.pose.centre.real, each.pose.centre.imag))
        dice = [each for each in sightings if each.pipped > 0.5]
        suspects = [_suspect(pyramid, each) for each in sightings if each.pipped <= 0.5 and _is_suspect(each)]
        return Reading(self._judge(picture, pyramid, dice), tuple(suspects))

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
    """Without the uncertain things that are far smaller or larger than the certain dice."""
    certain = [each.pose.size for each in sightings if each.pipped > 0.97 and each.found > 0.6]
    if not certain:
        return list(sightings)
    usual = statistics.median_high(certain)
    return [
        each
        for each in sightings
        if 1 / _SIZE_RANGE < each.pose.size / usual < _SIZE_RANGE or (each.pipped > 0.97 and each.found > 0.6)
    ]


def _is_suspect(sighting: Sighting) -> bool:
    return (
        sighting.pipped > 0.2
        or (sighting.found > 0.5 and sighting.chances[OTHER_DIE] > 0.5)
        or sighting.found > 0.8
    )


def _suspect(pyramid: Pyramid, sighting: Sighting) -> Suspect:
    pose = sighting.pose
    if is_cut_off(pyramid, pose):
        doubt = Doubt.CUT_OFF
    else:
        doubt = Doubt.GLARE if trouble(pyramid, pose) is Doubt.GLARE else Doubt.NOT_A_DIE
    return Suspect(pose.centre.real, pose.centre.imag, pose.size, doubt)
