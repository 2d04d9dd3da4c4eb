"""What a room's light and a sensor do to any film. Each takes a picture and its time."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from vision_models.training.motion.moments import FPS
from vision_models.training.render.arrays import Array

Light = Callable[[Array, float], Array]

_DOWN, _ACROSS = np.mgrid[0:1:45j, 0:1:80j].astype(np.float32)


def grain(picture: Array, time: float) -> Array:
    """A sensor's noise, new in every frame."""
    top, left = np.random.default_rng(round(time * FPS)).integers(64, size=2)
    height, width = picture.shape[:2]
    return cv2.add(picture, _noise(height, width)[top : top + height, left : left + width], dtype=cv2.CV_8U)


def flicker(picture: Array, time: float) -> Array:
    """A rolling shutter's bands, of a tenth of the brightness, creeping down the picture."""
    return _lit(picture, 1 + 0.05 * np.sin(2 * np.pi * (3 * _DOWN - 10.3 * time)))


def shadow(picture: Array, time: float) -> Array:
    """Someone leans across the lamp every three seconds, and takes half of its light."""
    distance = np.abs(_ACROSS + 0.3 * _DOWN - (time % 3 - 0.5))
    return _lit(picture, 0.72 + 0.28 * np.clip((distance - 0.15) / 0.12, 0, 1))


def leds(picture: Array, time: float) -> Array:
    """A blinking red LED shines into one corner."""
    glow = np.exp(-((_ACROSS - 0.2) ** 2 + (_DOWN - 0.1) ** 2) / 0.12) * (time % 0.8 < 0.4)
    return _lit(picture, 1 + glow[..., None] * np.array([0.0, 0.05, 0.4], np.float32))


def dusk(picture: Array, time: float) -> Array:
    """Every other three seconds the light is halved, and warm."""
    return cv2.transform(picture, np.diag([0.6, 0.72, 0.8])) if time % 6 > 3 else picture


LIGHTS: dict[str, Light] = {light.__name__: light for light in (flicker, shadow, leds, dusk)}


def _lit(picture: Array, gain: Array) -> Array:
    channels = np.broadcast_to(np.atleast_3d(gain), (*_DOWN.shape, 3)).astype(np.float32)
    return cv2.multiply(picture, cv2.resize(channels, picture.shape[1::-1]), dtype=cv2.CV_8U)


@cache
def _noise(height: int, width: int) -> Array:
    return np.random.default_rng(0).normal(0, 3, (height + 64, width + 64, 3)).round().astype(np.int8)
