"""A USB webcam, through OpenCV."""

import contextlib
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from tray.camera.camera import IN_USE, STALL_SECONDS, STALLED, CameraError, Frame, frame_of

_DEVICES = Path("/dev")
_LINUX = sys.platform == "linux"
_METERING_FRAMES = 24
_CHECKING_FRAMES = 8
_FOCUSING_FRAMES = 45
# V4L2's exposure modes.
_MANUAL, _APERTURE_PRIORITY = 1, 3


class UsbCamera:
    """Webcam number `number`, at 1280 × 720 if it has that."""

    def __init__(self, number: int) -> None:
        self.name = f"USB camera {number}"
        self._number = number
        self._grabber: _Grabber | None = None
        self._metered = 0
        self._brightness = 0.0

    def open(self, lens: float | None = None) -> None:
        capture = cv2.VideoCapture(self._number, cv2.CAP_V4L2 if _LINUX else cv2.CAP_ANY)
        if not capture.isOpened():
            raise CameraError(self._why_not())
        # Uncompressed, USB 2 carries only about ten such frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FPS, 30)
        self._grabber = _Grabber(capture)
        self.meter()
        if lens is not None:
            self._set({cv2.CAP_PROP_AUTOFOCUS: 0, cv2.CAP_PROP_FOCUS: lens})

    def read(self) -> Frame:
        assert self._grabber
        frame = self._grabber.next()
        self._metered += 1
        if self._metered == _METERING_FRAMES:
            self._brightness = float(frame.small.mean())
            self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _MANUAL, cv2.CAP_PROP_AUTO_WB: 0})
        elif self._metered == _METERING_FRAMES + _CHECKING_FRAMES:
            # Some webcams jump to an old manual exposure instead of keeping the metered one.
            jump = abs(float(frame.small.mean()) - self._brightness)
            if jump > 0.25 * self._brightness:
                self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _APERTURE_PRIORITY})
        return frame

    def meter(self) -> None:
        self._set({cv2.CAP_PROP_AUTO_EXPOSURE: _APERTURE_PRIORITY, cv2.CAP_PROP_AUTO_WB: 1})
        self._metered = 0

    def focus(self) -> float | None:
        assert self._grabber
        self._set({cv2.CAP_PROP_AUTOFOCUS: 1})
        for _ in range(_FOCUSING_FRAMES):
            self.read()
        self._set({cv2.CAP_PROP_AUTOFOCUS: 0})
        position = self._grabber.ask(lambda capture: capture.get(cv2.CAP_PROP_FOCUS))
        return position if position >= 0 else None

    def close(self) -> None:
        if self._grabber:
            self._grabber.stop()
            self._grabber = None

    def _set(self, properties: dict[int, float]) -> None:
        """A webcam ignores what it does not have."""
        assert self._grabber
        self._grabber.ask(lambda capture: sum(capture.set(*pair) for pair in properties.items()))

    def _why_not(self) -> str:
        device = _DEVICES / f"video{self._number}"
        if not device.exists():
            return f"There is no {self.name}. Plug it in, or try another number, such as --camera usb:1"
        if not os.access(device, os.R_OK | os.W_OK):
            return f"This user may not open {device}. Allow it with: sudo usermod -aG video $USER"
        return f"{IN_USE} (or {device} is not a webcam: try another number)"


class _Grabber:
    """Keeps the capture on a thread of its own, since OpenCV waits ten seconds for a stalled webcam."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._frames: queue.Queue[Frame | None] = queue.Queue(maxsize=4)
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="webcam", daemon=True)
        self._thread.start()

    def next(self) -> Frame:
        with contextlib.suppress(queue.Empty):
            if frame := self._frames.get(timeout=STALL_SECONDS):
                return frame
        raise CameraError(STALLED)

    def ask(self, job: Callable[[cv2.VideoCapture], float]) -> float:
        answer: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._jobs.put(lambda: answer.put(job(self._capture)))
        try:
            return answer.get(timeout=STALL_SECONDS)
        except queue.Empty:
            raise CameraError(STALLED) from None

    def stop(self) -> None:
        """A thread that is stuck in a read releases the webcam when that returns."""
        self._stopping.set()
        self._thread.join(0.5)

    def _run(self) -> None:
        working = True
        try:
            while working and not self._stopping.is_set():
                while not self._jobs.empty():
                    self._jobs.get()()
                working, picture = self._capture.read()
                with contextlib.suppress(queue.Full):
                    self._frames.put_nowait(frame_of(picture, time.monotonic()) if working else None)
        finally:
            self._capture.release()
