"""Cutting small, evenly scaled views out of a large picture. Training cuts its crops here too."""

from collections.abc import Sequence

import cv2
import numpy as np

from tray.vision.reading import Picture

CROP_PX = 40
CROP_EDGES = 1.7
"""A crop's width, in edges of the die."""


class Pyramid:
    """A picture, halved as often as is asked for. Halving is OpenCV's one fast way to shrink cleanly."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]

    def holds(self, point: complex, slack: float = 0) -> bool:
        return -slack <= point.real < self.width + slack and -slack <= point.imag < self.height + slack

    def shrunk(self, scale: float) -> Picture:
        level, step = self._level(1 / scale)
        if min(level.shape[:2]) * scale * step < 1:
            return level[:1, :1]
        return cv2.resize(level, None, fx=scale * step, fy=scale * step)

    def cut(self, centre: complex, right: complex, down: complex, side: int) -> Picture:
        """A square view, of which one pixel spans the vectors `right` and `down` in the picture."""
        # warpAffine does not average what it skips, so it is left no more than 1.6 times to shrink.
        level, step = self._level(abs(right) * 1.25)
        right, down = right / step, down / step
        corner = (centre + (0.5 + 0.5j)) / step - (0.5 + 0.5j) - (right + down) * (side - 1) / 2
        matrix = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def crop(self, centre: complex, edge: complex, *, mirrored: bool = False) -> Picture:
        """What the face net sees of a die. `edge` is the die's size, turned by the crop's angle."""
        right = edge * (CROP_EDGES / CROP_PX)
        return self.cut(centre, -right if mirrored else right, right * 1j, CROP_PX)

    def _level(self, shrink: float) -> tuple[Picture, int]:
        """The smallest level that is shrunk by no more than asked, and by how much it is."""
        number = 0
        while 2 ** (number + 1) <= shrink and min(self._levels[number].shape[:2]) > 1:
            number += 1
            if number == len(self._levels):
                last = self._levels[-1]
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[number], 2**number


def normalised(crops: Sequence[Picture]) -> Picture:
    """A batch for the face net. Each is scaled by its middle, so that a dark die on white is not lost."""
    batch = np.stack(crops).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    middle = batch[:, :, 10:-10, 10:-10].reshape(len(batch), 3, -1)
    batch -= middle.mean(2)[..., None, None]
    batch /= np.sqrt(middle.var(2).mean(1))[:, None, None, None] + 5
    return np.clip(batch, -4, 4, out=batch)
