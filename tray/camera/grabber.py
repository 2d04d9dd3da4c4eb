"""Reads an OpenCV capture on a thread of its own, since OpenCV waits too long for one that has stalled."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

import cv2

from tray.camera.camera import STALL_SECONDS, CameraError, Frame, frame_of

FIRST_FRAME_SECONDS = 10.0
"""Some webcams take several seconds to start, and a stream must wait for a key frame."""

# Enough to ride out a hiccup of the reader's. Older frames are dropped, or every throw would come late.
_WAITING_FRAMES = 4
_RETRY_SECONDS = 0.1
# Time for a read to end and for a webcam's controls to be put back.
_STOP_SECONDS = 1.0

_Answer = TypeVar("_Answer")


class Grabber:
    """Owns the capture, and calls `on_release` before releasing it. `stalled` is a fault's message."""

    def __init__(
        self,
        capture: cv2.VideoCapture,
        stalled: str,
        # On Windows, time.monotonic ticks only twice a frame.
        clock: Callable[[], float] = time.perf_counter,
        on_release: Callable[[], object] = lambda: None,
    ) -> None:
        self._capture, self._stalled, self._clock, self._on_release = capture, stalled, clock, on_release
        self._frames: deque[Frame] = deque(maxlen=_WAITING_FRAMES)
        self._bell = threading.Condition()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._ended = False
        self._thread = threading.Thread(target=self._run, name="grabber", daemon=True)
        self._thread.start()

    def await_first_frame(self) -> None:
        """Waits until the camera has started, and leaves its first frame for `next`."""
        with self._bell:
            self._await_frame(FIRST_FRAME_SECONDS)

    def next(self) -> Frame:
        """The oldest frame that is still waiting, or the next to come."""
        with self._bell:
            self._await_frame(STALL_SECONDS)
            return self._frames.popleft()

    def ask(self, job: Callable[[cv2.VideoCapture], _Answer]) -> _Answer:
        """Runs a job between two reads, since a capture is not thread-safe."""
        answer: queue.SimpleQueue[_Answer] = queue.SimpleQueue()
        self._jobs.put(lambda: answer.put(job(self._capture)))
        try:
            return answer.get(timeout=STALL_SECONDS)
        except queue.Empty:
            raise CameraError(self._stalled) from None

    def stop(self) -> None:
        """Ends the thread. If that is stuck in a read, the capture is released when the read returns."""
        self._stopping.set()
        self._thread.join(_STOP_SECONDS)

    def _await_frame(self, seconds: float) -> None:
        self._bell.wait_for(lambda: self._frames or self._ended, seconds)
        if not self._frames:
            raise CameraError(self._stalled)

    def _run(self) -> None:
        try:
            self._grab()
        finally:
            with self._bell:
                self._ended = True
                self._bell.notify()
            self._on_release()
            self._capture.release()

    def _grab(self) -> None:
        started = False
        while not self._stopping.is_set():
            while not self._jobs.empty():
                self._jobs.get()()
            working, picture = self._capture.read()
            if working:
                started, frame = True, frame_of(picture, self._clock())
                with self._bell:
                    self._frames.append(frame)
                    self._bell.notify()
            elif started:
                return
            else:
                # On macOS a read gives up after a second, even while the camera is still starting.
                self._stopping.wait(_RETRY_SECONDS)
