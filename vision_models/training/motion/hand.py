"""Paints a hand, and its shadow, over a scene."""

from functools import cache

import cv2
import numpy as np

from vision_models.training.motion.moments import Grip, Hand
from vision_models.training.render.arrays import Array, noise, paint
from vision_models.training.render.pinhole import Pinhole

# The sprite, in millimetres ahead of the palm's centre and towards the thumb.
_BACK, _FRONT, _SIDE = -480, 140, 95
_CUFF = -125
_SHUTTER_SECONDS = 0.01
_FINGERS = ((27, 72, 0.14), (9, 79, 0.02), (-9, 73, -0.08), (-26, 57, -0.22))

_Point = tuple[float, float]


def paint_hand(light: Array, camera: Pinhole, hand: Hand) -> tuple[Array, Array]:
    """The linear picture with the hand in it, and how much of each pixel the hand covers."""
    sprite = _sprite(hand.grip, round(hand.curl * 6) / 6, hand.skin)
    smeared = cv2.blur(sprite, (int(hand.speed * _SHUTTER_SECONDS) | 1, 1))
    size = (camera.width, camera.height)
    blue, green, red, cover = cv2.split(cv2.warpAffine(smeared, _placing(camera, hand, hand.z, 0), size))
    # The shadow is soft, so a tenth of the size will do.
    on_floor = _placing(camera, hand, 0, 0.5 * hand.z + 8) / 10
    shadow = cv2.warpAffine(sprite, on_floor, (size[0] // 10, size[1] // 10))[..., 3]
    shadow = cv2.GaussianBlur(shadow, (0, 0), camera.width * (hand.z + 20) / 30_000)
    through = cv2.resize(1 - 0.45 * shadow, size) * (1 - cover)
    return light * cv2.merge([through] * 3) + cv2.merge([blue, green, red]), cover


def _placing(camera: Pinhole, hand: Hand, height: float, aside: float) -> Array:
    corners = np.array([(0, 0), (100, 0), (0, 100)], np.float32)
    ahead, across = (corners + np.subtract((_BACK, -_SIDE), hand.grip.value)).T
    places = complex(hand.x + aside, hand.y - aside) + (ahead + 1j * across) * np.exp(1j * hand.heading)
    seen = camera.project(np.stack([places.real, places.imag, np.full(3, height)], 1))
    return np.asarray(cv2.getAffineTransform(corners, seen.astype(np.float32)))


def _bones(grip: Grip, curl: float) -> list[tuple[_Point, _Point, float]]:
    """Each from one joint to the next, with its radius."""
    bones: list[tuple[_Point, _Point, float]] = [((_BACK, 0), (_CUFF - 30, 0), 38), ((-140, 0), (-25, 0), 28)]
    for index, (side, length, splay) in enumerate(_FINGERS):
        bent = curl if grip is Grip.PALM else 1.0
        reach = length * (1 - 0.74 * bent)
        tip = (42 + reach, side + reach * splay * (1 - bent))
        if index == 0 and grip is not Grip.PALM:
            tip = (116, 27) if grip is Grip.POINT else (102 - 4 * curl, 16 + 7 * curl)
        bones += [((-30, side * 0.45), (34, side * 0.9), 17), ((40, side), tip, 8.6 - 0.3 * index)]
    thumb = {
        Grip.PALM: (30 + 14 * curl, 76 - 30 * curl),
        Grip.PINCH: (80, 58 - 9 * curl),
        Grip.POINT: (44, 46),
    }
    return [*bones, ((-32, 16), (5, 44), 16), ((5, 44), thumb[grip], 10)]


@cache
def _sprite(grip: Grip, curl: float, skin: str) -> Array:
    """A pixel a millimetre: linear blue, green and red, multiplied by the fourth channel, the cover."""
    places = np.arange(_BACK, _FRONT) + 1j * np.arange(-_SIDE, _SIDE)[:, None]
    height, inside = np.zeros(places.shape), np.full(places.shape, -1.0)
    for start, end, radius in _bones(grip, curl):
        first, along = complex(*start), complex(*end) - complex(*start)
        distance = np.abs(places - first - along * np.clip(((places - first) / along).real, 0, 1))
        height = np.maximum(height, np.sqrt(np.maximum(radius**2 - distance**2, 0)))
        inside = np.maximum(inside, radius - distance)
    across, ahead = np.gradient(cv2.GaussianBlur(height, (0, 0), 1.6))
    lit = 0.3 + 0.7 * np.clip((1 + 0.3 * ahead - 0.25 * across) / np.sqrt(1 + ahead**2 + across**2), 0, 1.1)
    rng = np.random.default_rng(0)
    size = len(places), len(places.T)
    lit *= np.exp(0.04 * noise(rng, *size, 12) + 0.015 * noise(rng, *size, 2))
    colour = np.where((places.real < _CUFF)[..., None], paint("#45506a"), paint(skin))
    cover = np.clip(inside + 0.5, 0, 1)
    return np.dstack([colour * (0.85 * lit * cover)[..., None], cover]).astype(np.float32)
