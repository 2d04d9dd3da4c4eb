"""The one thread that owns the camera, and gets it back when it is lost."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Protocol

from tray.camera.camera import Camera, CameraError, Frame, RestartNeeded
from tray.live.metering import LightWatch
from tray.live.status import CameraState
from tray.vision.reading import Picture

_log = logging.getLogger(__name__)
_RETRY_SECONDS = (0.2, 0.5, 1.0, 2.0)
_TIMED_FRAMES = 40


class FrameListener(Protocol):
    """Called on the camera's thread."""

    def lens(self) -> float | None:
        """The stored lens position to open the camera with, if there is one."""

    def focused(self, lens: float | None) -> None:
        """The camera has focused on request. `lens` is None if it found no position."""

    def opened(self) -> None:
        """The camera has opened, perhaps after a fault, so the next frame follows no other."""

    def ended(self) -> None:
        """The recording has no more frames."""

    def see(self, frame: Frame) -> bool:
        """Takes each frame. Returns whether anything is moving in the tray."""


class CameraThread:
    """Any thread may read its attributes. `on_change` is called when `state` or `problem` changes.

    `times` are those of the last frames, and `settings` those of the very last.
    """

    def __init__(self, camera: Camera, listener: FrameListener, on_change: Callable[[], None]) -> None:
        self.camera = camera
        self.state, self.problem = CameraState.STARTING, ""
        self.last_active = time.monotonic()
        self.needs_restart = False
        self.times: deque[float] = deque(maxlen=_TIMED_FRAMES)
        self.settings: Mapping[str, object] = {}
        self._listener = listener
        self._on_change = on_change
        self._stopping, self._focus_wanted = threading.Event(), threading.Event()
        self._picture_wanted, self._picture_taken = threading.Event(), threading.Event()
        self._picture: Picture | None = None
        self._failures = 0
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        """Returns at once. The camera is opened on the thread, and again after each fault."""
        self._thread.start()

    def stop(self) -> None:
        """Waits a few seconds at most for the camera to be closed."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(5)

    def focus(self) -> None:
        """Asks the thread to focus before its next frame. The listener is told the result."""
        self._focus_wanted.set()

    def picture(self) -> Picture | None:
        """The next frame in full, or the last one taken if that is slow to come."""
        if self.state is CameraState.OK:
            self._picture_taken.clear()
            self._picture_wanted.set()
            self._picture_taken.wait(0.5)
        return self._picture

    def _run(self) -> None:
        while not self._stopping.is_set() and self.state is not CameraState.ENDED:
            try:
                self.camera.open(self._listener.lens())
                self._listener.opened()
                self._film()
            except CameraError as error:
                self.needs_restart = isinstance(error, RestartNeeded)
                self._fail(str(error))
            except Exception as error:
                if not self._failures:
                    _log.exception("The camera failed")
                self._fail(f"The camera failed ({error}). Check its cable; the tray keeps trying.")
            finally:
                self.camera.close()
            self._stopping.wait(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS)) - 1])

    def _film(self) -> None:
        light, last = LightWatch(), None
        self.times.clear()
        while not self._stopping.is_set():
            self.last_active = time.monotonic()
            if self._focus_wanted.is_set():
                self._focus_wanted.clear()
                self._listener.focused(self.camera.focus())
                self.camera.meter()
                light.reset()
            frame = self.camera.read()
            if frame is None:
                self._picture = last.picture() if last else None
                self._listener.ended()
                self._report(CameraState.ENDED, "")
                return
            last, self._failures, self.needs_restart = frame, 0, False
            self.times.append(frame.time)
            self.settings = frame.settings
            self._report(CameraState.OK, "")
            if light.has_changed(frame, busy=self._listener.see(frame)):
                self.camera.meter()
            if self._picture_wanted.is_set():
                self._picture_wanted.clear()
                self._picture = frame.picture()
                self._picture_taken.set()

    def _fail(self, problem: str) -> None:
        self.last_active, self._picture = time.monotonic(), None
        self._failures += 1
        if problem != self.problem:
            _log.warning("%s", problem)
        self._report(CameraState.FAULT, problem)

    def _report(self, state: CameraState, problem: str) -> None:
        if (state, problem) != (self.state, self.problem):
            self.problem, self.state = problem, state
            self._on_change()
