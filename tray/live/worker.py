"""The one thread that reads, since the nets are not thread-safe."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from tray.errors import TrayError

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)
_MOST_UPLOADS = 4
_UPLOAD_SECONDS = 60.0


class ReadingThread:
    """Does the camera's jobs in order, and an upload only when none of those waits."""

    def __init__(self) -> None:
        self.last_active = time.monotonic()
        self._jobs: deque[Callable[[], None]] = deque()
        self._uploads: deque[Callable[[], None]] = deque()
        self._bell = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)

    @property
    def backlog(self) -> int:
        """How many of the camera's jobs are waiting."""
        return len(self._jobs)

    def start(self) -> None:
        """Jobs that were posted before this are done first."""
        self._thread.start()

    def stop(self) -> None:
        """Lets the job in hand finish, and drops those that wait."""
        with self._bell:
            self._stopping = True
            self._bell.notify()
        if self._thread.is_alive():
            self._thread.join(5)

    def post(self, job: Callable[[], None]) -> None:
        """Queues one of the camera's jobs, and returns at once. If it fails, that is logged."""
        with self._bell:
            self._jobs.append(job)
            self._bell.notify()

    def upload(self, job: Callable[[], _Result]) -> _Result:
        """Runs a job once the camera has none waiting, and returns its result or raises its error."""
        answer: Future[_Result] = Future()

        def run() -> None:
            try:
                answer.set_result(job())
            except Exception as error:
                answer.set_exception(error)

        with self._bell:
            if self._stopping or len(self._uploads) >= _MOST_UPLOADS:
                raise TrayError("The tray is busy reading other photos. Send this one again in a moment.")
            self._uploads.append(run)
            self._bell.notify()
        try:
            return answer.result(_UPLOAD_SECONDS)
        except TimeoutError:
            raise TrayError("The tray had no time for that photo. Send it again.") from None

    def _run(self) -> None:
        while True:
            self.last_active = time.monotonic()
            with self._bell:
                if not self._bell.wait_for(lambda: self._stopping or self._jobs or self._uploads, 2):
                    continue
                if self._stopping:
                    return
                job = (self._jobs or self._uploads).popleft()
            try:
                job()
            except Exception:
                # One bad frame, or one failing listener, must not end the evening.
                _log.exception("Reading a frame failed")
