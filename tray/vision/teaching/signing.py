"""Taking the signature of a face that the reader does not know, if it is fit to be known again."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.doubts import COCKED, USUAL_LENS
from tray.vision.faces import NO_DIE, Pose
from tray.vision.reading import SIGNATURE_EDGE_PX, SIGNATURE_PX, Doubt, Look, Signature
from tray.vision.sightings import Sighting

_LEAST_SIZE_PX = 30  # On a smaller die the strokes of a numeral run together.
# The net calls few dice without pips cocked, but it does see them lean. Flat ones are seldom this far out.
_LEAN_OUT_OF_LINE = 0.2
# A die's outline is sought in a view of this width, between these distances from its middle, in edges.
_VIEW_PX, _VIEW_EDGE_PX, _OUTLINE_FROM, _OUTLINE_TO = 52, 32, 0.42, 0.75
_DISTANCES = np.hypot(*np.mgrid[:_VIEW_PX, :_VIEW_PX] - (_VIEW_PX - 1) / 2) / _VIEW_EDGE_PX
_OUTLINE = (_DISTANCES > _OUTLINE_FROM) & (_DISTANCES < _OUTLINE_TO)
_GRAIN_PX = 0.8
# A circle has 0 and a sharp square 1. A d12 or a d20 stays below this.
_LEAST_SQUARENESS = 0.33


def signature_of(pyramid: Pyramid, sighting: Sighting, look: Look, doubt: Doubt | None) -> Signature | None:
    """None for a sure face, and for one that is no square, lying flat in plain view."""
    pose = sighting.pose
    if doubt not in (Doubt.UNCLEAR, Doubt.NOT_A_DIE) or pose.size < _LEAST_SIZE_PX:
        return None
    if sighting.chances[NO_DIE] > 0.5 or sighting.cocked > COCKED / 2 or _leans(pyramid, pose):
        return None
    squareness, radians = cmath.polar(_outline(pyramid, pose))
    if squareness < _LEAST_SQUARENESS:
        return None
    right = cmath.rect(pose.size / SIGNATURE_EDGE_PX, radians / 4)
    pixels = pyramid.cut(pose.centre, right, right * 1j, SIGNATURE_PX)
    return Signature(replace(look, share=None), math.degrees(radians / 4), pixels.tobytes())


def _leans(pyramid: Pyramid, pose: Pose) -> bool:
    """Under a camera that looks straight down."""
    place = (pose.centre - complex(pyramid.width, pyramid.height) / 2) / max(pyramid.width, pyramid.height)
    return bool(abs(pose.lean - USUAL_LENS * place) > _LEAN_OUT_OF_LINE)


def _outline(pyramid: Pyramid, pose: Pose) -> complex:
    """The mean direction of the outline, with its angle taken four times so that a square's sides agree.

    The face net tells the angle only of a face with pips.
    """
    step = pose.size / _VIEW_EDGE_PX
    view = pyramid.cut(pose.centre, step, step * 1j, _VIEW_PX)
    view = cv2.GaussianBlur(view.astype(np.float32), (0, 0), _GRAIN_PX)
    doubled = ((cv2.Scharr(view, -1, 1, 0) + 1j * cv2.Scharr(view, -1, 0, 1)) ** 2).sum(2)[_OUTLINE]
    steepness = np.sqrt(np.abs(doubled)) + 1e-3
    return complex((doubled**2 / steepness**3).sum() / steepness.sum())
