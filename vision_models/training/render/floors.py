"""Surfaces that dice get thrown on."""

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, noise
from vision_models.training.render.prints import DECOYS, PRINTS, random_ink, specks


def random_floor(rng: Rng, side: int, die_px: float, busy: float, *, decoys: bool) -> Array:
    """A square of linear colour. `busy` is the chance of each further layer of print."""
    floor: Array = np.full((side, side, 3), random_ink(rng), np.uint8)
    prints = DECOYS if decoys else PRINTS
    layers = [prints[rng.integers(len(prints))] for _ in range(rng.binomial(3, busy))]
    for layer in layers + [specks] * int(rng.random() < 0.3):
        printed: Array = floor.copy()
        layer(printed, rng, die_px)
        if rng.random() < 0.3:
            printed = cv2.GaussianBlur(printed, (0, 0), rng.uniform(0.7, 2.5))
        strength = min(1, rng.uniform(0.12, 1.7))
        floor = cv2.addWeighted(printed, strength, floor, 1 - strength, 0)
    texture = np.exp(_texture(rng, side, die_px) * min(1, rng.uniform(0.1, 1.6)))
    linear: Array = cv2.LUT(floor, np.linspace(0.03, 1, 256, dtype=np.float32) ** 2.2)
    linear *= cv2.merge([texture] * 3)
    if rng.random() < 0.08:
        linear *= np.exp(np.dstack([noise(rng, side, side, die_px / 8) for _ in "bgr"]) * 0.3)
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360) * rng.integers(2), 1)
    return cv2.warpAffine(linear, spin, (side, side), borderMode=cv2.BORDER_REFLECT)


def _texture(rng: Rng, side: int, die_px: float) -> Array:
    """Smooth, felt, carpet, wood or stone, as the logarithm of brightness."""
    kind, size = rng.integers(5), (side, side)
    if kind == 0:
        return noise(rng, *size, die_px * 2) * 0.04
    if kind == 1:
        return noise(rng, *size, rng.uniform(1.5, 4)) * rng.uniform(0.03, 0.25)
    if kind == 2:
        return noise(rng, *size, die_px * rng.uniform(0.07, 0.3)) * rng.uniform(0.1, 0.6)
    if kind == 3:
        rings = np.sin(noise(rng, *size, die_px * 2, 5) * rng.uniform(2, 14)) * rng.uniform(0, 0.25)
        wood: Array = rings + noise(rng, *size, rng.uniform(1.5, 7), 15) * rng.uniform(0.04, 0.3)
        return wood
    stone: Array = np.sum([noise(rng, *size, die_px * 2 / 3**n) for n in range(4)], 0) * rng.uniform(
        0.05, 0.3
    )
    return stone
