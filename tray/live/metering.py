"""Decides when a camera with locked exposure should meter again."""

import numpy as np

from tray.camera.camera import Frame

_SETTLING_SECONDS = 1.5
_IDLE_SECONDS = 2.0
_LOOK_SECONDS = 1.0
# Changes in the logarithm of the picture's level: of all three colours, and of one against another.
# Half the light is about 0.27.
_BRIGHTNESS_CHANGE, _COLOUR_CHANGE = 0.17, 0.15


class LightWatch:
    """Compares the idle tray with how it looked just after the last metering."""

    def __init__(self) -> None:
        self._metered: list[float] | None = None
        self._next_look: float | None = None

    def reset(self) -> None:
        """Call when the camera meters. The light is measured afresh once it has settled."""
        self._metered = self._next_look = None

    def has_changed(self, frame: Frame, busy: bool) -> bool:
        """True once for each change, after which it expects the camera to meter."""
        if self._next_look is None:
            self._next_look = frame.time + _SETTLING_SECONDS
        if busy:
            self._next_look = frame.time + _IDLE_SECONDS
        if frame.time < self._next_look:
            return False
        self._next_look = frame.time + _LOOK_SECONDS
        level = np.log(np.median(frame.small[::8, ::8].reshape(-1, 3), axis=0) + 8)
        if self._metered is None:
            self._metered = list(level)
        change = level - self._metered
        if abs(change.mean()) < _BRIGHTNESS_CHANGE and np.ptp(change) < _COLOUR_CHANGE:
            return False
        self.reset()
        return True
