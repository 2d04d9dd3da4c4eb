"""Work that is done now and then in the background, such as taking a snapshot."""

import logging
import threading
from collections.abc import Callable

_log = logging.getLogger(__name__)


class Chore:
    """Does `work` on a thread of its own: every so many `seconds`, when woken, and a last time at the end."""

    def __init__(self, name: str, seconds: float, work: Callable[[], object]) -> None:
        self.stopping = False
        self._seconds, self._work = seconds, work
        self._bell = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        """Starts the thread. Its first turn comes after `seconds`."""
        self._thread.start()

    def wake(self) -> None:
        """Brings the next turn forward. Returns at once."""
        self._bell.set()

    def close(self, patience: float | None = None) -> None:
        """Waits for the last turn, for at most `patience` seconds."""
        self.stopping = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _run(self) -> None:
        last = False
        while not last:
            self._bell.wait(self._seconds)
            self._bell.clear()
            last = self.stopping
            try:
                self._work()
            except Exception:
                _log.exception("The tray's %s failed", self._thread.name)
