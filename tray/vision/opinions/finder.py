"""Where dice might be: the finder net, run on the picture at one scale."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tray.vision.crops import OUTSIDE, Pyramid
from tray.vision.opinions.nets import Net
from tray.vision.reading import Picture

CELL_PX = 4
DIE_PX = 13.0
"""The size of die that the net is best at. It finds those from two thirds of that to twice that."""

_SAME_DIE_OVERLAP = 0.4  # So high that a false lead on the seam of two flush dice hides neither.
_UNITS = (np.arange(256, dtype=np.float32) - OUTSIDE[0]) / 64  # For each level.
_STRIDE_PX = 8  # The net halves the picture three times.
_BAND_PIXELS = 200_000  # Bounds the memory that the net takes.
_SIGHT_PX = 32  # How far the net looks from a cell.


@dataclass(frozen=True, slots=True)
class LikelyDie:
    """A lead, in the picture's pixels. `score` runs from 0 to 1."""

    centre: complex
    size: float
    score: float


def as_batch(pictures: list[Picture]) -> Picture:
    """What the net takes. What lies outside a picture comes to 0, as the net's own padding does."""
    planes = np.array([cv2.split(each) for each in pictures])
    # A table gives what blobFromImages does, in a third of the time.
    return cv2.LUT(planes.reshape(-1, planes.shape[-1]), _UNITS).reshape(planes.shape)


def find(net: Net, pyramid: Pyramid, scale: float, least_score: float) -> list[LikelyDie]:
    """The dice that come to about `DIE_PX` when the picture is resized by `scale`."""
    small = pyramid.shrunk(scale)
    # The centre of a die that the frame cuts may lie in the margin.
    below, beside = (-(length + CELL_PX + 2) % _STRIDE_PX + 2 for length in small.shape[:2])
    small = cv2.copyMakeBorder(small, CELL_PX, below, CELL_PX, beside, cv2.BORDER_CONSTANT, value=OUTSIDE)
    # In bands, since OpenCV keeps the memory of the largest picture that a net has seen.
    height = max(_BAND_PIXELS // small.shape[1] // _STRIDE_PX * _STRIDE_PX, 2 * _SIGHT_PX)
    bands = []
    for top in range(0, len(small), height):
        start = max(top - _SIGHT_PX, 0)
        cells = net.run(as_batch([small[start : top + height + _SIGHT_PX]]))[0]
        bands.append(cells[:, (top - start) // CELL_PX :][:, : height // CELL_PX])
    return candidates_in(np.concatenate(bands, axis=1), scale, least_score, margin_px=CELL_PX)


def candidates_in(cells: Picture, scale: float, least_score: float, margin_px: int = 0) -> list[LikelyDie]:
    """The net's answer for a picture that was resized by `scale`, in the picture's own pixels."""
    rows, columns = np.nonzero(cells[0] > math.log(least_score / (1 - least_score)))
    logit, dx, dy, log_size = cells[:, rows, columns].astype(float)
    x, y = (np.array([columns + dx, rows + dy]) * CELL_PX - margin_px + 0.5) / scale - 0.5
    sizes, scores = np.exp(log_size) * (DIE_PX / scale), 1 / (1 + np.exp(-logit))
    # By where the cells point, not by which is highest: flush dice leave no dip between them.
    boxes = np.array([x - sizes / 2, y - sizes / 2, sizes, sizes]).T
    kept = cv2.dnn.NMSBoxes(boxes.tolist(), scores.tolist(), 0, _SAME_DIE_OVERLAP)
    return [LikelyDie(complex(x[n], y[n]), float(sizes[n]), float(scores[n])) for n in kept]
