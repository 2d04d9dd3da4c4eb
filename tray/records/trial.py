"""The fairness test: while it runs, the camera's throws are counted here and never reach the game."""

import threading
from collections import Counter
from collections.abc import Callable

import msgspec

from tray.records.fairness import DiceSet, dice_sets
from tray.throws.throw import DetectedThrow

# A test swallows throws, so one that was left running must not last.
PATIENCE_SECONDS = 180.0

_Die = tuple[str, bool, int]


class TrialState(msgspec.Struct, frozen=True):
    """`last` holds the faces counted in the latest throw, and `doubted` how many of its dice were not."""

    running: bool = False
    throws: int = 0
    last: tuple[int, ...] = ()
    doubted: int = 0


class Trial:
    """Any thread may call any method. The counts are kept in memory until the next test is started afresh."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self.running = False
        self._on_change = on_change
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        self._earlier: Counter[_Die] = Counter()
        self._last: list[_Die] = []
        self._throws = self._doubted = 0
        self._number, self._taken = 0, False

    def start(self, *, afresh: bool = False) -> None:
        with self._lock:
            if afresh:
                self._earlier, self._last, self._throws, self._doubted = Counter(), [], 0, 0
            self._run(True)
        self._on_change()

    def stop(self) -> None:
        with self._lock:
            self._run(False)
        self._on_change()

    def _run(self, running: bool) -> None:
        self.running = running
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(PATIENCE_SECONDS, self.stop) if running else None
        if self._timer:
            self._timer.daemon = True
            self._timer.start()

    def take(self, throw: DetectedThrow) -> bool:
        """Says whether the throw is the test's. An amendment goes where its throw went."""
        with self._lock:
            if throw.number != self._number:
                self._number, self._taken = throw.number, self.running
                if self._taken:
                    self._earlier.update(self._last)
                    self._throws += 1
            if not self._taken:
                return False
            self._last = [
                (die.look.colour, index in throw.wild, die.face)
                for index, die in enumerate(throw.dice)
                if die.sure and not throw.unclear
            ]
            self._doubted = len(throw.dice) - len(self._last)
            self._run(self.running)
        self._on_change()
        return True

    def state(self) -> TrialState:
        with self._lock:
            faces = tuple(face for _, _, face in self._last)
            return TrialState(self.running, self._throws, faces, self._doubted)

    def sets(self) -> tuple[DiceSet, ...]:
        with self._lock:
            tally = self._earlier + Counter(self._last)
        return dice_sets(tally)
