"""Things that share a table with dice."""

from dataclasses import replace

import numpy as np

from vision_models.training.render.arrays import Rng, log_uniform, noise, paint
from vision_models.training.render.bodies import Model, box
from vision_models.training.render.shapes import polyhedron, prism
from vision_models.training.render.skins import TILE, Skin, emblem, panel, plain_skin, press
from vision_models.training.render.styles import random_colour


def _any_skin(rng: Rng) -> Skin:
    return plain_skin(random_colour(rng), gloss=log_uniform(rng, 0.01, 0.2), matt=rng.random() < 0.4)


def coin(rng: Rng) -> Model:
    """A coin, counter, button or magnet."""
    radius, colour = rng.uniform(5, 15), random_colour(rng)
    relief = (emblem(rng), panel(rng.uniform(0.55, 0.9), 2)[:, :TILE], np.zeros((TILE, TILE)))[
        rng.integers(3)
    ]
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
    x, y, z = rng.uniform(0.5, 2.5, 3)
    return Model(
        polyhedron(8).scaled(x, y, z, rounding=0.3), plain_skin(paint("#c8a060") * rng.uniform(0.2, 1.4))
    )


def pencil(rng: Rng) -> Model:
    width = rng.uniform(4, 10)
    return box(rng.uniform(40, 130), width, width, _any_skin(rng), width * rng.uniform(0.2, 0.48))


def finger(rng: Rng) -> Model:
    width = rng.uniform(13, 19)
    skin = plain_skin(paint("#d8a080") * rng.uniform(0.15, 1.1))
    return box(rng.uniform(35, 80), width, width * 0.9, skin, width * 0.44)


def block(rng: Rng) -> Model:
    """A key, plug, eraser, tile or box, blank or printed."""
    x, y, z = log_uniform(rng, 9, 45), log_uniform(rng, 9, 28), log_uniform(rng, 3, 18)
    skin = _any_skin(rng)
    if rng.random() < 0.6:
        blots = noise(rng, TILE, TILE, rng.uniform(3, 14), log_uniform(rng, 1, 6)) * 3 - rng.uniform(0, 3)
        ink = emblem(rng) if rng.random() < 0.5 else np.clip(blots, 0, 1)
        colour, slope = press(random_colour(rng), random_colour(rng), ink, ink, 1.0)
        skin = replace(skin, colour=colour, slope=slope, reach_mm=max(x, y) * rng.uniform(0.5, 0.9))
    return box(x, y, z, skin, min(x, y, z) * rng.uniform(0.05, 0.45))


def random_clutter(rng: Rng) -> Model:
    makers = (coin, coin, bead, crumb, pencil, finger, block, block)
    return makers[rng.integers(len(makers))](rng)
