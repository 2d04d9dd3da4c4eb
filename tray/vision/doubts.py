"""When a die is sure, and what to tell the player when it is not."""

from collections.abc import Sequence

import cv2
import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.faces import Pose
from tray.vision.pips import PipCount
from tray.vision.reading import Doubt
from tray.vision.sightings import Sighting

_SURE = 0.9
_LEAST_FIT = 0.2
_FAINTEST_PIP = 0.2
_COCKED = 0.6
_STEEPEST_LEAN = 0.68
_LEAN_OUT_OF_LINE = 0.3
_LEAST_SIZE_PX = 14


def agree(sighting: Sighting, count: PipCount) -> bool:
    return count.face == sighting.face and count.fit > _LEAST_FIT and count.faintest > _FAINTEST_PIP


def find_doubts(pyramid: Pyramid, dice: Sequence[Sighting], counts: Sequence[PipCount]) -> list[Doubt | None]:
    leaning = _leaning(pyramid, [die.pose for die in dice])
    return [_doubt(pyramid, *each) for each in zip(dice, counts, leaning, strict=True)]


def is_cut_off(pyramid: Pyramid, pose: Pose) -> bool:
    """Whether a place where a pip could be lies outside the picture."""
    corners = [pose.centre + pose.along(0.33 * step) for step in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)]
    return not all(0 <= each.real < pyramid.width and 0 <= each.imag < pyramid.height for each in corners)


def _doubt(pyramid: Pyramid, die: Sighting, count: PipCount, leaning: bool) -> Doubt | None:
    if is_cut_off(pyramid, die.pose):
        return Doubt.CUT_OFF
    if leaning or die.cocked > _COCKED:
        return Doubt.COCKED
    if die.pose.size < _LEAST_SIZE_PX:
        return Doubt.BLURRED
    if die.chances[die.face] > _SURE and agree(die, count):
        return None
    return trouble(pyramid, die.pose) or (Doubt.NOT_A_DIE if die.pipped < 0.8 else Doubt.UNCLEAR)


def trouble(pyramid: Pyramid, pose: Pose) -> Doubt | None:
    """Glare or blur, if either shows on a face."""
    face = pyramid.cut(pose.centre, pose.along(1 / 40), pose.along(1j / 40), 32)
    if (face.min(2) > 245).mean() > 0.12:
        return Doubt.GLARE
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = cv2.GaussianBlur(grey, (0, 0), 0.8), cv2.GaussianBlur(grey, (0, 0), 2)
    # A sharp edge loses much of its steepness to further blur, and a soft one little.
    steep, gentle = (np.percentile(np.hypot(*np.gradient(each)), 95) for each in (fine, coarse))
    return Doubt.BLURRED if steep < 1.55 * gentle else None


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
    trusted, lens = np.ones(len(poses)), 0.85
    for _ in range(3):
        offsets = leans - lens * places
        # Each die is judged without itself.
        weight = trusted.sum() - trusted
        tilt = ((trusted * offsets).sum() - trusted * offsets) / (weight + 0.15)
        errors = np.abs(offsets - tilt)
        trusted = 1 / (1 + (errors / 0.15) ** 4)
        spread = places - np.average(places, weights=trusted)
        lens = ((trusted * (spread.conj() * leans).real).sum() + 0.85 * 0.02) / (
            trusted @ np.abs(spread) ** 2 + 0.02
        )
    allowed = _LEAN_OUT_OF_LINE + 0.25 / (1 + 3 * weight)
    cocked: list[bool] = ((errors > allowed) | (np.abs(leans) > _STEEPEST_LEAN)).tolist()
    return cocked
