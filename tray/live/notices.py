"""What in a picture, or in a throw, will be trouble."""

import math

import cv2
import numpy as np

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
    Trouble.NUMERALS: "That face has no pips. Throw it again, or stop set-up and throw it to teach the face.",
}
_TROUBLE_OF = {Doubt.GLARE: Trouble.GLARE, Doubt.BLURRED: Trouble.BLUR, Doubt.NOT_A_DIE: Trouble.NUMERALS}
_WIDTH = 960
_SMALLEST_DIE = 20


def notice(trouble: Trouble) -> Notice:
    return Notice(trouble, _ADVICE[trouble])


def troubles_in_picture(picture: Picture, floor: Outline) -> set[Trouble]:
    scale = min(1.0, _WIDTH / picture.shape[1])
    reduced = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(reduced, cv2.COLOR_BGR2GRAY)
    if np.percentile(grey[::4, ::4], 90) < 35:
        return {Trouble.DARK}
    inside = grey[floor_mask(floor, *grey.shape[::-1]) > 0]
    found = {Trouble.GLARE} if np.mean(inside > 245) > 0.004 and np.median(inside) < 200 else set()
    return found | ({Trouble.BLUR} if _blur(grey) > 2.6 else set())


def troubles_in_throw(throw: DetectedThrow) -> set[Trouble]:
    doubts = [each.doubt for each in throw.dice] + [each.doubt for each in throw.suspects]
    found = {trouble for doubt, trouble in _TROUBLE_OF.items() if doubt in doubts}
    return found | {Trouble.SMALL for die in throw.dice if die.size < _SMALLEST_DIE}


def _blur(grey: Picture) -> float:
    """The sharpest edges' spread in pixels, from how little a further blur flattens them. 0 with no edges."""
    first, second = 1.0, 3.0
    steep, gentle = (
        _steepest(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), by)) for by in (first, second)
    )
    if gentle < 0.8:
        return 0.0
    ratio = max((steep / gentle) ** 2, 1.01)
    return math.sqrt(max(0.0, (second**2 - ratio * first**2) / (ratio - 1)))


def _steepest(grey: Picture) -> float:
    return float(np.percentile(np.hypot(*np.gradient(grey)), 99.9))
