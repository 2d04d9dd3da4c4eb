"""Short ways to play on a Table."""

import itertools

import cv2
import msgspec
import numpy as np

from tray.throws.throw import DetectedThrow
from tray.version_1.api import Tap
from tray.vision.reading import Die, Doubt, Look

FLOOR = (40, 110, 40)
_BODIES = {"white": (0.9, 0.9, 0.85), "red": (0.7, 0.03, 0.02), "blue": (0.03, 0.1, 0.6)}
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
_numbers = itertools.count(1)


def do(table, command, **fields):
    return table.do(msgspec.convert({"do": command, **fields}, Tap)).entry


def sheet(table, name, **fields):
    return do(table, "edit", set={"name": name, **fields}).sheet


def typed(table, *faces, wild=None, **label):
    if label:
        do(table, "label", set=label)
    return do(table, "throw", faces=faces, wild=wild).roll


def seen(*faces, wild=None, colour="white", doubted=(), number=None, **more):
    """A throw as the camera announces it. The Wild Die is red, and comes last."""
    colours = [(face, colour) for face in faces] + [(wild, "red")] * bool(wild)
    dice = tuple(
        Die(
            face,
            50 + 55 * (index % 5),
            70 + 45 * (index % 2) + 80 * (index // 5),
            36,
            0,
            Look(_BODIES[colour], (0.02, 0.15, 0.02), colour),
            Doubt.UNCLEAR if index in doubted else None,
        )
        for index, (face, colour) in enumerate(colours)
    )
    return DetectedThrow(number or next(_numbers), 0, dice, (len(faces),) * bool(wild), **more)


def picture_of(throw):
    picture = np.full((240, 320, 3), FLOOR, np.uint8)
    for die in throw.dice:
        body = [255 * part**0.45 for part in reversed(die.look.body)]
        cv2.rectangle(picture, (die.x - 18, die.y - 18), (die.x + 18, die.y + 18), body, -1)
        for row, column in (divmod(int(place), 3) for place in _PIPS[die.face]):
            cv2.circle(picture, (die.x + 10 * column - 10, die.y + 10 * row - 10), 4, (10, 10, 10), -1)
    return picture


def land(table, *faces, label=None, **how):
    if label:
        do(table, "label", set=label)
    throw = seen(*faces, **how)
    return table.land(throw, picture_of(throw)).entry.roll
