"""One picture in, a Reading out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tray.vision.colours import measure_looks
from tray.vision.crops import Pyramid
from tray.vision.opinions import classes
from tray.vision.reading import Die, Look, Picture, Reading, Suspect
from tray.vision.search import DiceSearch
from tray.vision.teaching.signing import signature_of
from tray.vision.verdicts.doubts import doubt_about_suspect, find_doubts
from tray.vision.verdicts.sorting import Opinions


class Reader:
    """Reads dice with the packaged nets, or with those in the folder `nets`. Not thread-safe."""

    def __init__(self, nets: Path | None = None) -> None:
        self._search = DiceSearch(nets)

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """`die_size`, a die's rough edge in pixels, spares the search through every size."""
        pyramid = Pyramid(picture)
        cubes, others = self._search.run(pyramid, die_size)
        # The dice help to show the light's colour, and where the floor is bare.
        other_looks = measure_looks(picture, [*others, *cubes]) if others else []
        things = _described(pyramid, cubes)
        things += [_suspect(pyramid, *each) for each in zip(others, other_looks, strict=False)]
        return Reading(
            tuple(each for each in things if isinstance(each, Die)),
            tuple(each for each in things if isinstance(each, Suspect)),
        )


def _described(pyramid: Pyramid, cubes: Sequence[Opinions]) -> list[Die | Suspect]:
    """A cube that shows a logo has no face to give, and so is a suspect until it is taught."""
    looks = measure_looks(pyramid.picture, cubes)
    described: list[Die | Suspect] = []
    for cube, look, doubt in zip(cubes, looks, find_doubts(pyramid, cubes, looks), strict=True):
        pose, signature = cube.sighting.pose, signature_of(pyramid, cube, look, doubt)
        place = pose.centre.real, pose.centre.imag, pose.size
        if doubt and cube.shows == classes.LOGO:
            described.append(Suspect(*place, doubt, look, signature))
        else:
            marked = look if doubt else replace(look, marking=classes.marking_of(cube.shows))
            described.append(Die(classes.face_of(cube.shows), *place, pose.degrees, marked, doubt, signature))
    return described


def _suspect(pyramid: Pyramid, thing: Opinions, look: Look) -> Suspect:
    pose, doubt = thing.sighting.pose, doubt_about_suspect(pyramid, thing)
    signature = signature_of(pyramid, thing, look, doubt)
    return Suspect(pose.centre.real, pose.centre.imag, pose.size, doubt, look, signature)
