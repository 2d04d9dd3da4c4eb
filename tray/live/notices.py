"""What in a picture, or in a throw, will be trouble."""

import math

import cv2
import numpy as np

from tray.camera.pictures import no_wider_than
from tray.live.status import Notice, Trouble
from tray.throws.floor import Outline, floor_mask
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Doubt, Picture

_ADVICE = {
    Trouble.DARK: "The tray is too dark. Put a lamp near it, to one side.",
    Trouble.GLARE: "A lamp is reflected in the tray. Move it to one side, or shade it with paper.",
    Trouble.BLUR: "The picture is blurred. Clean the lens; on a Camera Module 2, turn it until it is sharp.",
    Trouble.SMALL: "The dice are very small in the picture. Lower the camera, or use larger dice.",
    Trouble.ALIKE: "Those colours are too alike to tell apart in every light. Choose dice that differ more.",
    Trouble.STRANGER: "That is a logo, or no d6. Throw again, or stop set-up and throw it to teach the face.",
}
_TROUBLE_OF = {Doubt.GLARE: Trouble.GLARE, Doubt.BLURRED: Trouble.BLUR, Doubt.NOT_A_DIE: Trouble.STRANGER}
_WIDTH = 960
_SMALLEST_DIE_PX = 20
# A picture is dark if nine pixels in ten are below this grey level.
_DARK_LEVEL = 35
# Glare is more than this share of the floor above this level, unless the floor itself is pale.
_GLARE_SHARE, _GLARE_LEVEL, _PALE_LEVEL = 0.004, 245, 200
# How far the sharpest edges may be spread, in a picture that is at most _WIDTH wide.
_MOST_BLUR_PX = 2.6
# In grey levels a pixel. A picture with no steeper slope has no edge to judge the focus by.
_LEAST_EDGE_SLOPE = 0.8


def notice(trouble: Trouble) -> Notice:
    """The trouble with its remedy, for the page."""
    return Notice(trouble, _ADVICE[trouble])


def troubles_in_picture(picture: Picture, floor: Outline) -> set[Trouble]:
    """Looks for darkness, glare on the floor, and blur. A dark picture is reported as only that."""
    grey = cv2.cvtColor(no_wider_than(picture, _WIDTH), cv2.COLOR_BGR2GRAY)
    if np.percentile(grey[::4, ::4], 90) < _DARK_LEVEL:
        return {Trouble.DARK}
    inside = grey[floor_mask(floor, *grey.shape[::-1]) > 0]
    glaring = np.mean(inside > _GLARE_LEVEL) > _GLARE_SHARE and np.median(inside) < _PALE_LEVEL
    found = {Trouble.GLARE} if glaring else set()
    return found | ({Trouble.BLUR} if _blur(grey) > _MOST_BLUR_PX else set())


def troubles_in_throw(throw: DetectedThrow) -> set[Trouble]:
    """The troubles behind the reader's doubts, and dice that are too small to read well."""
    doubts = [each.doubt for each in throw.dice] + [each.doubt for each in throw.suspects]
    found = {trouble for doubt, trouble in _TROUBLE_OF.items() if doubt in doubts}
    return found | {Trouble.SMALL for die in throw.dice if die.size < _SMALLEST_DIE_PX}


def _blur(grey: Picture) -> float:
    """The sharpest edges' spread in pixels, from how little a further blur flattens them. 0 with no edges."""
    first, second = 1.0, 3.0
    steep, gentle = (
        _steepest(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), by)) for by in (first, second)
    )
    if gentle < _LEAST_EDGE_SLOPE:
        return 0.0
    ratio = max((steep / gentle) ** 2, 1.01)
    return math.sqrt(max(0.0, (second**2 - ratio * first**2) / (ratio - 1)))


def _steepest(grey: Picture) -> float:
    return float(np.percentile(np.hypot(*np.gradient(grey)), 99.9))
