"""An MJPEG or RTSP stream, as from a phone with a camera app."""

import time
from collections import deque
from urllib.parse import urlsplit

import cv2

from tray.camera.camera import STALL_SECONDS, CameraError, Frame, quiet_ffmpeg
from tray.camera.grabber import FIRST_FRAME_SECONDS, Grabber

SCHEMES = ("http", "https", "rtsp", "rtsps")

# The frame rate is judged over so many frames, and believed between these.
_RATE_FRAMES, _SLOWEST_FPS, _FASTEST_FPS = 90, 4, 120


class StreamCamera:
    """The sender sets its own exposure and focus. `name` leaves out any password in the address."""

    def __init__(self, url: str) -> None:
        self.name = f"The stream from {urlsplit(url).netloc.rpartition('@')[2]}"
        self._url = url
        self._clock = _EvenClock()
        self._grabber: Grabber | None = None

    def open(self, lens: float | None = None) -> None:
        """Connects, and skips the frames that piled up meanwhile, so that `read` gives live ones."""
        quiet_ffmpeg()
        # Given these, a read that has stalled ends soon after the tray has given up on it.
        options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(FIRST_FRAME_SECONDS * 1000)]
        options += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(STALL_SECONDS * 1000)]
        if hasattr(cv2, "CAP_PROP_N_THREADS"):
            # Each further thread of the decoder holds back a frame. OpenCV 4.6 offers no choice.
            options += [cv2.CAP_PROP_N_THREADS, 1]
        began = time.monotonic()
        capture = cv2.VideoCapture(self._url, cv2.CAP_FFMPEG, options)
        if not capture.isOpened():
            raise CameraError(
                f"{self.name} will not open. Check that the camera app is running, on this network, "
                "and give the address of the video itself: it often ends in /video."
            )
        stalled = f"{self.name} has stopped sending pictures. Keep the camera app open and its screen on."
        self._grabber = grabber = Grabber(capture, stalled, self._clock.tick)
        try:
            grabber.await_first_frame()
            # FFmpeg has kept what came while it worked out the format. As long again clears that.
            live_at = time.monotonic() + min(time.monotonic() - began, STALL_SECONDS)
            while time.monotonic() < live_at:
                grabber.next()
        except CameraError:
            self.close()
            raise
        self._clock.forget_rate()

    def read(self) -> Frame:
        """A frame's time is evened out, and is not the moment at which it arrived."""
        assert self._grabber
        return self._grabber.next()

    def meter(self) -> None:
        """The sender meters by itself."""

    def focus(self) -> float | None:
        """Gives None, since the sender focuses by itself."""
        return None

    def close(self) -> None:
        """Hangs up. It can be opened again."""
        if self._grabber:
            self._grabber.stop()
            self._grabber = None


class _EvenClock:
    """Wi-Fi delivers frames in bunches, and MJPEG has no times. So time goes by their mean interval."""

    def __init__(self) -> None:
        self._arrivals: deque[float] = deque(maxlen=_RATE_FRAMES)
        self._time = 0.0

    def tick(self) -> float:
        now = time.perf_counter()
        earlier = list(self._arrivals)
        interval = (now - earlier[0]) / len(earlier) if earlier else 0.0
        self._arrivals.append(now)
        self._time += min(max(interval, 1 / _FASTEST_FPS), 1 / _SLOWEST_FPS)
        return self._time

    def forget_rate(self) -> None:
        self._arrivals = deque(list(self._arrivals)[-1:], maxlen=_RATE_FRAMES)
