"""Words, icons and game boards printed on a floor. Each is a numeral or a logo that lacks only its die."""

import string

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, mix
from vision_models.training.render.lettering import Lettering, Numerals
from vision_models.training.render.prints import random_ink
from vision_models.training.render.skins import TILE, panel

_CHARACTERS = list(string.ascii_uppercase + string.ascii_lowercase + string.digits * 3 + " " * 12)


def words(rng: Rng, lettering: Lettering, length: int) -> Array:
    """A line of nonsense, as ink from 0 to 1 in which a capital is about half a tile high."""
    line = lettering.font(rng)("A" + "".join(rng.choice(_CHARACTERS, length)))
    ink: Array = line[TILE // 4 : TILE * 3 // 2, : cv2.boundingRect(line)[2] + TILE // 2].astype("f") / 255
    return ink


def _stamp(floor: Array, ink: Array, left: float, top: float, scale: float, colour: tuple[int, ...]) -> None:
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    placed = cv2.warpAffine(small, np.array([[1, 0, left], [0, 1, top]], "f").round(), floor.shape[1::-1])
    x, y, width, height = cv2.boundingRect((placed > 0).view(np.uint8))
    if width:
        part = np.s_[y : y + height, x : x + width]
        floor[part] = mix(floor[part].astype("f"), np.array(colour, "f"), placed[part])


def _legible_ink(floor: Array, rng: Rng) -> tuple[int, ...]:
    return random_ink(rng) if rng.random() < 0.45 else (20 if floor[::16, ::16].mean() > 128 else 235,) * 3


def print_words(floor: Array, rng: Rng, die_px: float, lettering: Lettering) -> None:
    """A brand, a cover or a page, with a number here and there that stands alone."""
    scale, colour = die_px * log_uniform(rng, 0.35, 1.6) / TILE, _legible_ink(floor, rng)
    for top in np.arange(rng.uniform(0, len(floor) / 2), len(floor), scale * TILE * rng.uniform(1, 2))[:4]:
        _stamp(
            floor, words(rng, lettering, int(rng.integers(2, 12))), rng.uniform(-30, 150), top, scale, colour
        )


def print_icons(floor: Array, rng: Rng, die_px: float, lettering: Lettering) -> None:
    """As on a gadget or a map: loose icons and numbers, some in a thin box."""
    colour, numerals = _legible_ink(floor, rng), lettering.numerals(rng)
    for left, top in rng.uniform(-10, len(floor) - 30, (rng.integers(3, 9), 2)):
        ink = lettering.logo(rng) if rng.random() < 0.55 else numerals.tile(str(rng.integers(1, 10)))
        if rng.random() < 0.3:
            ink = np.maximum(ink, (panel(0.98, 10) - panel(rng.uniform(0.86, 0.92), 10))[:, :TILE])
        _stamp(floor, ink, left, top, die_px * rng.uniform(0.5, 1.3) / TILE, colour)


def print_board(floor: Array, rng: Rng, die_px: float, lettering: Lettering) -> None:
    """A track of a board game: ruled squares, some of them coloured, numbered or marked."""
    width, height = (
        (die_px * rng.uniform(0.9, 1.8) * np.array([1, rng.uniform(0.8, 1.5)])).astype(int).tolist()
    )
    rule, ink, *fills = (random_ink(rng) for _ in range(rng.integers(3, 6)))
    numbers, first = (
        Numerals(lettering.font(rng), rng.uniform(0.25, 0.5), six_mark=""),
        int(rng.integers(100)),
    )
    for top in range(first, len(floor), height)[: rng.integers(1, 4)]:
        for left in range(-first % width - width, len(floor), width):
            square = (left, top, width, height)
            cv2.rectangle(floor, square, fills[rng.integers(len(fills))], -1)
            cv2.rectangle(floor, square, rule, 1 + first % 4)
            if (draw := rng.random()) < 0.5:
                mark = lettering.logo(rng) if draw < 0.25 else numbers.tile(str(rng.integers(1, 40)))
                _stamp(
                    floor, mark, left + width * 0.1, top + (height - width * 0.8) / 2, width * 0.8 / TILE, ink
                )
