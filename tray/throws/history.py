"""The last few seconds of the motion stream."""

from collections import deque
from dataclasses import replace

from tray.throws.glimpse import Glimpse, Retired, marked_near
from tray.throws.trace import Trace

_GLIMPSES = 120
_BURST_GAP_SECONDS = 0.11


class History:
    """`clear_at` is the last time that all in the tray was known and in plain view, if there was one.

    `retired` is set if the last hand did not leave, but became scenery.
    """

    def __init__(self) -> None:
        self.glimpses: deque[Glimpse] = deque(maxlen=_GLIMPSES)
        self.clear_at: float | None = None
        self.handled_at = float("-inf")
        self._bursts: deque[list[float]] = deque(maxlen=16)
        self.retired: Retired | None = None
        self._disturbed = True

    @property
    def clear(self) -> bool:
        """No hand is in view, nor one that has lain still for so long that it passes for scenery."""
        return self.retired is not Retired.PARKED and not self.glimpses[-1].hand.any()

    def lull_before(self, glimpse: Glimpse) -> list[Glimpse]:
        """A stand-in for the last of the unchanged frames, if any came since the latest glimpse."""
        if not self.glimpses or self.glimpses[-1].time >= glimpse.previous:
            return []
        last = self.glimpses[-1]
        return [replace(last, time=glimpse.previous, motion=last.motion * 0, retired=None)]

    def add(self, glimpse: Glimpse) -> None:
        # A still's full picture is too large to keep.
        self.glimpses.append(replace(glimpse, still=None))
        if glimpse.motion.any():
            if not self._bursts or glimpse.time - self._bursts[-1][1] > _BURST_GAP_SECONDS:
                self._bursts.append([glimpse.time] * 2)
            self._bursts[-1][1], self._disturbed = glimpse.time, True
        if glimpse.hand.any():
            self.handled_at, self.retired, self._disturbed = glimpse.time, None, True
        self.retired = glimpse.retired or self.retired
        if not self._disturbed:
            self.clear_at = glimpse.time

    def take_stock(self) -> None:
        """Says that the latest glimpse has been read."""
        if not self.glimpses[-1].hand.any():
            self.clear_at, self._disturbed = self.glimpses[-1].time, False

    def saw_moving(self, arrival: Trace) -> bool:
        """Weaker than `Trace.rolled`: something moved near by, free of the hand, as a die came to rest."""
        early = [(each, arrival.seen_at - each.time) for each in self.glimpses]
        near = [
            marked_near(each.motion, *each.where(arrival.place), arrival.size * (1 + 12 * max(0, by)))
            for each, by in early
            if -0.15 < by < 0.4
        ]
        return sum(near) >= 2

    def set_off(self, arrival: Trace) -> float:
        """When the movement began that brought a die."""
        time = arrival.missed_at
        return next((began for began, ended in self._bursts if began - 0.05 <= time <= ended + 0.05), time)
