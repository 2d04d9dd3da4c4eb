"""Dice of every make, at random."""

import colorsys
from dataclasses import replace

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, mix, noise
from vision_models.training.render.bodies import Kind, Model, cube
from vision_models.training.render.lettering import BY_CODE, Lettering, casino_print, ornamented
from vision_models.training.render.shapes import Shape, polyhedron
from vision_models.training.render.skins import TILE, Pips, Skin, panel, press

_RED, _GOLD = (0.015, 0.015, 0.6), (0.06, 0.4, 0.65)
_BARREL = 3  # A long die with round ends.
# For each shape, in halves of a d6's edge: from its centre to a face, and half the width of a face's tile.
_INNER_AND_REACH = {
    _BARREL: (0.75, 0.9),
    4: (0.5, 0.6),
    8: (0.9, 0.72),
    10: (1, 0.72),
    12: (1.15, 0.7),
    20: (1.22, 0.48),
}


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


def _stands_out(rng: Rng, body: Array, *, grey: bool, by: float = 0.2) -> Array:
    """An ink that a player could tell from the body; in a grey picture, by brightness alone."""
    while True:
        white, black = np.full(3, rng.uniform(0.5, 0.95)), np.full(3, rng.uniform(0.004, 0.04))
        inks = (white, black, np.multiply(_RED, rng.uniform(0.4, 1.2)), _GOLD, random_colour(rng))
        ink = np.array(inks[rng.choice(5, p=[0.33, 0.33, 0.12, 0.08, 0.14])], np.float32)
        difference = ink**0.45 - body**0.45
        if abs(difference @ (0.11, 0.59, 0.3)) > by or (not grey and np.abs(difference).max() > 1.5 * by):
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


def _plastic(rng: Rng, colour: Array, tiles: int, fancy: float) -> Array:
    """Plain, or with the chance `fancy` marbled, pearly, speckled, glittering or grained."""
    size = (TILE, TILE * tiles)
    body: Array = np.broadcast_to(colour, (*size, 3))
    if rng.random() > fancy:
        return body
    kind = rng.random()
    other = random_colour(rng) if rng.random() < 0.5 else np.minimum(colour * log_uniform(rng, 0.25, 3), 0.9)
    swirl = noise(rng, *size, rng.uniform(8, 45), log_uniform(rng, 0.5, 3)) + 0.3 * noise(rng, *size, 6)
    if kind < 0.45:
        return mix(body, other, np.clip(swirl * log_uniform(rng, 0.4, 3.5), 0, rng.uniform(0.5, 1)))
    if kind < 0.68:
        veins = np.sin(noise(rng, *size, rng.uniform(18, 50)) * rng.uniform(2, 8) + swirl * 0.5)
        return mix(body * rng.uniform(0.3, 1), other, np.clip(veins, 0, 1) ** 2 * rng.uniform(0.3, 0.9))
    if kind < 0.82:
        return mix(body, other, np.clip(noise(rng, *size, rng.uniform(1.5, 4)) - rng.uniform(0, 1.2), 0, 1))
    if kind < 0.93:
        flakes = np.clip((noise(rng, *size, rng.uniform(1.5, 3.5)) - rng.uniform(1.3, 2.1)) * 4, 0, 1)
        return mix(body, np.minimum(other + 0.6, 1), flakes)
    grained: Array = body * np.exp(noise(rng, *size, 2.5, 12) * 0.2)[..., None]
    return grained


def _finish(rng: Rng, colour: Array, slope: Array, reach_mm: float) -> Skin:
    # Moulded faces sink a little, which draws their highlights into streaks.
    slope = slope + np.dstack([noise(rng, len(slope), slope.shape[1], 30) for _ in "xy"]) * rng.uniform(
        0, 0.05
    )
    gloss = log_uniform(rng, 0.015, 0.09) if rng.random() < 0.95 else rng.uniform(0.1, 0.3)
    clarity = rng.uniform(0.3, 0.95) if rng.random() < 0.16 else 0.0
    return Skin(colour, slope, reach_mm, gloss, matt=rng.random() < 0.25, clarity=clarity)


def random_die(
    rng: Rng, edge_mm: float, lettering: Lettering, *, grey: bool, inlaid: float = 0.07, fancy: float = 0.35
) -> Model:
    """A pipped die. `inlaid` is the chance of pips on a panel, and `fancy` that of patterned plastic."""
    ball = (rng.uniform(1.3, 1.48), rng.uniform(1.48, 1.74))[rng.integers(2)]
    shape = cube(edge_mm, rng.uniform(0.04, 0.3) if rng.random() < 0.85 else rng.uniform(0.3, 0.5), ball)
    pips, colour, asian = _random_pips(rng, ball), random_colour(rng), rng.random() < 0.14
    if asian and rng.random() < 0.7:
        colour = np.full(3, rng.uniform(0.6, 0.9), np.float32)
    body = _plastic(rng, colour, 6, fancy)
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
    emblem_face = int(rng.choice([1, 6])) if rng.random() < 0.12 else 0
    if emblem_face:
        tile = np.s_[:, (emblem_face - 1) * TILE : emblem_face * TILE]
        ink[tile] = hollows[tile] = lettering.logo(rng)
    depth = 0.0 if rng.random() < 0.1 else rng.uniform(0.25, 1.3)
    pressed = press(body, inks, ink, hollows * depth, rng.uniform(0.5, 1.6))
    return Model(shape, _finish(rng, *pressed, edge_mm / 2), Kind.PIPPED, emblem_face)


