"""Whether two signatures show the same face, however it is turned and lit."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from tray.vision.reading import SIGNATURE_EDGE_PX, SIGNATURE_PX, Picture, Signature
from tray.vision.wild import alike

# Two pictures of one face, once laid on each other, correlate better than this in their fine detail.
_SAME_DETAIL = 0.9
# Nor do they differ in any one spot by this share of the ink's strength. A 5 and a 6 do by 0.47 or more.
_SAME_IN_EVERY_SPOT = 0.26
# The face net is a little out about the place and size of a face, so these are tried.
_ZOOMS, _SHIFTS_PX = (0.9, 1, 1.11), (-4, -2, 0, 2, 4)
_WORTH_ALIGNING = 0.6  # Correlation at the best of those tries.
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
# An alignment is false if it zooms or twists more than the outlines allow. A squeezed face is cocked.
_MOST_ZOOM, _MOST_TWIST_DEGREES, _MOST_SQUEEZE = 1.25, 9, 1.06
# Blurs, in pixels: of the grain, of a spot as wide as a stroke, of all but the detail, and of the shading.
_GRAIN_PX, _SPOT_PX, _DETAIL_PX, _SHADING_PX = 0.7, 1.0, 1.6, 12.0
_MIDDLE = (SIGNATURE_PX - 1) / 2
# In edges: the square that is compared, with round corners, keeps clear of the highlights on a die's edges.
_REACH, _SQUARENESS = 0.39, 3
_OFFSETS = np.abs(np.mgrid[:SIGNATURE_PX, :SIGNATURE_PX] - _MIDDLE) / SIGNATURE_EDGE_PX
_WINDOW = (((_OFFSETS / _REACH) ** _SQUARENESS).sum(0) < 1).astype(np.uint8)
_WITHIN = np.flatnonzero(_WINDOW)
_TURNS = [cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), *each) for each in product(range(0, 360, 90), _ZOOMS)]
_SHIFTS = [np.array([[1.0, 0, x], [0, 1, y]]) for x, y in product(_SHIFTS_PX, repeat=2)]
_KEPT = 160  # Signatures whose patterns are kept: all that a table can be taught, and a throw's.


class Likeness(NamedTuple):
    """How well two faces' fine detail correlates, and how much they differ where they differ most."""

    detail: float = 0
    worst_spot: float = 1


def same_face(seen: Signature, taught: Signature) -> bool:
    """The same mark, at the same angle to the edges, on a die of the same colour."""
    if not alike(seen.look, taught.look):
        return False
    detail, worst_spot = likeness(seen, taught)
    return detail > _SAME_DETAIL and worst_spot < _SAME_IN_EVERY_SPOT


def likeness(seen: Signature, taught: Signature) -> Likeness:
    """Of the two faces, once they are laid on each other as well as may be."""
    rough = _shifted(seen) @ _turned(taught).T
    shift, turn = np.unravel_index(rough.argmax(), rough.shape)
    if rough[shift, turn] < _WORTH_ALIGNING:
        return Likeness()
    # Either may be the one that is off centre, so they meet half way.
    forth, back = (_SHIFTS[shift] * (1, 1, half) for half in (0.5, -0.5))
    mine = _moved(_pattern(seen), forth)
    theirs = _aligned(mine, _pattern(taught), _TURNS[turn] @ np.vstack([back, (0, 0, 1)]))
    if theirs is None:
        return Likeness()
    details = [_unit(each - cv2.GaussianBlur(each, (0, 0), _DETAIL_PX)) for each in (mine, theirs)]
    difference = np.zeros_like(mine)
    difference.flat[_WITHIN] = _unit(mine) - _unit(theirs)
    ink = np.ptp(_unit(mine) + _unit(theirs)) / 2
    worst_spot = np.abs(cv2.GaussianBlur(difference, (0, 0), _SPOT_PX)).max() / ink
    return Likeness(float(details[0] @ details[1]), float(worst_spot))


def _aligned(pattern: Picture, other: Picture, start: Picture) -> Picture | None:
    """`other`, laid on `pattern`."""
    # OpenCV's mask belongs to the picture that it moves, so it is asked for the opposite move.
    back: Picture = cv2.invertAffineTransform(start).astype(np.float32)
    try:
        _, back = cv2.findTransformECC(other, pattern, back, cv2.MOTION_AFFINE, _ALIGNING, _WINDOW, 1)
    except cv2.error:  # OpenCV's way to say that they will not align.
        return None
    most, least = np.linalg.svd(back[:, :2], compute_uv=False)
    degrees = np.degrees(np.arctan2(back[1, 0] - back[0, 1], back[0, 0] + back[1, 1]))
    in_shape = 1 / _MOST_ZOOM < least <= most < min(_MOST_ZOOM, least * _MOST_SQUEEZE)
    upright = abs((degrees + 45) % 90 - 45) < _MOST_TWIST_DEGREES
    return _moved(other, cv2.invertAffineTransform(back)) if in_shape and upright else None


@lru_cache(_KEPT)
def _pattern(signature: Signature) -> Picture:
    """The mark in one channel, that in which ink and body differ most, without the face's shading."""
    pixels = cv2.GaussianBlur(signature.picture.astype(np.float32), (0, 0), _GRAIN_PX)
    within = pixels.reshape(-1, 3)[_WITHIN]
    within -= within.mean(0)
    direction = np.linalg.eigh(within.T @ within)[1][:, -1]
    ink, window = pixels @ (direction * np.sign(direction.sum())), _WINDOW.astype(np.float32)
    shading, weight = (cv2.GaussianBlur(each, (0, 0), _SHADING_PX) for each in (ink * window, window))
    pattern: Picture = ink - shading / weight
    return pattern


@lru_cache(_KEPT)
def _turned(signature: Signature) -> Picture:
    """A row for each quarter turn and zoom."""
    return np.array([_unit(_moved(_pattern(signature), each)) for each in _TURNS])


@lru_cache(1)
def _shifted(signature: Signature) -> Picture:
    """A row for each shift. One thing is held against every taught face before the next is."""
    return np.array([_unit(_moved(_pattern(signature), each)) for each in _SHIFTS])


def _moved(pattern: Picture, move: Picture) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pattern, move, pattern.shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _unit(pattern: Picture) -> Picture:
    """The pixels within the window, with a mean of 0 and a length of 1."""
    values = pattern.take(_WITHIN)
    values -= values.mean()
    unit: Picture = values / (np.linalg.norm(values) + 1e-6)
    return unit
