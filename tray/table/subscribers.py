"""Hands entries to whoever wants them, on threads of their own, so that none can delay the table."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from tray.table.store.entries import Entry

_log = logging.getLogger(__name__)
_BACKLOG = 1000


class Subscriber:
    """Gets each entry in order, once it is saved. One that falls far behind loses the oldest."""

    def __init__(self, callback: Callable[[Entry], object]) -> None:
        self._callback = callback
        self._waiting: deque[Entry] = deque(maxlen=_BACKLOG)
        self._busy = self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="subscriber", daemon=True)
        self._thread.start()

    def send(self, entry: Entry) -> None:
        """Queues the entry, and returns at once."""
        with self._changed:
            self._waiting.append(entry)
            self._changed.notify_all()

    def catch_up(self, seconds: float) -> None:
        """Waits until the callback has dealt with every entry, or `seconds` have passed."""
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting and not self._busy, seconds)

    def close(self) -> None:
        """Lets the queued entries through, and waits a few seconds for the thread to end."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(5)

    def _run(self) -> None:
        while entry := self._take():
            try:
                self._callback(entry)
            except Exception:
                _log.exception("A subscriber failed on entry %d", entry.id)

    def _take(self) -> Entry | None:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._busy = bool(self._waiting)
            return self._waiting.popleft() if self._waiting else None