def dished(rng: Rng, model: Model) -> Model:
    """Polished until the rims of its pips are wide hollows, round which a lamp draws rings."""
    skin = model.skin
    slope = skin.slope + cv2.GaussianBlur(skin.slope, (0, 0), rng.uniform(2.5, 6)) * rng.uniform(0.7, 3)
    slope += np.dstack([noise(rng, TILE, TILE * 6, 22) for _ in "xy"]) * rng.uniform(0, 0.12)
    return replace(model, skin=replace(skin, slope=slope, matt=False, gloss=rng.uniform(0.03, 0.09)))


def casino_die(rng: Rng, edge_mm: float, lettering: Lettering) -> Model:
    """Sharp and clear, with large flush pips and the house's print between them."""
    radius, spacing = rng.uniform(0.19, 0.28), rng.uniform(0.52, 0.64)
    pips = Pips(radius, spacing, radius, spacing, spacing, spacing, (spacing, spacing))
    ink, _ = pips.ink_and_hollows()
    hue = rng.normal(0, 0.02) % 1 if rng.random() < 0.5 else rng.random()
    colour = (
        np.array(colorsys.hsv_to_rgb(hue, rng.uniform(0.7, 0.97), rng.uniform(0.2, 0.9))[::-1], "f") ** 2.2
    )
    foil = np.array(_GOLD if rng.random() < 0.3 else (0.8, 0.8, 0.8), "f")
    body = mix(colour, foil, casino_print(rng, lettering) * log_uniform(rng, 0.15, 1) * (rng.random() < 0.8))
    pressed = press(body, np.full(3, rng.uniform(0.7, 0.95), "f"), ink, ink * 0, 1)
    skin = Skin(*pressed, edge_mm / 2, log_uniform(rng, 0.015, 0.07), clarity=rng.uniform(0.2, 0.95))
    return Model(
        cube(edge_mm, rng.uniform(0.02, 0.08), 1.74 if rng.random() < 0.8 else 1.45), skin, Kind.PIPPED
    )


def _engraved(rng: Rng, tiles: Array, reach_mm: float, *, grey: bool, ornate: float) -> Skin:
    """Marks cut in and inked, or now and then printed flat or raised, as on metal dice."""
    colour = random_colour(rng)
    if rng.random() < ornate:
        tiles = ornamented(rng, tiles)
    if rng.random() < 0.12:
        tiles = tiles * np.clip(1 + 0.3 * noise(rng, TILE, tiles.shape[1], rng.uniform(4, 16)), 0.35, 1)
    body = _plastic(rng, colour, tiles.shape[1] // TILE, 0.55)
    depth = (rng.uniform(0.4, 2.2), 0, -rng.uniform(0.5, 2))[rng.choice(3, p=[0.8, 0.1, 0.1])]
    ink = _stands_out(rng, colour, grey=grey, by=rng.uniform(0.18, 0.38))
    pressed = press(body, ink, tiles, tiles * depth, rng.uniform(0.6, 1.3))
    return _finish(rng, *pressed, reach_mm)


def _lettered_cube(rng: Rng, edge_mm: float) -> Shape:
    ball = rng.uniform(1.6, 1.74) if rng.random() < 0.75 else rng.uniform(1.38, 1.6)
    return cube(edge_mm, rng.uniform(0.03, 0.28), ball)


def random_numeral_die(
    rng: Rng, edge_mm: float, lettering: Lettering = BY_CODE, *, grey: bool = False
) -> Model:
    """A d6 with numerals, and sometimes a logo for its 1 or its 6."""
    numerals = lettering.numerals(rng)
    tiles = [numerals.tile(digit) for digit in "123456"]
    emblem_face = int(rng.choice([1, 6])) if rng.random() < 0.15 else 0
    if emblem_face:
        tiles[emblem_face - 1] = lettering.logo(rng)
    off_centre = rng.normal(0, 1.2, 2).round().astype(int).tolist()
    skin = _engraved(
        rng, np.hstack(list(np.roll(tiles, off_centre, (1, 2)))), edge_mm / 2, grey=grey, ornate=0.14
    )
    return Model(_lettered_cube(rng, edge_mm), skin, Kind.NUMERALS, emblem_face)


def random_other_die(
    rng: Rng, edge_mm: float, faces: int | None = None, lettering: Lettering = BY_CODE
) -> Model:
    """A die that gives no roll: a cube with signs, or another shape, most often showing 1 to 6."""
    faces = faces or int(rng.choice([4, _BARREL, 8, 8, 10, 10, 12, 12, 20, 20]))
    if faces == 6:
        signs = np.hstack([lettering.logo(rng) for _ in range(6)])
        return Model(
            _lettered_cube(rng, edge_mm),
            _engraved(rng, signs, edge_mm / 2, grey=True, ornate=0.15),
            Kind.SIGNS,
        )
    inner, reach = (edge_mm / 2 * share for share in _INNER_AND_REACH[faces])
    rounding = rng.uniform(0.03, 0.2) * inner
    if faces == _BARREL:
        long = inner * rng.uniform(1.6, 2.2)
        shape = polyhedron(6).scaled(long, inner, inner, rounding=rounding, ball=long * rng.uniform(1, 1.1))
    else:
        shape = polyhedron(faces).scaled(inner, inner, inner, rounding=rounding)
    numerals, symbols = lettering.numerals(rng), rng.random() < 0.15
    numbers = np.where(rng.random(7) < 0.7, rng.integers(1, 7, 7), rng.integers(0, max(faces, 6) + 1, 7))
    marks = [lettering.logo(rng) if symbols else numerals.tile(str(number)) for number in numbers]
    tiles = np.hstack([np.rot90(mark, int(rng.integers(4))) for mark in marks])
    return Model(
        shape, _engraved(rng, tiles, reach * rng.uniform(0.85, 1.15), grey=True, ornate=0.2), Kind.OTHER_SHAPE
    )
