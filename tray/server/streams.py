"""Server-Sent Events. Each stream holds one of the server's threads, so there are only so many."""

import random
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field

from tray.server.errors import Busy
from tray.server.view import Encoded, as_json
from tray.table.seat import Seat

MOST_STREAMS = 32
HEARTBEAT_SECONDS = 2.0
# A sleeping tablet may never hang up. A page that is awake reconnects by itself.
LIFE_SECONDS = 300.0

_RANK = {"public": 0, "player": 1, "gm": 2}


@dataclass(eq=False)
class _Slot:
    rank: int
    bell: threading.Event = field(default_factory=threading.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.bell.set()


class Streams:
    """A stream has no queue. When woken it looks at the view and sends what differs from its last look."""

    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._slots: list[_Slot] = []
        self._lock = threading.Lock()
        self._closed = False

    def __len__(self) -> int:
        return len(self._slots)

    def wake(self) -> None:
        """Something may have changed. Returns at once, from any thread."""
        with self._lock:
            for slot in self._slots:
                slot.bell.set()

    def close(self) -> None:
        """Ends every stream, and refuses new ones."""
        with self._lock:
            self._closed = True
            for slot in self._slots:
                slot.end()

    def open(self, seat: Seat, look: Callable[[], Encoded | None]) -> Generator[bytes, None, None]:
        """A stream of events from what `look` gives, until that is None. Raises Busy if there is no room."""
        events = self._events(seat, look)
        # Runs it up to where it holds its slot, so that closing it frees the slot even if it is never read.
        next(events)
        return events

    def _events(self, seat: Seat, look: Callable[[], Encoded | None]) -> Generator[bytes, None, None]:
        slot = self._admit(_RANK[seat.role])
        try:
            yield b""
            beat = self._seconds() + HEARTBEAT_SECONDS
            # Screens that connected together should not all reconnect together.
            end = self._seconds() + LIFE_SECONDS * random.uniform(0.9, 1)
            sent: Encoded = {}
            while not slot.ended and self._seconds() < end and (view := look()):
                # An empty change, or a heartbeat that a change had shifted, would betray a secret roll.
                if changed := {name: value for name, value in view.items() if sent.get(name) != value}:
                    kind = b"event: change" if sent else b"retry: 500\nevent: view"
                    yield b"%s\ndata: %s\n\n" % (kind, as_json(changed))
                    sent = view
                if self._seconds() >= beat:
                    beat = self._seconds() + HEARTBEAT_SECONDS
                    yield b"event: heartbeat\ndata: {}\n\n"
                slot.bell.wait(beat - self._seconds())
                slot.bell.clear()
        finally:
            with self._lock:
                if slot in self._slots:
                    self._slots.remove(slot)

    def _admit(self, rank: int) -> _Slot:
        """When full, it ends the oldest stream of the lowest rank, unless that outranks the newcomer."""
        with self._lock:
            if self._closed:
                raise Busy("The tray is stopping. Try again when it has started.")
            if len(self._slots) >= MOST_STREAMS:
                oldest = min(self._slots, key=lambda slot: slot.rank)
                if oldest.rank > rank:
                    raise Busy(f"{MOST_STREAMS} screens are open already. Close one, and try again.")
                self._slots.remove(oldest)
                oldest.end()
            self._slots.append(slot := _Slot(rank))
            return slot
