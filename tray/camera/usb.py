"""A USB webcam, through OpenCV."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import cv2

from tray.camera.camera import IN_USE, STALLED, CameraError, Frame
from tray.camera.grabber import Grabber

_DEVICES = Path("/dev")
_SYSTEM = sys.platform
_METERING_FRAMES = 24
_CHECKING_FRAMES = 8
_FOCUSING_FRAMES = 45
# A lock that changes the brightness by more than this share has not kept the metered exposure.
_JUMP = 0.25
# V4L2's exposure modes.
_MANUAL, _APERTURE_PRIORITY = 1, 3
# In the order in which they are put back: the lens can be moved only while autofocus is off.
_CONTROLS = (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB)
_REPORTED = ("FPS", "FOURCC", "AUTO_EXPOSURE", "EXPOSURE", "GAIN", "AUTO_WB", "AUTOFOCUS", "FOCUS")
_PERMISSION = {
    "darwin": "Allow your terminal under System Settings > Privacy & Security > Camera, and start it again.",
    "win32": "Allow desktop apps under Settings > Privacy & security > Camera, and close any that use it.",
}


class UsbCamera:
    """Webcam number `number`, at 1280 × 720 if it has that.

    Exposure, colour and focus are locked only on Linux. macOS ignores them, and Windows has other codes.
    """

    def __init__(self, number: int) -> None:
        self.name = f"USB camera {number}"
        self._number = number
        self._grabber: Grabber | None = None
        self._metered = 0
        self._brightness = 0.0
        self._settings: dict[str, float] = {}

    def open(self, lens: float | None = None) -> None:
        """Asks for MJPEG at 30 frames a second, and notes the controls so that `close` can put them back."""
        capture = cv2.VideoCapture(self._number, cv2.CAP_V4L2 if _SYSTEM == "linux" else cv2.CAP_ANY)
        if not capture.isOpened():
            raise CameraError(self._why_not())
        # Uncompressed, USB 2 carries only about ten such frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FPS, 30)
        # V4L2's controls outlive the program that set them. One that the webcam lacks reads as -1.
        found = {each: value for each in _CONTROLS if (value := capture.get(each)) >= 0}
        self._grabber = Grabber(capture, STALLED, on_release=lambda: _apply(capture, found))
        try:
            self._grabber.await_first_frame()
            self.meter()
            if lens is not None:
                self._set({cv2.CAP_PROP_AUTOFOCUS: 0, cv2.CAP_PROP_FOCUS: lens})
        except CameraError:
            self.close()
            raise

    def read(self) -> Frame:
        """Also locks exposure and colour after metering, and unlocks exposure if the picture then jumps."""
        assert self._grabber
        frame = self._grabber.next()
        self._metered += 1
        if self._metered == _METERING_FRAMES:
            self._brightness = float(frame.small.mean())
            self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _MANUAL, cv2.CAP_PROP_AUTO_WB: 0})
        elif self._metered == _METERING_FRAMES + _CHECKING_FRAMES:
            # Some webcams jump to an old manual exposure instead of keeping the metered one.
            jump = abs(float(frame.small.mean()) - self._brightness)
            if jump > _JUMP * self._brightness:
                self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _APERTURE_PRIORITY})
        return replace(frame, settings=self._settings)

    def meter(self) -> None:
        """Switches the webcam to automatic, until `read` locks it again."""
        self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _APERTURE_PRIORITY, cv2.CAP_PROP_AUTO_WB: 1})
        self._metered = 0

    def focus(self) -> float | None:
        """Lets autofocus run for a second and a half, and then switches it off. Only on Linux."""
        assert self._grabber
        if _SYSTEM != "linux":
            return None
        self._set({cv2.CAP_PROP_AUTOFOCUS: 1})
        for _ in range(_FOCUSING_FRAMES):
            self.read()
        self._set({cv2.CAP_PROP_AUTOFOCUS: 0})
        position = self._grabber.ask(lambda capture: capture.get(cv2.CAP_PROP_FOCUS))
        return position if position >= 0 else None

    def close(self) -> None:
        """Leaves the webcam's controls as other programs had them."""
        if self._grabber:
            self._grabber.stop()
            self._grabber = None

    def _set(self, properties: dict[int, float]) -> None:
        def apply_and_read_back(capture: cv2.VideoCapture) -> None:
            _apply(capture, properties)
            self._settings = {name: capture.get(getattr(cv2, f"CAP_PROP_{name}")) for name in _REPORTED}

        assert self._grabber
        self._grabber.ask(apply_and_read_back)

    def _why_not(self) -> str:
        if _SYSTEM in _PERMISSION:
            # OpenCV does not say which it is, and there is no device file to look at.
            return (
                f"{self.name} will not open, probably for want of permission. {_PERMISSION[_SYSTEM]} "
                "If that is done, try another number, such as --camera usb:1"
            )
        device = _DEVICES / f"video{self._number}"
        if not device.exists():
            return f"There is no {self.name}. Plug it in, or try another number, such as --camera usb:1"
        if not os.access(device, os.R_OK | os.W_OK):
            return f"This user may not open {device}. Allow it with: sudo usermod -aG video $USER"
        return f"{IN_USE} (or {device} is not a webcam: try another number)"


def _apply(capture: cv2.VideoCapture, properties: dict[int, float]) -> None:
    """Sets the controls, but only on Linux. A webcam ignores those that it does not have."""
    if _SYSTEM == "linux":
        for control, value in properties.items():
            capture.set(control, value)
