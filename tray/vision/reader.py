"""One picture in, a Reading out."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from tray.vision.colours import measure_looks
from tray.vision.crops import Pyramid
from tray.vision.doubts import doubt_about_suspect, find_doubts
from tray.vision.finder import find
from tray.vision.nets import Net
from tray.vision.pips import count_pips, prepare_layouts
from tray.vision.reading import Die, Look, Picture, Reading, Suspect
from tray.vision.sightings import Sighting, look_again, one_each, sight
from tray.vision.sorting import WORTH_A_COUNT, Opinions, dice_and_suspects, of_one_size
from tray.vision.stacks import stacked
from tray.vision.teaching.signing import signature_of

# Of the expected size: the finder does as well within this range.
_SMALLEST_EXPECTED, _LARGEST_EXPECTED = 0.8, 1.3
# Of the expected size: looking for dice so much smaller enlarges the picture, and the gaps between them.
_FINER = 0.78


class Reader:
    """Reads dice with the packaged nets, or with those in the folder `nets`. Not thread-safe."""

    def __init__(self, nets: Path | None = None) -> None:
        self._finder, self._faces = Net("finder", nets), Net("faces", nets)
        prepare_layouts()

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """`die_size`, a die's rough edge in pixels, spares the search through every size."""
        pyramid = Pyramid(picture)
        dice, suspects = self._search(pyramid, die_size)
        if die_size and dice:
            seen = statistics.median(die.sighting.pose.size for die in dice)
            if not _SMALLEST_EXPECTED < seen / die_size < _LARGEST_EXPECTED:
                # Dice of another size than expected are easily missed.
                dice, suspects = self._search(pyramid, seen)
            elif suspects:
                # A suspect may be two flush dice, which a finer scale tells apart.
                finer = self._search(pyramid, die_size * _FINER)
                if len(finer[0]) > len(dice):
                    dice, suspects = finer
        return Reading(_described(picture, pyramid, dice), _suspected(picture, pyramid, suspects, dice))

    def _search(self, pyramid: Pyramid, die_size: float | None) -> tuple[list[Opinions], list[Opinions]]:
        candidates = find(self._finder, pyramid, die_size)
        sightings = sight(self._faces, pyramid, candidates, hurried=bool(die_size))
        sightings = of_one_size(one_each([each for each in sightings if each.evidence > WORTH_A_COUNT]))
        sightings.sort(key=lambda each: (each.pose.centre.real, each.pose.centre.imag))
        things = _with_counts(pyramid, sightings)
        for index, thing in enumerate(things):
            if not thing.agree and thing.sighting.hasty:
                [things[index]] = _with_counts(pyramid, [look_again(self._faces, pyramid, thing.sighting)])
        return dice_and_suspects(things, size_known=bool(die_size))


def _with_counts(pyramid: Pyramid, sightings: Sequence[Sighting]) -> list[Opinions]:
    return list(map(Opinions, sightings, count_pips(pyramid, [each.pose for each in sightings])))


def _described(picture: Picture, pyramid: Pyramid, dice: Sequence[Opinions]) -> tuple[Die, ...]:
    poses, looks = [die.sighting.pose for die in dice], _looks(picture, dice)
    doubts = find_doubts(pyramid, dice, stacked(picture, poses, looks))
    described = []
    for die, pose, look, doubt in zip(dice, poses, looks, doubts, strict=True):
        signature = signature_of(pyramid, die.sighting, look, doubt)
        place = pose.centre.real, pose.centre.imag, pose.size, pose.degrees
        described.append(Die(die.face, *place, look, doubt, signature))
    return tuple(described)


def _suspected(
    picture: Picture, pyramid: Pyramid, suspects: Sequence[Opinions], dice: Sequence[Opinions]
) -> tuple[Suspect, ...]:
    if not suspects:
        return ()
    described = []
    # The dice help to show the light's colour, and where the floor is bare.
    for thing, look in zip(suspects, _looks(picture, [*suspects, *dice]), strict=False):
        pose, doubt = thing.sighting.pose, doubt_about_suspect(pyramid, thing)
        signature = signature_of(pyramid, thing.sighting, look, doubt)
        described.append(Suspect(pose.centre.real, pose.centre.imag, pose.size, doubt, look, signature))
    return tuple(described)


def _looks(picture: Picture, things: Sequence[Opinions]) -> list[Look]:
    return measure_looks(picture, [each.sighting.pose for each in things], [each.count for each in things])
