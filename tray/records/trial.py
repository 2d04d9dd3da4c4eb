"""The fairness test: while it runs, the camera's throws are counted here and never reach the game."""

import threading
from collections import Counter
from collections.abc import Callable

import msgspec

from tray.records.fairness import DiceSet, dice_sets
from tray.throws.throw import DetectedThrow

# No throw counts during a test, so one that is left running ends by itself.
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
        """Starts counting the camera's throws. Unless `afresh`, they add to the last test's counts."""
        with self._lock:
            if afresh:
                self._earlier, self._last, self._throws, self._doubted = Counter(), [], 0, 0
            self._run(True)
        self._on_change()

    def stop(self) -> None:
        """Lets throws reach the game again. The counts stay."""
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
        """Counts the throw if it is the test's, and says whether it is. An amendment goes with its throw."""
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
        """How far the test has got, for every screen."""
        with self._lock:
            faces = tuple(face for _, _, face in self._last)
            return TrialState(self.running, self._throws, faces, self._doubted)

    def sets(self) -> tuple[DiceSet, ...]:
        """The verdict so far on each colour of dice in the test."""
        with self._lock:
            tally = self._earlier + Counter(self._last)
        return dice_sets(tally)
