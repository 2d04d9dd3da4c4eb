"""Dice of every make, at random."""

import colorsys
from dataclasses import replace

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, mix, noise
from vision_models.training.render.bodies import Kind, Model, cube
from vision_models.training.render.shapes import polyhedron
from vision_models.training.render.skins import TILE, Pips, Skin, emblem, panel, press

_RED, _GOLD = (0.015, 0.015, 0.6), (0.06, 0.4, 0.65)


def random_colour(rng: Rng) -> Array:
    """Linear, from a mix of whites, blacks, greys, strong colours and pale ones."""
    saturation, value = (
        (rng.uniform(0, 0.25), rng.uniform(0.8, 0.98)),
        (rng.uniform(0, 0.5), rng.uniform(0.06, 0.28)),
        (rng.uniform(0, 0.3), rng.uniform(0.25, 0.8)),
        (rng.uniform(0.65, 0.98), rng.uniform(0.25, 0.95)),
        (rng.uniform(0.2, 0.7), rng.uniform(0.4, 0.95)),
    )[rng.choice(5, p=[0.24, 0.13, 0.1, 0.4, 0.13])]
    hue = rng.normal(0.06, 0.07) % 1 if rng.random() < 0.35 else rng.random()
    return np.array(colorsys.hsv_to_rgb(hue, saturation, value)[::-1], np.float32) ** 2.2


def _stands_out(rng: Rng, body: Array, *, grey: bool) -> Array:
    """An ink that a player could tell from the body; in a grey picture, by brightness alone."""
    while True:
        white, black = np.full(3, rng.uniform(0.5, 0.95)), np.full(3, rng.uniform(0.004, 0.04))
        inks = (white, black, np.multiply(_RED, rng.uniform(0.4, 1.2)), _GOLD, random_colour(rng))
        ink = np.array(inks[rng.choice(5, p=[0.33, 0.33, 0.12, 0.08, 0.14])], np.float32)
        difference = ink**0.45 - body**0.45
        if abs(difference @ (0.11, 0.59, 0.3)) > 0.2 or (not grey and np.abs(difference).max() > 0.3):
            return ink


def _random_pips(rng: Rng, ball: float) -> Pips:
    radius = rng.uniform(0.13, 0.25)
    # Pips must fit on the flat of the face, which round corners make a disc.
    room = min((np.sqrt(ball**2 - 1) - radius * 0.8) / 2**0.5, 0.9 - radius)
    spacing = min(rng.uniform(0.38, 0.62), room)
    along = min(max(spacing * rng.uniform(1, 1.2), radius * 2.05), room * 1.15)
    across = spacing * rng.uniform(0.72, 1.03)
    hollow = rng.uniform(0.35, 0.6) if rng.random() < 0.03 else 0.0
    one = radius * (rng.uniform(1, 1.6) if rng.random() < 0.25 else 1)
    diagonal = spacing * (rng.uniform(0.65, 1) if rng.random() < 0.25 else 1)
    return Pips(radius, spacing, one, spacing, across, along, (diagonal, diagonal), hollow)


def _asian_pips(rng: Rng, pips: Pips) -> Pips:
    near = max(rng.uniform(0.26, 0.42), pips.radius * 1.15)
    two = (0.0, near * 1.2) if rng.random() < 0.5 else (near, near)
    return replace(pips, one_radius=rng.uniform(0.28, 0.48), four_spacing=near, two=two, hollow=0.0)


def _plastic(rng: Rng, colour: Array, tiles: int) -> Array:
    """Plain, marbled, speckled or grained."""
    size, kind = (TILE, TILE * tiles), rng.random()
    body: Array = np.broadcast_to(colour, (*size, 3))
    other = random_colour(rng) if rng.random() < 0.5 else np.minimum(colour * log_uniform(rng, 0.25, 3), 0.9)
    if kind < 0.22:
        swirl = noise(rng, *size, rng.uniform(8, 45), log_uniform(rng, 0.5, 3)) + 0.3 * noise(rng, *size, 6)
        body = mix(body, other, np.clip(swirl * log_uniform(rng, 0.4, 2.5), 0, rng.uniform(0.4, 1)))
    elif kind < 0.3:
        body = mix(body, other, np.clip(noise(rng, *size, rng.uniform(1.5, 4)) - rng.uniform(0, 1.2), 0, 1))
    elif kind < 0.35:
        body = body * np.exp(noise(rng, *size, 2.5, 12) * 0.2)[..., None]
    return body


def _finish(rng: Rng, colour: Array, slope: Array, reach_mm: float) -> Skin:
    # Moulded faces sink a little, which draws their highlights into streaks.
    slope = slope + np.dstack([noise(rng, len(slope), slope.shape[1], 30) for _ in "xy"]) * rng.uniform(
        0, 0.05
    )
    gloss = log_uniform(rng, 0.015, 0.09) if rng.random() < 0.95 else rng.uniform(0.1, 0.3)
    clarity = rng.uniform(0.3, 0.95) if rng.random() < 0.16 else 0.0
    return Skin(colour, slope, reach_mm, gloss, matt=rng.random() < 0.25, clarity=clarity)


