"""Reads one still, and traces how each thing in it came to be there."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tray.throws.floor import on_floor
from tray.throws.glimpse import Glimpse, marked_near
from tray.throws.pairing import Followed
from tray.throws.trace import Trace
from tray.vision.reading import Die, Doubt, Picture, Reading, Suspect

Read = Callable[[Picture, float | None], Reading]
"""The reader: a picture and, if it is known, a die's size."""


@dataclass(frozen=True)
class View:
    """What lies on the floor. `held` dice are in or against a hand. `suspects` are those that rolled in."""

    dice: list[Followed]
    held: list[Followed]
    suspects: list[Suspect]
    unread: list[Suspect]
    """The suspects of which the reader made nothing at all."""


def view(
    glimpse: Glimpse,
    history: Sequence[Glimpse],
    reading: Reading,
    die_size: float | None,
    known: Sequence[Followed],
) -> View:
    """`glimpse` has the still that was read, and `history` leads up to it."""
    assert glimpse.still
    still = glimpse.still
    scale = glimpse.grey.shape[1] / still.picture.shape[1]

    def trace(thing: Die | Suspect) -> Trace:
        return Trace.backwards(reversed(history), glimpse, *point(glimpse, thing))

    def inside(thing: Die | Suspect) -> bool:
        return on_floor(still.floor, still.picture, thing.x, thing.y, thing.size)

    def in_hand(thing: Die | Suspect) -> bool:
        return marked_near(glimpse.hand, thing.x * scale, thing.y * scale, 0)

    dice = [Followed(die, trace(die)) for die in reading.dice if inside(die)]
    suspects = [
        each for each in reading.suspects if inside(each) and not in_hand(each) and trace(each).rolled
    ]
    size = float(np.median([each.die.size for each in dice])) if dice else die_size or 12 / scale
    unread = []
    for x, y in _unexplained(still.fresh, [*reading.dice, *reading.suspects], size, scale / 2):
        blob = Suspect(x, y, size, Doubt.UNCLEAR)
        came = trace(blob)
        # The place that a die has left is fresh too.
        vacated = any(math.dist(came.place, old.trace.place) < 1.3 * came.size for old in known)
        if inside(blob) and came.rolled and came.contrast > 10 and not vacated:
            unread.append(blob)
    held = [each for each in dice if in_hand(each.die)]
    free = [each for each in dice if each not in held]
    return View(free, held, suspects + unread, unread)


def any_spinning(glimpse: Glimpse, history: Sequence[Glimpse], things: Sequence[Die | Suspect]) -> bool:
    recent = [each for each in history if each.time > glimpse.time - 0.11]
    if not np.array_equal(recent[0].pose, glimpse.pose):
        return False  # Everything shimmers while the camera moves.
    return any(Trace(glimpse, *point(glimpse, each)).shimmers(recent) for each in things if each.doubt)


def point(glimpse: Glimpse, thing: Die | Suspect) -> tuple[float, float, float]:
    """A thing's centre and size in the small picture of the still in which it was read."""
    assert glimpse.still
    (height, width), (rows, columns) = glimpse.grey.shape, glimpse.still.picture.shape[:2]
    return (
        (thing.x + 0.5) * width / columns - 0.5,
        (thing.y + 0.5) * height / rows - 0.5,
        thing.size * width / columns,
    )


def _unexplained(
    fresh: Picture, things: Sequence[Die | Suspect], size: float, scale: float
) -> list[tuple[float, float]]:
    """The centres of the die-sized fresh patches that the reader has not accounted for."""
    rest = fresh.copy()
    for thing in things:
        cv2.circle(
            rest, (round(thing.x * scale), round(thing.y * scale)), round(1.15 * thing.size * scale), (0,), -1
        )
    body = np.ones((max(3, round(0.75 * size * scale)),) * 2, np.uint8)
    _, _, _, centres = cv2.connectedComponentsWithStats(cv2.morphologyEx(rest, cv2.MORPH_OPEN, body))
    return [(float(x + 0.5) / scale, float(y + 0.5) / scale) for x, y in centres[1:]]
