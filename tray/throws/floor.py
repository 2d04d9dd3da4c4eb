"""Finds the tray's floor, so that dice and fingers on the table beside it do not count."""

import cv2
import numpy as np

from tray.throws.glimpse import Mask, Outline
from tray.vision.reading import Picture


def find_floor(small: Picture) -> Outline:
    """The patch of one colour in the middle of the picture, or nothing if no edge encloses it."""
    height, width = small.shape[:2]
    seen = cv2.medianBlur(small, 5).astype(np.float32) + 8
    middle = seen[height // 3 : -height // 3 : 2, width // 3 : -width // 3 : 2]
    colour = np.median(middle.reshape(-1, 3), axis=0)
    light = (seen @ colour) / (colour @ colour)
    tint = np.linalg.norm(seen - light[..., None] * colour, axis=2) / np.linalg.norm(seen, axis=2)
    alike = np.asarray((tint < 0.09) & (light > 0.45) & (light < 1.7), np.uint8)
    patches, _ = cv2.findContours(
        cv2.morphologyEx(alike, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)),
        cv2.RETR_EXTERNAL,
        cv2.CHAIN_APPROX_SIMPLE,
    )
    if not patches:
        return ()
    patch = max(patches, key=cv2.contourArea)
    hull = cv2.convexHull(patch)
    area = cv2.contourArea(hull)
    if not 0.15 < area / (width * height) < 0.92 or cv2.contourArea(patch) < 0.75 * area:
        return ()
    corners = cv2.approxPolyDP(hull, 1.5, closed=True).reshape(-1, 2)
    return tuple((round(float(x + 0.5) / width, 4), round(float(y + 0.5) / height, 4)) for x, y in corners)


def find_again(small: Picture, floor: Outline) -> Outline:
    """The same floor, wherever the tray has been pushed, or nothing if it is not in plain view."""
    found = find_floor(small)
    return found if found and abs(_area(found) - _area(floor)) < 0.1 * _area(floor) else ()


def floor_mask(floor: Outline, width: int, height: int) -> Mask:
    """All of the picture, if the floor is not known."""
    mask = np.full((height, width), 0 if floor else 1, np.uint8)
    if floor:
        cv2.fillConvexPoly(mask, np.round(np.array(floor) * (width, height)).astype(np.int32), (1,))
    return mask


def on_floor(floor: Outline, picture: Picture, x: float, y: float, size: float) -> bool:
    """A die against the wall has its top face a little outside the floor, as the camera sees it."""
    if not floor:
        return True
    corners = np.array(np.array(floor) * picture.shape[1::-1], np.float32)
    return cv2.pointPolygonTest(corners, (float(x), float(y)), measureDist=True) > -0.6 * size


def _area(floor: Outline) -> float:
    return cv2.contourArea(np.array(floor, np.float32))
