"""When a die is sure, and what to tell the player when it is not."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from tray.vision.crops import Pose, Pyramid
from tray.vision.opinions import classes
from tray.vision.opinions.outline import is_square
from tray.vision.reading import Doubt, Look
from tray.vision.verdicts.framing import is_cut_off
from tray.vision.verdicts.leaning import leaning
from tray.vision.verdicts.sorting import MAYBE_NO_DIE, Opinions
from tray.vision.verdicts.stacks import stacked

COCKED = 0.33
"""The net's chance above which a die is cocked. Above half of it, that is the reason for any doubt."""

# The nets' chance of a face. Pips that the count cannot find may be hidden or smeared, and so need the most.
_SURE_OF_COUNTED_PIPS, _SURE_OF_NUMERAL, _SURE_OF_UNCOUNTED_PIPS = 0.92, 0.9, 0.97
_RIVAL_COUNT = 0.4  # A count of another face with so good a fit has found a pip that the nets passed over.
_SURELY_NO_LOGO = 0.025  # For the numeral 1, which a Fate die's minus is very like.
_SURELY_NO_D8 = 0.008  # For either net. From near a corner, a d8's outline is a square too.
_SURE_OF_DIE = 5.0  # Belief, in log odds. A plain die has 8 or more.
_SURE_OF_CUBE = 0.15  # The most chance that it is another shape of die.
_PLAINLY_A_CUBE = 0.97  # With this chance of its face, it needs no square outline, which a wall can spoil.
_OUTSHONE = 3.5  # A doubtful thing with so much less belief than the dice beside it may be a plug.
_LEAST_SIZE_PX = 14  # Below this a pip is under three pixels wide.

# A face is judged for glare and blur in a view that leaves out its rim.
_VIEW_PX, _VIEW_EDGES = 32, 0.8
_BURNT, _GLARING_SHARE = 245, 0.12  # A level, and a share of that view about as large as three pips.
# A sharp edge loses much of its steepness to further blur, and a soft one little.
_FINE_PX, _COARSE_PX, _STEEPEST_PERCENTILE, _SHARP = 0.8, 2, 95, 1.55


def find_doubts(pyramid: Pyramid, cubes: Sequence[Opinions], looks: Sequence[Look]) -> list[Doubt | None]:
    """For each, why it is not sure, if it is not."""
    poses = [cube.sighting.pose for cube in cubes]
    usual = statistics.median([cube.belief for cube in cubes] or [0])
    tipped = zip(
        leaning(pyramid, [cube.sighting for cube in cubes]),
        stacked(pyramid.picture, poses, looks),
        strict=True,
    )
    return [_doubt(pyramid, cube, any(ways), usual) for cube, ways in zip(cubes, tipped, strict=True)]


def doubt_about_suspect(pyramid: Pyramid, thing: Opinions) -> Doubt:
    """The likeliest reason that it does not pass for a d6."""
    pose = thing.sighting.pose
    if thing.shows == classes.OTHER_SHAPE:
        return Doubt.NOT_A_DIE
    if is_cut_off(pyramid, pose):
        return Doubt.CUT_OFF
    if thing.sighting.cocked > COCKED:
        return Doubt.COCKED
    return _trouble(pyramid, pose) or Doubt.NOT_A_DIE


def _doubt(pyramid: Pyramid, die: Opinions, not_flat: bool, usual_belief: float) -> Doubt | None:
    sighting = die.sighting
    if is_cut_off(pyramid, sighting.pose):
        return Doubt.CUT_OFF
    if not_flat or sighting.cocked > COCKED:
        return Doubt.COCKED
    if sighting.pose.size < _LEAST_SIZE_PX:
        return Doubt.BLURRED
    if die.count.glare and die.pipped:
        return Doubt.GLARE
    is_die = _surely_a_die(die, usual_belief) and is_a_cube(pyramid, die)
    if is_die and die.shows == classes.LOGO:
        return Doubt.NOT_A_DIE
    if is_die and _two_agree(die):
        return None
    if sighting.cocked > COCKED / 2:
        return Doubt.COCKED
    return _trouble(pyramid, sighting.pose) or (Doubt.UNCLEAR if is_die else Doubt.NOT_A_DIE)


def is_a_cube(pyramid: Pyramid, die: Opinions) -> bool:
    """Other shapes have numerals too, and a barrel's face is nearly a square, so its outline has a say."""
    if die.chances.of(classes.OTHER_SHAPE) > _SURE_OF_CUBE:
        return False
    return die.pipped or die.chances.of(die.shows) > _PLAINLY_A_CUBE or is_square(pyramid, die.sighting.pose)


def _two_agree(die: Opinions) -> bool:
    """The nets with the pip count, or else the face net with the close-up net."""
    together = die.chances.of(die.shows)
    if die.count_agrees:
        return together > _SURE_OF_COUNTED_PIPS
    if die.closeup is None or die.closeup.best != die.sighting.chances.best:
        return False
    if die.pipped:
        counted_otherwise = min(die.count.fit, die.count.faintest) > _RIVAL_COUNT
        return together > _SURE_OF_UNCOUNTED_PIPS and not counted_otherwise
    maybe_a_minus = die.shows == classes.NUMERALS.start and die.chances.of(classes.LOGO) > _SURELY_NO_LOGO
    maybe_a_d8 = (
        max(each.of(classes.OTHER_SHAPE) for each in (die.sighting.chances, die.closeup)) > _SURELY_NO_D8
    )
    return together > _SURE_OF_NUMERAL and not (maybe_a_minus or maybe_a_d8)


def _surely_a_die(die: Opinions, usual_belief: float) -> bool:
    chances = die.chances
    # A plug with two holes can pass for a die, but not for as plain a one as those beside it.
    outshone = chances.no_die > MAYBE_NO_DIE and die.belief < usual_belief - _OUTSHONE
    # Few things have four or more spots in the right places by chance.
    needed = _SURE_OF_DIE - (die.pipped and classes.face_of(die.shows) > 3)
    return die.belief > needed and not outshone


def _trouble(pyramid: Pyramid, pose: Pose) -> Doubt | None:
    """Glare or blur, if either shows on a face."""
    face = pyramid.flattened(pose, _VIEW_PX, _VIEW_EDGES)
    if (face.min(2) > _BURNT).mean() > _GLARING_SHARE:
        return Doubt.GLARE
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = cv2.GaussianBlur(grey, (0, 0), _FINE_PX), cv2.GaussianBlur(grey, (0, 0), _COARSE_PX)
    steep, gentle = (
        np.percentile(np.hypot(*np.gradient(each)), _STEEPEST_PERCENTILE) for each in (fine, coarse)
    )
    return Doubt.BLURRED if steep < _SHARP * gentle else None
