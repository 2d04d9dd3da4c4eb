"""A simulated webcam, in place of cv2.VideoCapture."""

import time

import cv2


class Webcam:
    """Break it with `stalled`, `busy` or `plug(False)`. With `forgetful`, manual exposure is far too dark."""

    def __init__(self, monkeypatch, devices, scene):
        self.scene = scene
        self.stalled = self.busy = self.acquired = self.forgetful = False
        self.settings = {}
        self._device = devices / "video0"
        self.plug()
        monkeypatch.setattr("tray.camera.usb._DEVICES", devices)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, _backend: _Capture(self, number))

    def plug(self, plugged=True):
        self.plugged = plugged
        self._device.touch() if plugged else self._device.unlink()


class _Capture:
    def __init__(self, webcam, number):
        self._webcam = webcam
        self._opened = number == 0 and webcam.plugged and not webcam.busy and not webcam.acquired
        if self._opened:
            webcam.acquired, webcam.settings = True, {}

    def isOpened(self):
        return self._opened

    def set(self, name, value):
        self._webcam.settings[name] = value
        return True

    def get(self, name):
        assert name == cv2.CAP_PROP_FOCUS
        return 45.0

    def read(self):
        time.sleep(0.004)
        while self._webcam.stalled:
            time.sleep(0.01)
        if not self._webcam.plugged:
            return False, None
        dark = self._webcam.forgetful and self._webcam.settings.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        return True, self._webcam.scene // 4 if dark else self._webcam.scene

    def release(self):
        self._webcam.acquired = False
