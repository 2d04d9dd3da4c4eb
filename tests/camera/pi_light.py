"""From a scene's light to a Pi camera's pixels: libcamera's metering, white balance and gamma.

The figures are those of agc_channel.cpp, awb.cpp and imx708.json. There is no colour matrix, flare or noise,
and white balance knows the lamp, where the real one must guess it.
"""

from collections import deque

import numpy as np

# A scene is a picture as the renderer makes it, in which white is 1.
_SCENE_LIGHT = (np.arange(256) / 255) ** 2.2
_GAMMA = (0, 0.03, 0.06, 0.125, 0.25, 0.5, 0.75, 1), (0, 0.14, 0.23, 0.38, 0.6, 0.8, 0.9, 1)
_LUMA = (0.114, 0.587, 0.299)
_MEAN_TARGET, _HIGHLIGHT_TARGET = 0.16, {4: 0.2, 5: 0.5}
_STARTUP_FRAMES, _EXPOSURE_SPEED, _BALANCE_SPEED = 10, 0.2, 0.05
_LONGEST_US, _MOST_AUTOMATIC_GAIN = 33_333, 8.0
_SENSOR_LAG = 2
_DAYLIGHT_GAINS = (1.9, 1.6)


class LightPath:
    """`lamp` is blue, green and red. At 1, white fills the sensor in 20 ms, and needs no balancing."""

    def __init__(self, pi):
        self.lamp = (1.0, 1.0, 1.0)
        self._pi = pi

    def restart(self, settings):
        self._frames, self._automatic, self._gains = 0, 1000.0, np.array(_DAYLIGHT_GAINS)
        self._coming = deque([self._shutter_and_gain(settings)] * _SENSOR_LAG)

    def expose(self, scene, settings):
        """The next frame's table from the scene's levels to its own, and its metadata."""
        self._frames += 1
        shutter, gain = self._coming.popleft()
        self._balance(settings)
        red, blue = self._gains / _DAYLIGHT_GAINS
        per_microsecond = np.multiply(self.lamp, (blue, 1, red)) / 20_000
        self._meter(scene, per_microsecond, settings)
        self._coming.append(self._shutter_and_gain(settings))
        tones = np.interp(_SCENE_LIGHT[:, None] * per_microsecond * shutter * gain, *_GAMMA) * 255
        metadata = {"ExposureTime": shutter, "AnalogueGain": gain, "ColourGains": tuple(self._gains.tolist())}
        return tones.round().astype(np.uint8)[None], metadata

    def _balance(self, settings):
        blue, green, red = self.lamp
        if any(fixed := settings.get("ColourGains", ())):
            self._gains = np.array(fixed)
        else:
            self._gains += _BALANCE_SPEED * (
                np.multiply(_DAYLIGHT_GAINS, (green / red, green / blue)) - self._gains
            )

    def _meter(self, scene, per_microsecond, settings):
        """The larger of two exposures: for the mean, weighted to the centre, and for the brightest 2%."""
        luma = _SCENE_LIGHT[scene[::12, ::12]] @ (per_microsecond * _LUMA)
        weights = np.outer(*(np.hanning(side + 2)[1:-1] for side in luma.shape))
        highlights = np.sort(luma, axis=None)[-luma.size // 50 :].mean()
        wanted = max(
            _MEAN_TARGET / np.average(luma, weights=weights), _HIGHLIGHT_TARGET[self._pi] / highlights
        )
        speed = 1 if self._frames <= _STARTUP_FRAMES else _EXPOSURE_SPEED
        self._automatic += speed * (wanted * 2 ** settings.get("ExposureValue", 0) - self._automatic)

    def _shutter_and_gain(self, settings):
        if settings.get("ExposureTimeMode") and settings.get("ExposureTime"):
            return settings["ExposureTime"], settings["AnalogueGain"]
        shutter = round(min(self._automatic, _LONGEST_US))
        return shutter, min(max(self._automatic / shutter, 1.0), _MOST_AUTOMATIC_GAIN)
