"""Surfaces that dice get thrown on, many of them full of things that look like pips."""

import string

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, noise
from vision_models.training.render.styles import random_colour


def random_floor(rng: Rng, side: int, die_px: float, busy: float) -> Array:
    """A square of linear colour. `busy` is the chance of each further layer of print."""
    floor = np.full((side, side, 3), _ink(rng), np.uint8)
    for _ in range(3):
        if rng.random() < busy:
            _PRINTS[rng.integers(len(_PRINTS))](floor, rng, die_px)
    texture = np.exp(_texture(rng, side, die_px))
    linear = cv2.LUT(floor, np.linspace(0.03, 1, 256, dtype=np.float32) ** 2.2)
    linear *= cv2.merge([texture] * 3)
    if rng.random() < 0.08:
        linear *= np.exp(np.dstack([noise(rng, side, side, die_px / 8) for _ in "bgr"]) * 0.3)
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360) * rng.integers(2), 1)
    return cv2.warpAffine(linear, spin, (side, side), borderMode=cv2.BORDER_REFLECT)


def _ink(rng: Rng) -> tuple[int, ...]:
    return tuple(int(level) for level in random_colour(rng) ** (1 / 2.2) * 255)


def _point(rng: Rng, floor: Array) -> tuple[int, int]:
    return int(rng.integers(len(floor))), int(rng.integers(len(floor)))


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


def _dots(floor: Array, rng: Rng, die_px: float) -> None:
    """A dotted cloth, pegboard or spiral binding."""
    pitch, colour = die_px * log_uniform(rng, 0.25, 1.6), _ink(rng)
    radius, stagger = max(1, int(pitch * rng.uniform(0.1, 0.35))), rng.integers(2) * pitch / 2
    top = rng.integers(len(floor)) * rng.integers(2)
    for row in range(int(rng.choice([1, 2, int(len(floor) / pitch) + 1]))):
        for x in np.arange(row % 2 * stagger, len(floor), pitch):
            cv2.circle(floor, (int(x), int(top + row * pitch)), radius, colour, -1, cv2.LINE_AA)


def _spots(floor: Array, rng: Rng, die_px: float) -> None:
    colour = _ink(rng)
    for _ in range(int(log_uniform(rng, 2, 70))):
        radius = max(1, int(die_px * log_uniform(rng, 0.03, 0.3)))
        cv2.circle(floor, _point(rng, floor), radius, colour, -1, cv2.LINE_AA)


def _writing(floor: Array, rng: Rng, die_px: float) -> None:
    height, colour = die_px * log_uniform(rng, 0.2, 1.5), _ink(rng)
    letters = list(string.ascii_letters + string.digits + "   ..::oO08@%")
    x, y = _point(rng, floor)
    for line in range(int(rng.integers(1, 14))):
        text, at = "".join(rng.choice(letters, 25)), (x - len(floor) // 2, int(y / 2 + line * height * 1.5))
        cv2.putText(floor, text, at, 0, height / 26, colour, max(1, int(height / 10)), cv2.LINE_AA)


def _grid(floor: Array, rng: Rng, die_px: float) -> None:
    """Squared paper, a battle map, planks or a chequered cloth."""
    pitch, colour = max(4, int(die_px * log_uniform(rng, 0.25, 2.2))), _ink(rng)
    ruled = np.arange(len(floor)) % pitch < max(1, pitch * rng.choice([0.03, 0.1, 0.5]))
    floor[(ruled[:, None] | ruled, ruled[:, None] ^ ruled, ruled)[rng.integers(3)]] = colour


def _leaves(floor: Array, rng: Rng, die_px: float) -> None:
    """Overlapping shapes of all sizes, which have the statistics of any busy photograph."""
    palette = [_ink(rng) for _ in range(int(rng.integers(2, 9)))]
    for _ in range(int(log_uniform(rng, 4, 150))):
        size = die_px * log_uniform(rng, 0.15, 3)
        shape = (_point(rng, floor), (size, size * log_uniform(rng, 0.3, 1.2)), rng.uniform(0, 180))
        colour, kind = palette[rng.integers(len(palette))], rng.random()
        if kind < 0.45:
            cv2.ellipse(floor, shape, colour, -1 if kind < 0.3 else int(rng.integers(1, 6)), cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(floor, cv2.boxPoints(shape).astype(np.int32), colour, cv2.LINE_AA)


def _rims(floor: Array, rng: Rng, die_px: float) -> None:
    """Cables, and the edges of bowls, mats and trays."""
    for _ in range(int(rng.integers(1, 4))):
        radius, width = int(die_px * log_uniform(rng, 1.2, 25)), int(die_px * log_uniform(rng, 0.05, 2)) + 1
        (x, y), bearing = _point(rng, floor), rng.uniform(0, 2 * np.pi)
        centre = (int(x + radius * np.cos(bearing)), int(y + radius * np.sin(bearing)))
        cv2.circle(floor, centre, radius, _ink(rng), width, cv2.LINE_AA)


_PRINTS = (_dots, _spots, _writing, _writing, _grid, _leaves, _leaves, _rims, _rims, _rims)
