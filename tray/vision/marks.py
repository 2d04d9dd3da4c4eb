"""Drawing a reading onto its picture."""

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from tray.vision.reading import Die, Picture, Suspect

_SURE, _WILD, _DOUBT, _TEXT = (235, 235, 235), (60, 200, 255), (255, 90, 255), (20, 20, 20)


def mark(
    picture: Picture, dice: Sequence[Die], wild: Collection[int] = (), suspects: Sequence[Suspect] = ()
) -> Picture:
    """A copy with each die outlined and tagged: its face, W for the Wild Die, and the reason for a doubt."""
    marked = picture.copy()
    for index, die in enumerate(dice):
        tag = f"{die.face}{' W' if index in wild else ''}{f'? {die.doubt.words}' if die.doubt else ''}"
        _outline(marked, die, die.angle, tag, _DOUBT if die.doubt else _WILD if index in wild else _SURE)
    for suspect in suspects:
        _outline(marked, suspect, 0, f"? {suspect.doubt.words}", _DOUBT)
    return marked


def _outline(
    picture: Picture, thing: Die | Suspect, angle: float, tag: str, colour: tuple[int, int, int]
) -> None:
    line = max(1, round(thing.size / 28))
    corners = cv2.boxPoints(((thing.x, thing.y), (thing.size * 1.15,) * 2, angle)).round().astype(np.int32)
    cv2.polylines(picture, [corners], True, _TEXT, line + 2, cv2.LINE_AA)
    cv2.polylines(picture, [corners], True, colour, line, cv2.LINE_AA)
    scale = max(0.4, thing.size / 90)
    (width, height), _ = cv2.getTextSize(tag, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
    left = max(2 * line, min(round(thing.x - width / 2), picture.shape[1] - width - 2 * line))
    base = max(height + line, int(corners[:, 1].min()))
    cv2.rectangle(
        picture,
        (left - 2 * line, base - height - line),
        (left + width + 2 * line, base + 2 * line),
        colour,
        -1,
    )
    cv2.putText(picture, tag, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, _TEXT, line, cv2.LINE_AA)
