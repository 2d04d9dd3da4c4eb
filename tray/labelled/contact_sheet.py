"""One picture of many failures, to look for what they have in common."""

from collections.abc import Sequence

import cv2
import numpy as np

from tray.labelled.pictures import load_picture
from tray.labelled.scoring import ScoredPicture
from tray.vision.marks import mark
from tray.vision.reading import Die, Picture, Suspect

_TILE_PX, _CAPTION_PX, _COLUMNS = 400, 44, 4
_MOST_TILES = 200


def contact_sheet(results: Sequence[ScoredPicture]) -> Picture:
    """The silently wrong come first, then the wrong, then the merely doubted."""
    worst = sorted(results, key=lambda result: (not result.silently_wrong, result.exact))[:_MOST_TILES]
    tiles = [_tile(result) for result in worst]
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % _COLUMNS)
    return np.vstack([np.hstack(tiles[start : start + _COLUMNS]) for start in range(0, len(tiles), _COLUMNS)])


def _tile(result: ScoredPicture) -> Picture:
    reading = result.reading
    marked = mark(load_picture(result.path).picture, reading.dice, result.wild, reading.suspects)
    if len(reading.dice) >= len(result.case.faces):
        marked = _around(marked, [*reading.dice, *reading.suspects])
    scale = _TILE_PX / max(marked.shape[:2])
    size = (max(1, int(marked.shape[1] * scale)), max(1, int(marked.shape[0] * scale)))
    tile = np.zeros((_TILE_PX + _CAPTION_PX, _TILE_PX, 3), np.uint8)
    tile[: size[1], : size[0]] = cv2.resize(marked, size, interpolation=cv2.INTER_AREA)
    verdict = "SILENTLY WRONG" if result.silently_wrong else "in doubt" if result.exact else "wrong, in doubt"
    lines = (f"{verdict}: {result.path.name}", "true " + "".join(map(str, result.case.faces)))
    for row, line in enumerate(lines):
        at = (4, _TILE_PX + 16 + 19 * row)
        cv2.putText(tile, line, at, cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
    return tile


def _around(picture: Picture, things: Sequence[Die | Suspect]) -> Picture:
    """The part that holds the dice, so that they show large."""
    if not things:
        return picture
    places, margin = np.array([(each.x, each.y) for each in things]), 2 * max(each.size for each in things)
    left, top = np.maximum(places.min(0) - margin, 0).astype(int)
    right, bottom = (places.max(0) + margin).astype(int)
    return picture[top:bottom, left:right]
