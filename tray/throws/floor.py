"""Finds the tray's floor, so that dice and fingers on the table beside it do not count."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tray.vision.reading import Picture

Outline: TypeAlias = tuple[tuple[float, float], ...]
"""A convex polygon, in fractions of the picture's width and height."""

# Pixels of the small picture. Pips, crumbs and the felt's grain are smaller.
_SPECK = 5
# Added to every level, so that noise on black felt has no colour.
_NOISE_LEVELS = 8
# How far felt strays from the colour of its middle: in hue (radians), and in brightness, from shadow to lamp.
_SAME_HUE, _DARKEST, _BRIGHTEST = 0.09, 0.45, 1.7
# Shares of the picture. A smaller patch is no tray, and a larger one has no rim in view.
_SMALLEST, _LARGEST = 0.15, 0.92
# A floor is convex: but for dice at its walls, it fills its outline.
_LEAST_FILL = 0.75
# Pixels by which the outline may cut a corner, to keep its corners few.
_ROUGHNESS = 1.5
# A push changes the floor's area in the picture by less than this share. A hand over it does by more.
_SAME_AREA = 0.1
# In dice. A die against the wall has its top face this far outside the floor, as the camera sees it.
_OVERHANG = 0.6


def find_floor(small: Picture) -> Outline:
    """The patch of one colour in the middle of the picture, or nothing if no edge encloses it."""
    height, width = small.shape[:2]
    seen = cv2.medianBlur(small, _SPECK).astype(np.float32) + _NOISE_LEVELS
    middle = seen[height // 3 : -height // 3 : 2, width // 3 : -width // 3 : 2]
    colour = np.median(middle.reshape(-1, 3), axis=0)
    light = (seen @ colour) / (colour @ colour)
    # The share of a pixel that this light explains is the squared cosine of its angle to the floor's colour.
    explained = light**2 * (colour @ colour) / (np.square(seen) @ np.ones(3, np.float32))
    alike = np.asarray((explained > 1 - _SAME_HUE**2) & (light > _DARKEST) & (light < _BRIGHTEST), np.uint8)
    patches, _ = cv2.findContours(
        cv2.morphologyEx(alike, cv2.MORPH_OPEN, np.ones((_SPECK, _SPECK), np.uint8)),
        cv2.RETR_EXTERNAL,
        cv2.CHAIN_APPROX_SIMPLE,
    )
    if not patches:
        return ()
    patch = max(patches, key=cv2.contourArea)
    hull = cv2.convexHull(patch)
    area = cv2.contourArea(hull)
    if not _SMALLEST < area / (width * height) < _LARGEST or cv2.contourArea(patch) < _LEAST_FILL * area:
        return ()
    corners = cv2.approxPolyDP(hull, _ROUGHNESS, closed=True).reshape(-1, 2)
    return tuple((round(float(x + 0.5) / width, 4), round(float(y + 0.5) / height, 4)) for x, y in corners)


def find_again(small: Picture, floor: Outline) -> Outline:
    """The same floor, wherever the tray has been pushed, or nothing if it is not in plain view."""
    found = find_floor(small)
    return found if found and abs(_area(found) - _area(floor)) < _SAME_AREA * _area(floor) else ()


def floor_mask(floor: Outline, width: int, height: int) -> NDArray[Any]:
    """1 on the floor and 0 beside it. All of the picture, if the floor is not known."""
    mask = np.full((height, width), 0 if floor else 1, np.uint8)
    if floor:
        cv2.fillConvexPoly(mask, np.round(np.array(floor) * (width, height)).astype(np.int32), (1,))
    return mask


def on_floor(floor: Outline, picture: Picture, x: float, y: float, size: float) -> bool:
    """Whether a die with this top face lies in the tray."""
    if not floor:
        return True
    corners = np.array(np.array(floor) * picture.shape[1::-1], np.float32)
    return cv2.pointPolygonTest(corners, (float(x), float(y)), measureDist=True) > -_OVERHANG * size


def _area(floor: Outline) -> float:
    return cv2.contourArea(np.array(floor, np.float32))
