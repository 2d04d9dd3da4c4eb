"""How much light a camera should let in, so that the dice are bright and none burns out.

A camera's own metering makes any felt mid-grey, which puts white dice on dark felt far past full scale.
Brightness here is linear, and 1 is full scale.
"""

import cv2
import numpy as np

from tray.vision.reading import Picture

# The Pi's gamma curve, from a pixel's level back to the light that made it.
_LIGHT = np.interp(
    np.arange(256) / 255, (0, 0.14, 0.23, 0.38, 0.6, 0.8, 0.9, 1), (0, 0.03, 0.06, 0.125, 0.25, 0.5, 0.75, 1)
)

# The scene is as bright as its brightest tenth: the table, or the felt if that is pale. Dice cover less.
_SCENE_PERCENTILE = 90
# Until dice have been seen, the scene is taken to be wood, a fifth as bright as a white die.
_FIRST_TARGET = 0.15
# From black felt that fills the view, to a white table.
_LOWEST_TARGET, _HIGHEST_TARGET = _FIRST_TARGET / 16, _FIRST_TARGET * 4
# Metering ends within this factor of its target, or after so many steps, as in a room that is too dark.
_NEAR_ENOUGH, _MOST_STEPS = 1.15, 5
# A black or burnt-out picture does not say how far off it is.
_LONGEST_STEP = 8.0

# A face this bright is losing its colour. Halved, it is still brighter than one that is dim.
_BURNING, _DIM = 0.85, 0.35
# A glint on a rolling die is gone by the next look, a tenth of a second later.
_FRAMES_A_LOOK, _BURNING_LOOKS = 3, 2
# Ten seconds of movement, or several throws, in which nothing was bright.
_DIM_LOOKS = 100
# Something has moved if so many sampled pixels have changed by so many levels.
_MOVED_PIXELS, _MOVED_LEVELS = 10, 20
# In every second pixel of the small picture: a patch of a face between its pips, and a lamp's halo.
_FACE, _HALO = np.ones((2, 2), np.uint8), np.ones((13, 13), np.uint8)
# A change passes through six queued requests, and the sensor takes two or three frames more.
_LAG_FRAMES = 10


class Exposure:
    """Meters for a wooden table at first, and then halves or doubles that to suit the dice.

    What it has learnt of the dice outlasts a change of lamp, and a camera fault.
    """

    def __init__(self) -> None:
        self._target = _FIRST_TARGET
        self._steps_left = _MOST_STEPS
        self._wait = self._burning_looks = self._dim_looks = 0
        self._last: Picture | None = None
        self._lamps: Picture | None = None
        self.settled = False

    def meter(self) -> None:
        """Starts metering again, as after a change of light."""
        self._steps_left, self.settled = _MOST_STEPS, False

    def correction(self, small: Picture) -> float | None:
        """Takes every frame. Returns the factor by which to change this frame's exposure, if any."""
        self._wait -= 1
        if self._wait > 0:
            return None
        sample = small[::2, ::2]
        levels = np.maximum(np.maximum(sample[..., 0], sample[..., 1]), sample[..., 2])
        factor = self._to_target(levels) if self._steps_left else self._for_the_dice(levels)
        self._wait = _FRAMES_A_LOOK if factor is None else _LAG_FRAMES
        return factor

    def _to_target(self, levels: Picture) -> float | None:
        factor = min(self._target / _scene(levels), _LONGEST_STEP)
        if 1 / _NEAR_ENOUGH < factor < _NEAR_ENOUGH:
            self._steps_left = 0
            return self._for_the_dice(levels)
        self._steps_left -= 1
        return factor

    def _for_the_dice(self, levels: Picture) -> float | None:
        faces = cv2.erode(levels, _FACE)
        if self._lamps is not None and self._lamps.shape == faces.shape:
            faces[self._lamps > 0] = 0
        brightest = _LIGHT[faces.max()]
        self._burning_looks = self._burning_looks + 1 if brightest > _BURNING else 0
        self._dim_looks = self._dim_looks + self._has_moved(levels) if brightest < _DIM else 0
        self.settled = not self._burning_looks
        if self._burning_looks >= _BURNING_LOOKS:
            return self._darken(levels, faces)
        if self._dim_looks >= _DIM_LOOKS:
            self._dim_looks = 0
            return self._aim_at(min(2 * _scene(levels), _HIGHEST_TARGET), levels)
        return None

    def _darken(self, levels: Picture, faces: Picture) -> float:
        if _scene(levels) > _LOWEST_TARGET * _NEAR_ENOUGH:
            return self._aim_at(_scene(levels) / 2, levels)
        # No die is that much brighter than the scene. It is a lamp or an LED, and is ignored from now on.
        lamps = cv2.dilate(np.asarray(_LIGHT[faces] > _BURNING, np.uint8), _HALO)
        self._lamps = lamps if self._lamps is None else lamps | self._lamps
        self.meter()
        return self._aim_at(_FIRST_TARGET, levels)

    def _aim_at(self, target: float, levels: Picture) -> float:
        self._target = target
        return target / _scene(levels)

    def _has_moved(self, levels: Picture) -> bool:
        last, self._last = self._last, levels
        return last is not None and int((cv2.absdiff(levels, last) > _MOVED_LEVELS).sum()) > _MOVED_PIXELS


def _scene(levels: Picture) -> float:
    return float(_LIGHT[max(1, int(np.percentile(levels, _SCENE_PERCENTILE)))])
