"""Dice that lie on another. The upper one looks flat, but the lower one shows beyond its outline."""

from collections.abc import Sequence

import numpy as np

from tray.vision.colours import GAMMA
from tray.vision.crops import Pose
from tray.vision.reading import Look, Picture

_TURNS = np.exp(2j * np.pi * np.arange(24) / 24)
# A square round the top face, in edges, with room for an error in its pose.
_TO_A_SIDE, _TO_A_CORNER = 0.66, 0.77
_RING = _TURNS * np.minimum(_TO_A_SIDE / np.maximum(np.abs(_TURNS.real), np.abs(_TURNS.imag)), _TO_A_CORNER)
# Of the way that its lean shows. A die on another looks tall, and so seems to lean further.
_TO_THE_BASE = 0.7
_UNLIKE, _LIKE = 190, 45  # In levels, summed over the channels.
_SHADED_FLOOR, _SHADED_BODY = 0.4, 0.7  # The share of its level that each keeps in shadow.
_MOSTLY_BARE = 0.66  # Of the ring.
_NEIGHBOURS_REACH = 0.8  # In edges: a patch this near to another die is that die.


def stacked(picture: Picture, poses: Sequence[Pose], looks: Sequence[Look]) -> list[bool]:
    """For each die, whether another shows from under it."""
    if not poses:
        return []
    parts = np.array([(each.centre, each.edge, each.squash, each.lean) for each in poses])
    centres, edges, squashes, leans = parts.T[..., None]
    sizes, steps = np.abs(edges), edges * _RING
    steps += squashes * steps.conj()
    to_base = -leans * sizes * _TO_THE_BASE
    points = centres + steps + to_base * ((steps * to_base.conj()).real > 0)
    rows = np.clip(points.imag, 0, len(picture) - 1).astype(int)
    pixels = picture[rows, np.clip(points.real, 0, picture.shape[1] - 1).astype(int)]
    off_floor = _unlikeness(pixels, _levels([look.floor for look in looks])[:, None], _SHADED_FLOOR)
    bodies = _levels(list({look.colour: look.body for look in looks}.values()))
    found = []
    for die, (bare, stray) in enumerate(zip(off_floor < _LIKE / 2, off_floor > _UNLIKE, strict=True)):
        # Only a plain floor, all round the rest of the die, makes a patch of dice colour mean anything.
        if stray.sum() > 1 and bare.mean() > _MOSTLY_BARE:
            stray &= _unlikeness(pixels[die, :, None], bodies, _SHADED_BODY).min(1) < _LIKE
            reach = _NEIGHBOURS_REACH * sizes + np.abs(to_base) / 2
            near = np.abs(points[die] - centres - to_base / 2) < reach
            stray &= ~np.delete(near, die, 0).any(0)
            found.append(bool((stray & np.roll(stray, 1)).any()))
        else:
            found.append(False)
    return found


def _unlikeness(pixels: Picture, colours: Picture, shaded: float) -> Picture:
    """By how many levels pixels are lighter than a colour, or darker than it is in shadow."""
    levels: Picture = (np.maximum(pixels - colours, 0) + np.maximum(colours * shaded - pixels, 0)).sum(2)
    return levels


def _levels(colours: Sequence[tuple[float, float, float]]) -> Picture:
    levels: Picture = np.array(colours, "f")[:, ::-1] ** (1 / GAMMA) * 255
    return levels
