"""Surfaces that dice get thrown on."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, noise
from vision_models.training.render.lettering import Lettering
from vision_models.training.render.prints import DECOYS, PRINTS, cup, random_ink, specks
from vision_models.training.render.signs import print_board, print_icons, print_words


def random_floor(
    rng: Rng, side: int, die_px: float, busy: float, lettering: Lettering, *, in_cup: bool
) -> Array:
    """A square of linear colour. `busy` is the chance of each further layer of print."""
    velvet = rng.random() < 0.07  # So black that it hides every shadow, and shows every speck.
    floor: Array = np.full((side, side, 3), rng.integers(20) if velvet else random_ink(rng), np.uint8)
    signs = [partial(each, lettering=lettering) for each in (print_words, print_icons, print_board)]
    prints: list[Callable[[Array, Rng, float], None]] = [
        *(DECOYS if rng.random() < 0.5 else PRINTS),
        *signs * 3,
    ]
    layers = [prints[rng.integers(len(prints))] for _ in range(rng.binomial(3, busy))]
    for layer in layers + [specks] * int(rng.random() < (0.7 if velvet else 0.3)):
        printed: Array = floor.copy()
        layer(printed, rng, die_px)
        if rng.random() < 0.3:
            printed = cv2.GaussianBlur(printed, (0, 0), rng.uniform(0.7, 2.5))
        strength = min(1, rng.uniform(0.12, 1.7))
        floor = cv2.addWeighted(printed, strength, floor, 1 - strength, 0)
    if in_cup:
        cup(floor, rng, (side // 2, side // 2), die_px * rng.uniform(0.9, 2.4))
    texture = np.exp(_texture(rng, side, die_px) * min(1, rng.uniform(0.1, 1.6)))
    linear: Array = cv2.LUT(floor, np.linspace(0.03, 1, 256, dtype=np.float32) ** 2.2)
    linear *= cv2.merge([texture] * 3)
    if rng.random() < 0.08:
        linear *= np.exp(np.dstack([noise(rng, side, side, die_px / 8) for _ in "bgr"]) * 0.3)
    if rng.random() < 0.03:
        linear += rng.uniform(0.8, 2.5)  # A light box.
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
