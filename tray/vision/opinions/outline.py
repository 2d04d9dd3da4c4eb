"""Whether a thing's outline is a square, by plain filters. It checks the nets on a face without pips."""

import cv2
import numpy as np

from tray.vision.crops import Pose, Pyramid

_VIEW_PX, _EDGE_PX = 52, 32
_OUTLINE_FROM, _OUTLINE_TO = 0.42, 0.72  # In edges from the middle: beyond the mark, and round the sides.
_REACHES = np.abs(np.mgrid[:_VIEW_PX, :_VIEW_PX] - (_VIEW_PX - 1) / 2).max(0) / _EDGE_PX
_OUTLINE = (_REACHES > _OUTLINE_FROM) & (_REACHES < _OUTLINE_TO)
_GRAIN_PX = 0.8
_LEAST_SQUARENESS = 0.3  # A cube has 0.4 to 0.8, a barrel die about 0.2, and a ball 0.


def is_square(pyramid: Pyramid, pose: Pose) -> bool:
    """Its outline runs along the pose's edges, and not along one pair of them alone."""
    pixels = pyramid.flattened(pose, _VIEW_PX, _VIEW_PX / _EDGE_PX)
    view = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), _GRAIN_PX)
    # With its angle doubled, a slope agrees with the opposite one; taken four times, with all of a square's.
    across, down = (cv2.Scharr(view, -1, *way)[_OUTLINE] for way in ((1, 0), (0, 1)))
    doubled = ((across + 1j * down) ** 2).sum(1)
    steepness = np.sqrt(np.abs(doubled)) + 1e-3
    four_sided, two_sided = (doubled**2 / steepness**3).sum().real, abs((doubled / steepness).sum())
    return bool(four_sided - two_sided / 2 > _LEAST_SQUARENESS * steepness.sum())
