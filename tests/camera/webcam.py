"""A simulated webcam, in place of cv2.VideoCapture."""

import time

import cv2

AUTOMATIC = {
    cv2.CAP_PROP_AUTO_EXPOSURE: 3,
    cv2.CAP_PROP_AUTO_WB: 1,
    cv2.CAP_PROP_AUTOFOCUS: 1,
    cv2.CAP_PROP_FOCUS: 45,
}


class Webcam:
    """Break it with `stalled`, `busy` or `plug(False)`. With `forgetful`, manual exposure is far too dark.

    Its `controls` outlive a capture, as V4L2's do. Its first frame takes `waking` seconds.
    """

    def __init__(self, monkeypatch, devices, scene):
        self.scene = scene
        self.stalled = self.busy = self.acquired = self.forgetful = False
        self.allowed, self.waking = True, 0.0
        self.controls = dict(AUTOMATIC)
        self._device, self._monkeypatch = devices / "video0", monkeypatch
        self.plug()
        self.move_to("linux")
        monkeypatch.setattr("tray.camera.usb._DEVICES", devices)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, _backend: _Capture(self, number))

    def plug(self, plugged=True):
        self.plugged = plugged
        self._device.touch() if plugged else self._device.unlink()

    def move_to(self, system):
        """Only Linux has a device file."""
        self.system = system
        self._monkeypatch.setattr("tray.camera.usb._SYSTEM", system)
        if system != "linux":
            self._device.unlink()


class _Capture:
    def __init__(self, webcam, number):
        self._webcam = webcam
        self._opened = (
            number == 0 and webcam.plugged and webcam.allowed and not (webcam.busy or webcam.acquired)
        )
        self._awake_at = time.monotonic() + webcam.waking
        webcam.acquired |= self._opened

    def isOpened(self):
        return self._opened

    def set(self, name, value):
        controls = self._webcam.controls
        if name not in controls or (name == cv2.CAP_PROP_FOCUS and controls[cv2.CAP_PROP_AUTOFOCUS]):
            return False
        controls[name] = value
        return True

    def get(self, name):
        return float(self._webcam.controls.get(name, -1))

    def read(self):
        webcam = self._webcam
        time.sleep(0.004)
        while webcam.stalled or time.monotonic() < self._awake_at:
            if webcam.system == "darwin":
                return False, None  # AVFoundation's read gives up, where V4L2's waits.
            time.sleep(0.01)
        if not webcam.plugged:
            return False, None
        dark = webcam.forgetful and webcam.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
        return True, webcam.scene // 4 if dark else webcam.scene

    def release(self):
        self._webcam.acquired = False
