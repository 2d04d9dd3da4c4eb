"""When a die is sure, and what to tell the player when it is not."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.faces import NO_DIE, OTHER_DIE, Pose
from tray.vision.reading import Doubt
from tray.vision.sorting import Opinions

COCKED = 0.6
"""The net's chance above which a die is cocked. Above half of it, that is the reason for any doubt."""
USUAL_LENS = 1.05
"""The picture's length over the focal length."""

_SURE_OF_FACE = 0.88  # The net's chance of its best face, which the pip count must also agree with.
_SURE_OF_DIE = 5.0  # Belief, in log odds. A plain die has 8 or more.
_SURE_OF_PIPS = 0.15  # The most chance that it is a die without pips.
# A thing with this chance of being no die, and so much less belief than the dice beside it, may be a plug.
_MAYBE_NO_DIE, _OUTSHONE = 0.1, 3.5
_LEAST_SIZE_PX = 14  # Below this a pip is under three pixels wide.
_CORNER_PIP = 0.3  # In edges from the middle, each way: the furthest that makers put a pip.

# A face is judged for glare and blur in a view that leaves out its rim.
_VIEW_PX, _VIEW_EDGE_PX = 32, 40
_BURNT, _GLARING_SHARE = 245, 0.12  # A level, and a share of that view about as large as three pips.
# A sharp edge loses much of its steepness to further blur, and a soft one little.
_FINE_PX, _COARSE_PX, _STEEPEST_PERCENTILE, _SHARP = 0.8, 2, 95, 1.55

# Leans are sines. A die that seems to lean by 43 degrees shows two faces about equally.
_STEEPEST_LEAN = 0.68
# How far a flat die's lean may be from what is foretold, and how much further with no others, or a flush one.
_LEAN_OUT_OF_LINE, _MORE_IF_ALONE, _MORE_IF_FLUSH = 0.29, 0.4, 0.2
_FLUSH = 1.12  # In edges, between centres.
_TILT_PRIOR, _LENS_PRIOR = 0.15, 0.03  # The weights, as if of dice, of a level camera and of the usual lens.
_HALF_TRUSTED = 0.2  # A die that is this far out of line has half its say about the others.


def find_doubts(pyramid: Pyramid, dice: Sequence[Opinions], stacked: Sequence[bool]) -> list[Doubt | None]:
    leaning = _leaning(pyramid, [die.sighting.pose for die in dice])
    usual = statistics.median([die.belief for die in dice] or [0])
    return [_doubt(pyramid, die, a or b, usual) for die, a, b in zip(dice, leaning, stacked, strict=True)]


def doubt_about_suspect(pyramid: Pyramid, thing: Opinions) -> Doubt:
    pose = thing.sighting.pose
    if _is_cut_off(pyramid, pose):
        return Doubt.CUT_OFF
    if thing.sighting.chances[OTHER_DIE] < 0.5 and thing.sighting.cocked > COCKED:
        return Doubt.COCKED
    return _trouble(pyramid, pose) or Doubt.NOT_A_DIE


def _is_cut_off(pyramid: Pyramid, pose: Pose) -> bool:
    """Whether a place where a pip could be lies outside the picture."""
    corners = [pose.centre + pose.along(_CORNER_PIP * step) for step in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)]
    return not all(map(pyramid.holds, corners))


def _doubt(pyramid: Pyramid, die: Opinions, not_flat: bool, usual_belief: float) -> Doubt | None:
    sighting = die.sighting
    if _is_cut_off(pyramid, sighting.pose):
        return Doubt.CUT_OFF
    if not_flat or sighting.cocked > COCKED:
        return Doubt.COCKED
    if sighting.pose.size < _LEAST_SIZE_PX:
        return Doubt.BLURRED
    if die.count.glare:
        return Doubt.GLARE
    is_die = _surely_a_die(die, usual_belief)
    if is_die and die.agree and sighting.certainty > _SURE_OF_FACE:
        return None
    if sighting.cocked > COCKED / 2:
        return Doubt.COCKED
    return _trouble(pyramid, sighting.pose) or (Doubt.UNCLEAR if is_die else Doubt.NOT_A_DIE)


def _surely_a_die(die: Opinions, usual_belief: float) -> bool:
    chances = die.sighting.chances
    # A plug with two holes can pass for a die, but not for as plain a one as those beside it.
    outshone = chances[NO_DIE] > _MAYBE_NO_DIE and die.belief < usual_belief - _OUTSHONE
    # Few things have four or more spots in the right places by chance.
    needed = _SURE_OF_DIE - (die.face > 3)
    return bool(die.belief > needed and chances[OTHER_DIE] < _SURE_OF_PIPS and not outshone)


def _trouble(pyramid: Pyramid, pose: Pose) -> Doubt | None:
    """Glare or blur, if either shows on a face."""
    face = pyramid.cut(pose.centre, pose.along(1 / _VIEW_EDGE_PX), pose.along(1j / _VIEW_EDGE_PX), _VIEW_PX)
    if (face.min(2) > _BURNT).mean() > _GLARING_SHARE:
        return Doubt.GLARE
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = cv2.GaussianBlur(grey, (0, 0), _FINE_PX), cv2.GaussianBlur(grey, (0, 0), _COARSE_PX)
    steep, gentle = (
        np.percentile(np.hypot(*np.gradient(each)), _STEEPEST_PERCENTILE) for each in (fine, coarse)
    )
    return Doubt.BLURRED if steep < _SHARP * gentle else None


def _leaning(pyramid: Pyramid, poses: Sequence[Pose]) -> list[bool]:
    """Dice that do not lie flat.

    Flat dice seem to lean away from the point under the lens, the more the further out they lie. So the
    others foretell each die's lean; with few others, a usual lens that looks straight down does.
    """
    if not poses:
        return []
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
    # A flush neighbour hides the side that shows a die's lean.
    flush = (np.abs(places[:, None] - places) < _FLUSH * poses[0].size / length).sum(1) > 1
    allowed = _LEAN_OUT_OF_LINE + _MORE_IF_ALONE / (1 + 4 * weight) + _MORE_IF_FLUSH * flush
    cocked: list[bool] = ((errors > allowed) | (np.abs(leans) > _STEEPEST_LEAN)).tolist()
    return cocked
