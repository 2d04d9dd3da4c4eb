"""Things that share a table with dice."""

import itertools
import string
from dataclasses import replace

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, noise, paint
from vision_models.training.render.bodies import Body, Model, box
from vision_models.training.render.lettering import BY_CODE, Lettering, Numerals
from vision_models.training.render.shapes import polyhedron, prism
from vision_models.training.render.signs import words
from vision_models.training.render.skins import TILE, Skin, panel, plain_skin, press
from vision_models.training.render.styles import random_colour

_METALS = ("#d8d8d8", "#d0b060", "#c08058")
_LEGENDS = [*string.ascii_uppercase, *string.digits, "F4", "Alt", "End", "<", "+", "?"]


def _any_skin(rng: Rng) -> Skin:
    return plain_skin(random_colour(rng), gloss=log_uniform(rng, 0.01, 0.2), matt=rng.random() < 0.4)


def _stamp(rng: Rng, lettering: Lettering) -> Array:
    return (
        lettering.logo(rng)
        if rng.random() < 0.6
        else lettering.numerals(rng).tile(str(rng.choice([1, 2, 5, 50])))
    )


def coin(rng: Rng, lettering: Lettering = BY_CODE) -> Model:
    """A coin, counter, button or magnet."""
    radius = rng.uniform(5, 15)
    colour = (
        random_colour(rng) if rng.random() < 0.55 else paint(str(rng.choice(_METALS))) * rng.uniform(0.3, 1)
    )
    rim = 1 - panel(rng.uniform(0.55, 0.9), 2)[:, :TILE]
    relief = np.maximum(_stamp(rng, lettering) * (rng.random() < 0.6), rim * (rng.random() < 0.5))
    pressed = press(colour, random_colour(rng), relief * rng.random(), relief * rng.uniform(-3, 3), 1.0)
    thickness = log_uniform(rng, 0.8, 5)
    shape = prism(16).scaled(
        radius, radius, thickness, rounding=thickness * 0.6, ball=np.hypot(radius, thickness)
    )
    return Model(shape, Skin(*pressed, radius, log_uniform(rng, 0.02, 0.4), matt=rng.random() < 0.5))


def bead(rng: Rng) -> Model:
    """Its one highlight looks much like a 1."""
    radius = rng.uniform(3, 11)
    return Model(polyhedron(6).scaled(radius, radius, radius, rounding=radius * 0.97), _any_skin(rng))


def crumb(rng: Rng) -> Model:
    """A speck about as large as a pip."""
    x, y, z = rng.uniform(0.5, 2.5, 3)
    return Model(
        polyhedron(8).scaled(x, y, z, rounding=0.3), plain_skin(paint("#c8a060") * rng.uniform(0.2, 1.4))
    )


def pencil(rng: Rng) -> Model:
    """A long rod, thinner than a die."""
    width = rng.uniform(4, 10)
    return box(rng.uniform(40, 130), width, width, _any_skin(rng), width * rng.uniform(0.2, 0.48))


def finger(rng: Rng) -> Model:
    """A rod of skin colour, as wide as a die."""
    width = rng.uniform(13, 19)
    skin = plain_skin(paint("#d8a080") * rng.uniform(0.15, 1.1))
    return box(rng.uniform(35, 80), width, width * 0.9, skin, width * 0.44)


