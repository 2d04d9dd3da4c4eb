"""Where dice might be: the finder net, run at one scale or at all of them."""

from dataclasses import dataclass

import cv2
import numpy as np

from tray.vision.crops import Pyramid
from tray.vision.nets import Net
from tray.vision.reading import Picture

CELL_PX = 4
DIE_PX = 13.0
"""The size of die that the net is best at. It finds those from two thirds to nearly twice that."""

_KNOWN_DIE_PX = 11.5  # With no other scale to try, a little less does as well, and sooner.
_LEAST_SCORE = 0.17  # Low, since the face net throws out false leads and cannot add missed ones.
_FAINT, _MOST_CLOSER_LOOKS = 0.75, 24
_CLOSER_DIE_PX, _CLOSER_VIEW_PX = 15, 64
_LONGEST_SIDE_PX = 1024
_SCALE_STEP = 0.63  # So every size is within the net's range at two scales.
_BAND_PIXELS = 200_000
_SIGHT_PX = 32  # How far the net looks from a cell.
_CLOSER_SCORE, _NEIGHBOURING = 0.5, 1.3  # A closer look adds only a likely die, within so many edges.
_MOST_ENLARGED = 1.3  # Enlarging a picture further shows no more.
_LEAST_WIDTH = 1.3  # In dice: the narrowest picture that shows a die with its outline.
_MOST_OUTSIDE = 0.3  # In edges: how far a die's middle may lie outside the picture.
_MOST_OVERLAP = 0.25  # Boxes that share more of their union than this are of one die.


@dataclass(frozen=True, slots=True)
class LikelyDie:
    centre: complex
    size: float
    score: float


def as_batch(pictures: list[Picture]) -> Picture:
    return cv2.dnn.blobFromImages(pictures, 1 / 64, mean=(110, 110, 110))


def find(net: Net, pyramid: Pyramid, die_size: float | None) -> list[LikelyDie]:
    """The likeliest first."""
    scales = [_KNOWN_DIE_PX / die_size] if die_size else _all_scales(pyramid)
    found = [each for scale in scales for each in _find_at(net, pyramid, scale)]
    if die_size:
        found += _beside_the_faint(net, pyramid, found, die_size)
    return sorted(found, key=lambda candidate: -candidate.score)


def _beside_the_faint(net: Net, pyramid: Pyramid, found: list[LikelyDie], die_size: float) -> list[LikelyDie]:
    """A closer look round each faint find, since a die that lies flush with it may have been missed."""
    centres = [each.centre for each in found if each.score < _FAINT][:_MOST_CLOSER_LOOKS]
    if not centres:
        return []
    step, new = die_size / _CLOSER_DIE_PX, []
    views = [pyramid.cut(centre, step, step * 1j, _CLOSER_VIEW_PX) for centre in centres]
    for centre, cells in zip(centres, net.run(as_batch(views)), strict=True):
        for each in candidates_in(cells, 1):
            offset = (each.centre - (1 + 1j) * (_CLOSER_VIEW_PX - 1) / 2) * step
            if (
                each.score > _CLOSER_SCORE
                and abs(offset) < _NEIGHBOURING * die_size
                and pyramid.holds(centre + offset)
            ):
                new.append(LikelyDie(centre + offset, each.size * step, each.score))
    return new


def _all_scales(pyramid: Pyramid) -> list[float]:
    """From dice of a hundredth of the picture's length to one that fills its width."""
    scale = min(_LONGEST_SIDE_PX / max(pyramid.width, pyramid.height), _MOST_ENLARGED)
    scales = []
    while min(pyramid.width, pyramid.height) * scale >= DIE_PX * _LEAST_WIDTH:
        scales.append(scale)
        scale *= _SCALE_STEP
    return scales


def _find_at(net: Net, pyramid: Pyramid, scale: float) -> list[LikelyDie]:
    small = pyramid.shrunk(scale)
    # A mirrored margin makes a die that the frame cuts look whole. The net halves the picture three times.
    below, beside = (-(length + CELL_PX + 2) % 8 + 2 for length in small.shape[:2])
    small = cv2.copyMakeBorder(small, CELL_PX, below, CELL_PX, beside, cv2.BORDER_REFLECT)
    # In bands, since OpenCV keeps the memory of the largest picture that a net has seen.
    height = max(_BAND_PIXELS // small.shape[1] // 8 * 8, 2 * _SIGHT_PX)
    bands = []
    for top in range(0, len(small), height):
        start = max(top - _SIGHT_PX, 0)
        cells = net.run(as_batch([small[start : top + height + _SIGHT_PX]]))[0]
        bands.append(cells[:, (top - start) // CELL_PX :][:, : height // CELL_PX])
    margin = (1 + 1j) * CELL_PX / scale
    found = candidates_in(np.concatenate(bands, axis=1), scale)
    shifted = [LikelyDie(each.centre - margin, each.size, each.score) for each in found]
    # What lies further out is the mirror image of a whole die.
    return [each for each in shifted if pyramid.holds(each.centre, slack=_MOST_OUTSIDE * each.size)]


def candidates_in(cells: Picture, scale: float) -> list[LikelyDie]:
    """The net's answer for a picture that was resized by `scale`, in the picture's own pixels."""
    rows, columns = np.nonzero(cells[0] > np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
    logit, dx, dy, log_size = cells[:, rows, columns].astype(float)
    x, y = ((np.array([columns + dx, rows + dy]) * CELL_PX + 0.5) / scale - 0.5).tolist()
    sizes, scores = (np.exp(log_size) * DIE_PX / scale).tolist(), (1 / (1 + np.exp(-logit))).tolist()
    # By where the cells point, not by which is highest: flush dice leave no dip between them.
    boxes = [(a - size / 2, b - size / 2, size, size) for a, b, size in zip(x, y, sizes, strict=True)]
    kept = cv2.dnn.NMSBoxes(boxes, scores, 0, _MOST_OVERLAP)
    return [LikelyDie(complex(x[n], y[n]), sizes[n], scores[n]) for n in kept]
