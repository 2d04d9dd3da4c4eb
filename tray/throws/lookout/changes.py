"""Compares two half-sized pictures: what moved, and what is solid rather than a change of light.

Sizes are in pixels of those pictures, in which a die in our tray is about seven wide. Levels run to 255.
"""

import cv2
import numpy as np

from tray.throws.motion import Mask, grow
from tray.vision.reading import Picture

_NEIGHBOURS = np.ones((3, 3), np.uint8)

# Sensor noise stays below this many levels, in all but a stray pixel or two.
_NOISE_LEVELS, _STRAY_PIXELS = 11, 2
# Flicker bands and soft shadows are smooth over this much. A die is not.
_SMOOTH = (7, 7)
# Flicker changes the light by less than this factor. A larger change may be a hand, blurred by its speed.
_STRONGEST_FLICKER = 1.3

# On this scale a change of light adds a constant. The offset keeps noise in the dark from counting.
_LOG = np.log(np.arange(256, dtype=np.float32) + 20)
# On that scale, the least change that is movement. A dark die on dark felt gives little more.
_LEAST_MOVEMENT = 0.085
# A thin straight line this long is the rim or a seam, a little out of place.
_SLIVER = 17
# A moving die marks at least so many pixels of a square this wide. Noise marks fewer.
_CROWD, _CROWD_SQUARE = 7, 5

# Added to every level, so that black can be divided by.
_BLACK_LEVELS = 4
# The lamp's colour is judged from one pixel in so many, each way.
_LAMP_SAMPLING = 6
# What a shadow may leave of the light, and what it may grow to if the scenery was learnt in a shadow.
_DEEPEST_SHADOW, _SHADOW_LIFTED = 0.4, 1.7
# In dice. A patch of other light that is narrower than this is a grey die on a grey floor, not a shadow.
_NARROWEST_SHADOW = 1.3
# A solid differs from the scenery by so many levels, and by this share of its brightness besides.
_SOLID_LEVELS, _SOLID_SHARE = 13, 0.06
# By this factor an outline must be plainer in the scenery than in view, to belong to something that has left.
_PLAINER = 1.2


def differs(now: Picture, before: Picture) -> bool:
    """Whether more has changed than noise and flicker explain. An idle tray pays for no other test."""
    if not _beyond_noise(now, before):
        return False
    light_now, light_before = (cv2.boxFilter(each, cv2.CV_32F, _SMOOTH) + 1 for each in (now, before))
    flicker = np.clip(light_now / light_before, 1 / _STRONGEST_FLICKER, _STRONGEST_FLICKER)
    return _beyond_noise(now, cv2.convertScaleAbs(before * flicker))


def moved(now: Picture, before: Picture, slack: float) -> Mask:
    """Sharp changes, unlike those of flicker and soft shadows. Edges may be `slack` pixels out of place."""
    log = cv2.LUT(now, _LOG)
    change = log - cv2.LUT(before, _LOG)
    sharp = _strongest(cv2.absdiff(change, cv2.blur(change, _SMOOTH)))
    return np.asarray(sharp > _LEAST_MOVEMENT + slack * _edges(log), np.uint8)


def rolling(motion: Mask) -> Mask:
    """The motion that is dense enough to be a die, without specks of noise and the slivers of long edges."""
    if cv2.countNonZero(motion) < _CROWD:
        return np.zeros_like(motion)
    for bar in ((1, _SLIVER), (_SLIVER, 1)):
        straight = cv2.morphologyEx(motion, cv2.MORPH_OPEN, np.ones(bar, np.uint8))
        motion = motion - straight + cv2.morphologyEx(straight, cv2.MORPH_OPEN, _NEIGHBOURS)
    square = (_CROWD_SQUARE, _CROWD_SQUARE)
    crowd = cv2.boxFilter(motion, -1, square, normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(motion & grow(np.asarray(crowd >= _CROWD, np.uint8), _CROWD_SQUARE // 2))


def solidity(now: Picture, scenery: Picture, slack: float, die: float) -> Picture:
    """Above 1 where something lies that no shadow, flicker or change of lamp would explain."""
    seen, known = now.astype(np.float32) + _BLACK_LEVELS, scenery.astype(np.float32) + _BLACK_LEVELS
    sample = np.s_[::_LAMP_SAMPLING, ::_LAMP_SAMPLING]
    lamp = np.median((seen[sample] / known[sample]).reshape(-1, 3), axis=0)
    known = np.asarray(cv2.transform(known, np.diag(lamp)), np.float32)
    light = _total(seen * known) / _total(known * known)
    shadow = cv2.cvtColor(np.clip(light, _DEEPEST_SHADOW, _SHADOW_LIFTED), cv2.COLOR_GRAY2BGR)
    brightness = _total(known) / 3
    evidence = np.maximum(
        _strongest(cv2.absdiff(seen, known * shadow)), _small_patches(light, die) * brightness / 2
    )
    edges = _edges(scenery) * np.float32(slack * lamp.max())
    return np.asarray(evidence / (_SOLID_LEVELS + _SOLID_SHARE * brightness + edges))


def has_left(part: Mask, now: Picture, scenery: Picture) -> bool:
    """Whether a difference is the place where something was: its outline is in the scenery, not in view."""
    rim = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, _NEIGHBOURS) > 0
    # By the median, since a die may lie against that place.
    return bool(rim.any() and np.median(_edges(scenery)[rim]) > _PLAINER * np.median(_edges(now)[rim]))


def _beyond_noise(now: Picture, before: Picture) -> bool:
    return int(np.count_nonzero(cv2.absdiff(now, before) > _NOISE_LEVELS)) > _STRAY_PIXELS


def _small_patches(light: Picture, die: float) -> Picture:
    """By how much each pixel is lighter or darker than all the light around it."""
    # In whole percent, since these filters are several times faster on bytes.
    percent = cv2.convertScaleAbs(light, alpha=100)
    reach = np.ones((int(_NARROWEST_SHADOW * die) | 1,) * 2, np.uint8)
    darker, lighter = (cv2.morphologyEx(percent, k, reach) for k in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    return np.asarray(np.maximum(darker, lighter) / np.float32(100))


def _edges(picture: Picture) -> Picture:
    return _strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))


def _strongest(channels: Picture) -> Picture:
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))


def _total(channels: Picture) -> Picture:
    return np.asarray(channels[..., 0] + channels[..., 1] + channels[..., 2])
