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
_TO_THE_BASE = (
    0.7  # Of the way that its lean shows. A die on another looks tall, and so seems to lean further.
)
_UNLIKE, _LIKE = 190, 45  # In levels, summed over the channels.
_SHADED_FLOOR, _SHADED_BODY = 0.4, 0.7  # The share of its level that each keeps in shadow.
_MOSTLY_BARE = 0.66  # Of the ring.
_NEIGHBOURS_REACH = 0.8  # In edges: a patch this near to another die is that die.


def stacked(picture: Picture, poses: Sequence[Pose], looks: Sequence[Look]) -> list[bool]:
    if not poses:
        return []
    centres, edges, squashes, leans = np.array([(p.centre, p.edge, p.squash, p.lean) for p in poses]).T[
        ..., None
    ]
    sizes, steps = np.abs(edges), edges * _RING
    steps += squashes * steps.conj()
    to_base = -leans * sizes * _TO_THE_BASE
    points = centres + steps + to_base * ((steps * to_base.conj()).real > 0)
    rows = np.clip(points.imag, 0, len(picture) - 1).astype(int)
    pixels = picture[rows, np.clip(points.real, 0, picture.shape[1] - 1).astype(int)]
    # The floor in shadow is still floor.
    floors = _levels([look.floor for look in looks])[:, None]
    off_floor = (np.maximum(pixels - floors, 0) + np.maximum(floors * _SHADED_FLOOR - pixels, 0)).sum(2)
    bodies = _levels(list({look.colour: look.body for look in looks}.values()))
    found = []
    for die, (bare, stray) in enumerate(zip(off_floor < _LIKE / 2, off_floor > _UNLIKE, strict=True)):
        # Only a plain floor, all round the rest of the die, makes a patch of dice colour mean anything.
        if stray.sum() > 1 and bare.mean() > _MOSTLY_BARE:
            seen = pixels[die, :, None]
            stray &= (np.maximum(seen - bodies, 0) + np.maximum(bodies * _SHADED_BODY - seen, 0)).sum(2).min(
                1
            ) < _LIKE
            near = (
                np.abs(points[die] - centres - to_base / 2) < _NEIGHBOURS_REACH * sizes + np.abs(to_base) / 2
            )
            stray &= ~np.delete(near, die, 0).any(0)
            found.append(bool((stray & np.roll(stray, 1)).any()))
        else:
            found.append(False)
    return found


def _levels(colours: Sequence[tuple[float, float, float]]) -> Picture:
    levels: Picture = np.array(colours, "f")[:, ::-1] ** (1 / GAMMA) * 255
    return levels
