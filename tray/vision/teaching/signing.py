"""Taking the signature of a face that the reader does not know, if it is fit to be known again."""

from dataclasses import replace

from tray.vision.crops import Pose, Pyramid
from tray.vision.opinions import classes
from tray.vision.reading import SIGNATURE_EDGE_PX, SIGNATURE_PX, Doubt, Look, Signature
from tray.vision.verdicts.doubts import COCKED, is_a_cube
from tray.vision.verdicts.sorting import Opinions

_LEAST_SIZE_PX = 30  # On a smaller die the strokes of a numeral run together.
_SURELY_A_CUBE = 0.9  # A d8 must not pass for a taught d6 of its set, whose numerals it shares.


def signature_of(pyramid: Pyramid, thing: Opinions, look: Look, doubt: Doubt | None) -> Signature | None:
    """None for a sure face, and for one that is not a cube's, lying flat in plain view."""
    pose, chances = thing.sighting.pose, thing.chances
    if doubt not in (Doubt.UNCLEAR, Doubt.NOT_A_DIE) or pose.size < _LEAST_SIZE_PX:
        return None
    cube = 1 - chances.no_die - chances.each[classes.OTHER_SHAPE]
    if cube < _SURELY_A_CUBE or thing.sighting.cocked > COCKED / 2 or not is_a_cube(pyramid, thing):
        return None
    # Not straightened: a face that is squeezed is cocked, and must not match.
    pixels = pyramid.flattened(Pose(pose.centre, pose.edge), SIGNATURE_PX, SIGNATURE_PX / SIGNATURE_EDGE_PX)
    return Signature(
        replace(look, share=None, marking=classes.marking_of(thing.shows)), pose.degrees, pixels.tobytes()
    )
