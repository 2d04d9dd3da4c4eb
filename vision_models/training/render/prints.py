"""What is printed on a floor, or lies flat on it. Much of it is meant to pass for dice and pips."""

import string

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, noise
from vision_models.training.render.styles import random_colour

_LETTERS = list(string.ascii_letters + string.digits + "   ..::oO08@%")


def random_ink(rng: Rng) -> tuple[int, ...]:
    """A colour in eight-bit levels, for OpenCV to draw with."""
    return tuple(int(level) for level in random_colour(rng) ** (1 / 2.2) * 255)


def _point(rng: Rng, floor: Array) -> tuple[int, int]:
    return int(rng.integers(len(floor))), int(rng.integers(len(floor)))


def _dots(floor: Array, rng: Rng, die_px: float) -> None:
    """A dotted cloth, pegboard or spiral binding."""
    pitch, colour = die_px * log_uniform(rng, 0.25, 1.6), random_ink(rng)
    radius, stagger = max(1, int(pitch * rng.uniform(0.1, 0.35))), rng.integers(2) * pitch / 2
    top = rng.integers(len(floor)) * rng.integers(2)
    for row in range(int(rng.choice([1, 2, int(len(floor) / pitch) + 1]))):
        for x in np.arange(row % 2 * stagger, len(floor), pitch):
            cv2.circle(floor, (int(x), int(top + row * pitch)), radius, colour, -1, cv2.LINE_AA)


def _spots(floor: Array, rng: Rng, die_px: float) -> None:
    colour = random_ink(rng)
    for _ in range(int(log_uniform(rng, 2, 70))):
        radius = max(1, int(die_px * log_uniform(rng, 0.04, 0.45)))
        cv2.circle(floor, _point(rng, floor), radius, colour, -1, cv2.LINE_AA)


