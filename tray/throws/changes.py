"""Compares two half-sized pictures: what moved, what is solid rather than shadow, and what is a hand."""

import cv2
import numpy as np

from tray.throws.glimpse import Mask
from tray.vision.reading import Picture

# On this scale a change of light adds a constant. The offset keeps noise in the dark from counting.
_LOG = np.log(np.arange(256, dtype=np.float32) + 20)
_THREE = np.ones((3, 3), np.uint8)
_DEEPEST_SHADOW = 0.4


def grow(mask: Mask, pixels: int = 1) -> Mask:
    return cv2.dilate(mask, _THREE, iterations=pixels)


def differs(now: Picture, before: Picture) -> bool:
    """The only test that an idle tray pays for."""
    return int(np.count_nonzero(cv2.absdiff(now, before) > 11)) > 2


def moved(now: Picture, before: Picture, slack: float) -> Mask:
    """Sharp changes, unlike those of flicker and soft shadows. Edges may be `slack` pixels out of place."""
    log = cv2.LUT(now, _LOG)
    change = log - cv2.LUT(before, _LOG)
    sharp = _strongest(np.abs(change - cv2.blur(change, (7, 7))))
    edges = _strongest(cv2.morphologyEx(log, cv2.MORPH_GRADIENT, _THREE))
    return np.asarray(sharp > 0.085 + slack * edges, np.uint8)


def rolling(motion: Mask) -> Mask:
    """The motion that is dense enough to be a die, without specks of noise and the slivers of long edges."""
    for bar in ((1, 17), (17, 1)):
        straight = cv2.morphologyEx(motion, cv2.MORPH_OPEN, np.ones(bar, np.uint8))
        motion = motion - straight + cv2.morphologyEx(straight, cv2.MORPH_OPEN, _THREE)
    crowd = cv2.boxFilter(motion, -1, (5, 5), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(motion & grow(np.asarray(crowd >= 7, np.uint8), 2))


def solidity(now: Picture, scenery: Picture, slack: float, die: float) -> Picture:
    """Above 1 where something lies that no shadow, flicker or change of lamp would explain."""
    seen, known = now.astype(np.float32) + 4, scenery.astype(np.float32) + 4
    lamp = np.median((seen[::6, ::6] / known[::6, ::6]).reshape(-1, 3), axis=0)
    known = np.asarray(cv2.transform(known, np.diag(lamp)), np.float32)
    light = _total(seen * known) / _total(known * known)
    # The scenery itself may have been learnt in a shadow that has now gone.
    explained = known * cv2.merge([np.clip(light, _DEEPEST_SHADOW, 1.7)] * 3)
    edges = _strongest(cv2.morphologyEx(known, cv2.MORPH_GRADIENT, _THREE))
    brightness = _total(known) / 3
    # A grey die on a grey floor differs from a shadow only in being small.
    reach = np.ones((int(1.3 * die) | 1,) * 2, np.uint8)
    spots = cv2.max(
        *(cv2.morphologyEx(light, kind, reach) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    )
    evidence = cv2.max(_strongest(cv2.absdiff(seen, explained)), spots * brightness / 2)
    return np.asarray(evidence / (13 + 0.06 * brightness + slack * edges))


def hands(solids: Mask, earlier: Mask, die: float) -> list[Mask]:
    """The solids that reach in from outside the picture, or are as broad as a palm. `die` is a die's edge."""
    thick = cv2.morphologyEx(cv2.morphologyEx(solids, cv2.MORPH_CLOSE, _THREE), cv2.MORPH_OPEN, _THREE)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(thick)
    found = []
    for label in range(1, count):
        left, top, width, height, area = boxes[label]
        if area < die**2:
            continue
        reaches_in = min(left, top, solids.shape[1] - left - width, solids.shape[0] - top - height) <= 1
        if not reaches_in and area < 12 * die**2:
            continue
        part = np.asarray(labels == label, np.uint8)
        breadth = 2 * cv2.distanceTransform(np.pad(part, 1), cv2.DIST_L2, 3).max()
        entering = area > 5 * die**2 and breadth > 1.5 * die
        leaving = (part & earlier).sum() > 0.6 * area and breadth > 0.7 * die
        if (reaches_in and (entering or leaving)) or breadth > 3.8 * die:
            found.append(part)
    return found


def has_left(part: Mask, now: Picture, scenery: Picture) -> bool:
    """Whether a difference is the place where something was: its outline is in the scenery, not in view."""
    rim = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, _THREE)
    seen, known = (
        cv2.mean(_strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _THREE)), rim)[0]
        for picture in (now, scenery)
    )
    return known > 1.2 * seen


def _strongest(channels: Picture) -> Picture:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _total(channels: Picture) -> Picture:
    return cv2.transform(channels, np.ones((1, 3)))