def random_die(rng: Rng, edge_mm: float, *, grey: bool = False, inlaid: float = 0.07) -> Model:
    """`inlaid` is the chance of pips on a panel."""
    ball = (rng.uniform(1.3, 1.48), rng.uniform(1.48, 1.74))[rng.integers(2)]
    shape = cube(edge_mm, rng.uniform(0.04, 0.3) if rng.random() < 0.85 else rng.uniform(0.3, 0.5), ball)
    pips, colour, asian = _random_pips(rng, ball), random_colour(rng), rng.random() < 0.14
    if asian and rng.random() < 0.7:
        colour = np.full(3, rng.uniform(0.6, 0.9), np.float32)
    body = _plastic(rng, colour, 6)
    if not asian and rng.random() < inlaid:
        # An inlaid panel of another colour, with smaller pips.
        frame, colour = colour, _stands_out(rng, colour, grey=grey) * 0.7 + colour * 0.3
        body = mix(body, colour, panel(rng.uniform(0.72, 0.88), rng.choice([2, 2, 5])))
        near, small = rng.uniform(0.32, 0.42), rng.uniform(0.13, 0.18)
        pips = Pips(small, near, small, near, near * 0.85, near * 1.1, (near, near))
        ink_colour = frame if rng.random() < 0.7 else _stands_out(rng, colour, grey=grey)
    else:
        ink_colour = _stands_out(rng, colour, grey=grey)
    inks = np.tile(ink_colour, (TILE * 6, 1))
    recoloured = [1, 4] if asian and colour[1] > 0.25 else range(1, 7) if rng.random() < 0.06 else []
    for face in recoloured:
        inks[(face - 1) * TILE : face * TILE] = _RED if asian else _stands_out(rng, colour, grey=grey)
    ink, hollows = (_asian_pips(rng, pips) if asian else pips).ink_and_hollows()
    if rng.random() < 0.15:
        ink = ink * np.clip(
            rng.uniform(0.8, 1.2) + 0.25 * noise(rng, TILE, TILE * 6, rng.uniform(4, 16)), 0.3, 1
        )
    emblem_face = int(rng.choice([1, 6])) if rng.random() < 0.05 else 0
    if emblem_face:
        tile = np.s_[:, (emblem_face - 1) * TILE : emblem_face * TILE]
        ink[tile] = hollows[tile] = emblem(rng)
    depth = 0.0 if rng.random() < 0.1 else rng.uniform(0.25, 1.3)
    pressed = press(body, inks, ink, hollows * depth, rng.uniform(0.5, 1.6))
    return Model(shape, _finish(rng, *pressed, edge_mm / 2), Kind.PIPPED, emblem_face)


def dished(rng: Rng, model: Model) -> Model:
    """Polished until the rims of its pips are wide hollows, round which a lamp draws rings."""
    skin = model.skin
    slope = skin.slope + cv2.GaussianBlur(skin.slope, (0, 0), rng.uniform(2.5, 6)) * rng.uniform(0.7, 3)
    slope += np.dstack([noise(rng, TILE, TILE * 6, 22) for _ in "xy"]) * rng.uniform(0, 0.12)
    return replace(model, skin=replace(skin, slope=slope, matt=False, gloss=rng.uniform(0.03, 0.09)))


def random_other_die(rng: Rng, edge_mm: float, faces: int | None = None) -> Model:
    """A die with numerals or signs in place of pips."""
    faces = faces or int(rng.choice([4, 6, 6, 6, 6, 8, 10, 12, 20, 20]))
    half = edge_mm / 2 * {4: 0.5, 6: 1, 8: 0.9, 10: 1}.get(faces, 1.2)
    shape = polyhedron(faces).scaled(half, half, half, rounding=rng.uniform(0.03, 0.2) * half)
    if faces == 6:
        shape = cube(edge_mm, rng.uniform(0.05, 0.3), rng.uniform(1.38, 1.74))
    colour, ink = random_colour(rng), np.hstack([emblem(rng) for _ in range(4)])
    if rng.random() < 0.2:
        filigree = np.abs(noise(rng, TILE, TILE * 4, rng.uniform(4, 9))) < 0.25
        ink = np.maximum(ink, filigree * (1 - cv2.dilate(ink, np.ones((9, 9), np.uint8))))
    pressed = press(_plastic(rng, colour, 4), _stands_out(rng, colour, grey=True), ink, ink, 0.8)
    reach_mm = edge_mm / 2 * (1 if faces == 6 else rng.uniform(0.5, 0.75))
    return Model(shape, _finish(rng, *pressed, reach_mm), Kind.OTHER_DIE)