def _writing(floor: Array, rng: Rng, die_px: float) -> None:
    height, colour = die_px * log_uniform(rng, 0.2, 1.5), random_ink(rng)
    x, y = _point(rng, floor)
    for line in range(int(rng.integers(1, 14))):
        text, at = "".join(rng.choice(_LETTERS, 25)), (x - len(floor) // 2, int(y / 2 + line * height * 1.5))
        cv2.putText(floor, text, at, 0, height / 26, colour, max(1, int(height / 10)), cv2.LINE_AA)


def _grid(floor: Array, rng: Rng, die_px: float) -> None:
    """Squared paper, a battle map, planks or a chequered cloth."""
    pitch, colour = max(4, int(die_px * log_uniform(rng, 0.25, 2.2))), random_ink(rng)
    ruled = np.arange(len(floor)) % pitch < max(1, pitch * rng.choice([0.03, 0.1, 0.5]))
    floor[(ruled[:, None] | ruled, ruled[:, None] ^ ruled, ruled)[rng.integers(3)]] = colour


def _leaves(floor: Array, rng: Rng, die_px: float) -> None:
    """Overlapping shapes of all sizes, which have the statistics of any busy photograph."""
    palette = [random_ink(rng) for _ in range(int(rng.integers(2, 9)))]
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
        cv2.circle(floor, centre, radius, random_ink(rng), width, cv2.LINE_AA)


def cup(floor: Array, rng: Rng, at: tuple[int, int], radius: float) -> None:
    """A cup, lid or grille. From afar, one with a die in it is much like a 1."""
    inside, bottom = np.zeros(floor.shape[:2], np.uint8), np.full_like(floor, random_ink(rng))
    if rng.random() < 0.5:
        _grid(bottom, rng, radius * 0.25)
    for ring in np.sort(rng.uniform(1, 1.7, rng.integers(1, 5)))[::-1]:
        cv2.circle(floor, at, int(radius * ring), random_ink(rng), -1, cv2.LINE_AA)
    np.copyto(floor, bottom, where=cv2.circle(inside, at, int(radius), 1, -1)[..., None] > 0)


def _cups(floor: Array, rng: Rng, die_px: float) -> None:
    for _ in range(int(rng.integers(1, 4))):
        cup(floor, rng, _point(rng, floor), die_px * log_uniform(rng, 0.5, 2.6))


def specks(floor: Array, rng: Rng, die_px: float) -> None:
    """Dust, dents and scuffs. One alone on a bare floor is a 1 without its die."""
    colour = random_ink(rng) if rng.random() < 0.4 else (int(rng.choice([30, 240])),) * 3
    for _ in range(int(log_uniform(rng, 3, 30))):
        spot, size = np.array(_point(rng, floor)), die_px * log_uniform(rng, 0.06, 0.3)
        for part in range(int(rng.choice([1, 1, 1, 2, 3, 6]))):
            x, y = spot + rng.normal(0, die_px * 0.2, 2) * (part > 0)
            shape = ((x, y), (size, size * rng.uniform(0.4, 1.2)), rng.uniform(0, 180))
            cv2.ellipse(floor, shape, colour, -1, cv2.LINE_AA)
            size *= rng.uniform(0.6, 1.1)


def _plate(
    floor: Array, at: tuple[float, float], size: tuple[float, float], radius: float, colour: tuple[int, ...]
) -> None:
    """A rectangle with round corners."""
    corners = cv2.boxPoints((at, (max(size[0] - 2 * radius, 0), max(size[1] - 2 * radius, 0)), 0)).astype(
        np.int32
    )
    cv2.fillConvexPoly(floor, corners, colour)
    cv2.polylines(floor, [corners], True, colour, max(1, int(2 * radius)), cv2.LINE_AA)


def _keys(floor: Array, rng: Rng, die_px: float) -> None:
    """A keyboard, a calculator, or tiles with letters."""
    pitch, colour, lettering = die_px * rng.uniform(0.8, 1.7), random_ink(rng), random_ink(rng)
    width, radius = pitch * rng.uniform(0.7, 0.95), pitch * rng.uniform(0.03, 0.2)
    for y in np.arange(rng.uniform(0, pitch), len(floor), pitch)[: rng.integers(1, 7)]:
        for x in np.arange(rng.uniform(0, pitch), len(floor), pitch):
            _plate(floor, (x, y), (width, width), radius, colour)
            text = "".join(rng.choice(_LETTERS, rng.choice([1, 1, 2, 3])))
            at, scale = (
                (int(x - width * 0.3), int(y + width * rng.uniform(-0.1, 0.2))),
                width / rng.uniform(55, 90),
            )
            cv2.putText(floor, text, at, 0, scale, lettering, int(rng.integers(1, 3)), cv2.LINE_AA)


def _far_trays(floor: Array, rng: Rng, die_px: float) -> None:
    """From afar, a tray or bowl with dice in it is as a die with pips, but for their disorder."""
    for _ in range(int(rng.integers(2, 7))):
        (x, y), width = _point(rng, floor), die_px * rng.uniform(0.8, 1.8)
        size, radius = (width, width * rng.uniform(0.8, 1.3)), width * rng.choice([0.03, 0.15, 0.5])
        _plate(floor, (x, y), (size[0] * 1.12, size[1] * 1.12), radius * 1.12, random_ink(rng))
        _plate(floor, (x, y), size, radius, random_ink(rng))
        colours, edge = (
            [random_ink(rng) for _ in range(rng.choice([1, 4]))],
            width * log_uniform(rng, 0.05, 0.2),
        )
        for dx, dy in rng.uniform(-0.36, 0.36, (rng.integers(3, 10), 2)) * width:
            square = cv2.boxPoints(((x + dx, y + dy), (edge, edge), rng.uniform(0, 90))).astype(np.int32)
            cv2.fillConvexPoly(floor, square, colours[rng.integers(len(colours))], cv2.LINE_AA)


def _panels(floor: Array, rng: Rng, die_px: float) -> None:
    """The corner of a board or a lid with its screw: a 1 that lacks two of its sides."""
    for _ in range(int(rng.integers(1, 4))):
        (x, y), size = _point(rng, floor), (die_px * rng.uniform(1.8, 6), die_px * rng.uniform(1, 4))
        _plate(floor, (x, y), size, die_px * rng.uniform(0.02, 0.3), random_ink(rng))
        inset, radius, colour = (
            die_px * rng.uniform(0.3, 0.6),
            int(die_px * rng.uniform(0.08, 0.25)),
            random_ink(rng),
        )
        for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            at = (int(x + dx * (size[0] / 2 - inset)), int(y + dy * (size[1] / 2 - inset)))
            cv2.circle(floor, at, radius, colour, -1, cv2.LINE_AA)


def _blots(floor: Array, rng: Rng, die_px: float) -> None:
    """Stains, patches of sun, and flowered cloth."""
    side, grain = len(floor), die_px * log_uniform(rng, 0.12, 1.3)
    field = noise(rng, side, side, grain) + noise(rng, side, side, grain / 3) * rng.uniform(0, 0.6)
    floor[field > rng.uniform(0, 1.5)] = random_ink(rng)


def _plugs(floor: Array, rng: Rng, die_px: float) -> None:
    """Plugs, sockets and buckles, whose holes are square."""
    for _ in range(int(rng.integers(2, 6))):
        (x, y), width = _point(rng, floor), die_px * rng.uniform(0.7, 1.4)
        depth, lead = width * rng.uniform(0.8, 1.4), width * rng.uniform(1, 3)
        _plate(floor, (x, y + (depth + lead) / 2), (width * rng.uniform(1, 1.5), lead), 3, random_ink(rng))
        _plate(floor, (x, y), (width, depth), rng.uniform(0, 3), random_ink(rng))
        hole, colour = (width * rng.uniform(0.1, 0.26), width * rng.uniform(0.12, 0.35)), random_ink(rng)
        apart, along = width * rng.uniform(0.17, 0.3), depth * rng.uniform(-0.2, 0.2)
        for side in (-1, 1):
            _plate(floor, (x + side * apart, y + along), hole, 0, colour)


def _headlines(floor: Array, rng: Rng, die_px: float) -> None:
    """Bold letters as large as dice, in whose bowls a pip can be imagined."""
    for _ in range(int(rng.integers(1, 4))):
        height, text = die_px * rng.uniform(0.8, 2.4), "".join(rng.choice(_LETTERS, 6))
        at, colour, stroke = _point(rng, floor), random_ink(rng), int(height * rng.uniform(0.05, 0.16))
        letters = np.zeros(floor.shape[:2], np.uint8)
        cv2.putText(letters, text, (at[0] - 120, at[1]), int(rng.choice([0, 2, 3])), height / 26, 255, 2)
        floor[cv2.dilate(letters, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (stroke | 1,) * 2)) > 127] = (
            colour
        )