def block(rng: Rng, lettering: Lettering = BY_CODE) -> Model:
    """A key, plug, eraser, tile or box, blank or printed."""
    x, y, z = log_uniform(rng, 9, 45), log_uniform(rng, 9, 28), log_uniform(rng, 3, 18)
    skin = _any_skin(rng)
    # A printed cube would be a die.
    if rng.random() < 0.6 and max(x, y, z) > 1.5 * min(x, y, z):
        blots = noise(rng, TILE, TILE, rng.uniform(3, 14), log_uniform(rng, 1, 6)) * 3 - rng.uniform(0, 3)
        ink = lettering.logo(rng) if rng.random() < 0.5 else np.clip(blots, 0, 1)
        if lettering.families and rng.random() < 0.4:
            lines = [
                cv2.resize(words(rng, lettering, 6), (TILE, TILE // 4), interpolation=cv2.INTER_AREA)
                for _ in range(4)
            ]
            ink = np.vstack(lines)
        colour, slope = press(random_colour(rng), random_colour(rng), ink, ink, 1.0)
        skin = replace(skin, colour=colour, slope=slope, reach_mm=max(x, y) * rng.uniform(0.5, 0.9))
    return box(x, y, z, skin, min(x, y, z) * rng.uniform(0.05, 0.45))


def random_clutter(rng: Rng, lettering: Lettering) -> Model:
    """Coins and blocks come most often, since they are the most like dice."""
    if rng.random() < 0.5:
        return (coin, block)[rng.integers(2)](rng, lettering)
    return (bead, crumb, pencil, finger)[rng.integers(4)](rng)


def plug(rng: Rng, x: float, y: float) -> list[Body]:
    """A USB plug and its grip. Its two square holes are much like a 2."""
    width, yaw = rng.uniform(11, 19), rng.uniform(0, 2 * np.pi)
    holes = np.zeros((TILE, TILE), np.float32)
    along, (long, wide) = int(rng.integers(22, 38)), rng.integers(4, 8, 2)
    for across in (TILE // 2 - 14, TILE // 2 + 14):
        holes[across - wide : across + wide, along - long : along + long] = 1
    metal = np.full(3, rng.uniform(0.25, 0.95), np.float32)
    pressed = press(metal, random_colour(rng) * rng.uniform(0, 0.4), holes, holes * 2, 0.7)
    skin = Skin(*pressed, width / 2, log_uniform(rng, 0.05, 0.6), matt=rng.random() < 0.6)
    tip, length = box(width * rng.uniform(0.95, 1.2), width, 4.5, skin), rng.uniform(18, 50)
    grip = box(length, width * rng.uniform(1.15, 1.6), 8, _any_skin(rng), rng.uniform(0.8, 3.5))
    away = (length + width) / 2
    return [
        tip.lying(x, y, yaw=yaw).raised(2),
        grip.lying(x + away * np.cos(yaw), y + away * np.sin(yaw), yaw=yaw),
    ]


def keyboard(rng: Rng, x: float, y: float, lettering: Lettering) -> list[Body]:
    """Rows of low keys, with small legends that seldom lie just in the middle."""
    pitch, yaw = rng.uniform(13, 24), rng.uniform(0, 2 * np.pi)
    width, height, stagger = pitch * rng.uniform(0.74, 0.93), rng.uniform(2, 8), rng.choice([0, 0.25, 0.5])
    colour = np.full(3, log_uniform(rng, 0.005, 0.06) if rng.random() < 0.7 else rng.uniform(0.3, 0.9), "f")
    ink = random_colour(rng) if rng.random() < 0.4 else np.full(3, 0.8 if colour[0] < 0.2 else 0.03, "f")
    legends = Numerals(lettering.font(rng), rng.uniform(0.2, 0.46), six_mark="")
    aside, finish = rng.integers(-12, 4, 2).tolist(), _any_skin(rng)
    keys = []
    for row, column in itertools.product(range(rng.integers(2, 4)), range(-2, 2)):
        legend = np.roll(legends.tile(str(rng.choice(_LEGENDS))), aside, (0, 1))
        painted, slope = press(colour, ink, legend, legend * 0, 1)
        skin = replace(finish, colour=painted, slope=slope, reach_mm=width / 2)
        at = complex(x, y) + complex(column + row * stagger, row) * pitch * np.exp(1j * yaw)
        keys.append(box(width, width, height, skin, min(height * 0.4, 1.8)).lying(at.real, at.imag, yaw=yaw))
    return keys
