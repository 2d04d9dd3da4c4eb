"""Dice that do not lie flat, judged by how the others lie."""

from collections.abc import Sequence

import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.opinions.sightings import FOLDED, Sighting

USUAL_LENS = 1.05
"""The picture's length over the focal length."""

# Leans are sines. A die that seems to lean by 43 degrees shows two faces about equally.
_STEEPEST_LEAN = 0.68
# In a photo from a chair the upper face is the top one. So a die may lean further if it leans upwards, to
# within this cosine, and the face net gives it less than this chance of being cocked.
_STEEPER_FROM_A_CHAIR, _UPWARDS, _LOOKS_FLAT = 0.14, 0.9, 0.1
# How far a flat die's lean may be from what is foretold, and how much further with no others, or a flush one.
_LEAN_OUT_OF_LINE, _MORE_IF_ALONE, _MORE_IF_FLUSH = 0.29, 0.4, 0.2
_FLUSH = 1.12  # In edges, between centres.
# Two faces that are nearer than this, in edges, and lean apart, are both of one tipped die.
_NEARER_THAN_FLUSH = 0.8
_TILT_PRIOR, _LENS_PRIOR = 0.15, 0.03  # The weights, as if of dice, of a level camera and of the usual lens.
_HALF_TRUSTED = 0.2  # A die that is this far out of line has half its say about the others.


def leaning(pyramid: Pyramid, dice: Sequence[Sighting]) -> list[bool]:
    """Dice that do not lie flat.

    Flat dice seem to lean away from the point under the lens, the more the further out they lie. So the
    others foretell each die's lean; with few others, a usual lens that looks straight down does.
    """
    if not dice:
        return []
    poses = [die.pose for die in dice]
    middle, length = complex(pyramid.width, pyramid.height) / 2, max(pyramid.width, pyramid.height)
    places = (np.array([pose.centre for pose in poses]) - middle) / length
    leans = np.array([pose.lean for pose in poses])
    terms = np.array([np.ones(len(poses)), places, leans, np.abs(places) ** 2, places.conj() * leans])
    trusted = np.ones(len(poses))
    for _ in range(2):
        # For each die, a least-squares fit of tilt and lens to all the others.
        weight, place, lean, square, product = (terms @ trusted)[:, None] - terms * trusted
        weight = weight.real + _TILT_PRIOR
        spread = square.real - np.abs(place) ** 2 / weight
        lens = ((product - place.conj() * lean / weight).real + USUAL_LENS * _LENS_PRIOR) / (
            spread + _LENS_PRIOR
        )
        errors = np.abs(leans - lens * places - (lean - lens * place) / weight)
        trusted = 1 / (1 + (errors / _HALF_TRUSTED) ** 4)
    apart = np.abs(places[:, None] - places) * length
    # A flush neighbour hides the side that shows a die's lean.
    flush = (apart < _FLUSH * poses[0].size).sum(1) > 1
    sizes = np.array([pose.size for pose in poses])
    too_near = apart < _NEARER_THAN_FLUSH * np.minimum(sizes[:, None], sizes)
    folded = (too_near & (np.abs(leans[:, None] - leans) > FOLDED)).any(1)
    from_a_chair = (-leans.imag > _UPWARDS * np.abs(leans)) & [die.cocked < _LOOKS_FLAT for die in dice]
    allowed = _LEAN_OUT_OF_LINE + _MORE_IF_FLUSH * flush
    allowed += _MORE_IF_ALONE * (1 + from_a_chair) / (1 + 4 * weight)
    steepest = _STEEPEST_LEAN + _STEEPER_FROM_A_CHAIR * from_a_chair
    cocked: list[bool] = ((errors > allowed) | (np.abs(leans) > steepest) | folded).tolist()
    return cocked