def _discs(floor: Array, rng: Rng, die_px: float) -> None:
    """Stickers, magnets and screw caps, some of them scuffed."""
    for _ in range(int(rng.integers(2, 8))):
        at, radius = _point(rng, floor), int(die_px * rng.uniform(0.3, 0.75))
        cv2.circle(floor, at, radius, random_ink(rng), -1, cv2.LINE_AA)
        for dx, dy in rng.uniform(-1, 1, (rng.integers(8), 2)) * radius:
            cv2.circle(floor, (int(at[0] + dx), int(at[1] + dy)), int(rng.integers(1, 3)), (30, 30, 30), -1)


def _strips(floor: Array, rng: Rng, die_px: float) -> None:
    """The spine of a book or the rim of a box: as wide as a die, and ruled into pictures."""
    for _ in range(int(rng.integers(1, 4))):
        top = int(rng.integers(len(floor) - 10))
        strip = floor[top : top + int(die_px * rng.uniform(0.6, 1.5))]
        grain, (height, width) = die_px * rng.uniform(0.07, 0.35), strip.shape[:2]
        light = np.maximum(noise(rng, height, width, grain, log_uniform(rng, 0.5, 3)), 0)[..., None]
        hues = np.dstack([noise(rng, height, width, grain * 2) for _ in "bgr"]) * rng.uniform(0, 0.8)
        strip[:] = np.clip(random_ink(rng) + light * (1 + hues) * rng.uniform(-70, 110), 0, 255)
        strip[:, np.arange(width) % int(die_px * rng.uniform(0.8, 2.5)) < 2] = random_ink(rng)


PRINTS = (
    _dots,
    _spots,
    _writing,
    _writing,
    _grid,
    _leaves,
    _leaves,
    _rims,
    _rims,
    _cups,
    _keys,
    _far_trays,
    _panels,
    _blots,
)
DECOYS = (*PRINTS, *(_plugs, _cups, _headlines, _discs, _strips, _keys) * 2)
