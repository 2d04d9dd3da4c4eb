"""Dice that the picture's frame cuts. The face net takes such a die for a smaller one that just fits."""

from tray.vision.crops import Pose, Pyramid

_CORNER_PIP = 0.3  # In edges from the middle, each way: the furthest that makers put a pip.
# In edges from the frame: nearer than this a die is cut, or than the second if it is so near to two sides.
_NEARLY_HALF, _TOUCHING = 0.43, 0.65
# A picture's width in edges. Below the first it was cropped round the die, which is then near every corner.
# Below the second, one pip or panel looks the same as a die.
_CROPPED, _FILLED = 2, 1.18


def is_cut_off(pyramid: Pyramid, pose: Pose) -> bool:
    """Whether part of the face may lie outside the picture."""
    pips = [pose.centre + pose.along(_CORNER_PIP * step) for step in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)]
    within = all(map(pyramid.holds, pips)) and min(_gaps(pyramid, pose)) > _NEARLY_HALF
    return not within or _width(pyramid, pose) < _FILLED or is_cornered(pyramid, pose)


def is_cornered(pyramid: Pyramid, pose: Pose) -> bool:
    """Whether it touches two sides of the frame, which may leave little of it to see."""
    return max(_gaps(pyramid, pose)) < _TOUCHING and _width(pyramid, pose) > _CROPPED


def _gaps(pyramid: Pyramid, pose: Pose) -> tuple[float, float]:
    x, y = pose.centre.real, pose.centre.imag
    return min(x, pyramid.width - x) / pose.size, min(y, pyramid.height - y) / pose.size


def _width(pyramid: Pyramid, pose: Pose) -> float:
    return float(min(pyramid.width, pyramid.height) / pose.size)
