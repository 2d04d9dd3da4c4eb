"""Where things have moved, and when."""

import numpy as np

from tray.throws.lookout import changes
from tray.throws.lookout.rest import REST_SECONDS
from tray.throws.lookout.scenery import Snapshot
from tray.throws.motion import Mask, at_least, grow

LONGEST_SPIN_SECONDS = 8.0
"""Whatever keeps moving for longer is no die: a reflected screen, say, or a fidgeting finger."""

# What moved within this long is what is moving now.
_LATELY_SECONDS = 0.3
# In dice: the most that a spinning die covers in that time, with its shadow.
_SPIN_WIDTH = 3
# Pixels around a restless place, and how long it must keep still to be watched again.
_RESTLESS_MARGIN, _CALM_SECONDS = 3, 1.0
# In dice. A die's pips and shaded side are not always solid, but this much of it is.
_SOLID_WIDTH = 0.5


class Movement:
    """`trail` marks what has moved free of any hand since the last rest, which ended at `began_at`."""

    def __init__(self, first: Snapshot, nothing: Mask) -> None:
        self.trail = self._restless = self._nothing = nothing
        self.began_at = first.time
        self._changed_at = np.full(nothing.shape, first.time)
        # Movement is measured from here, not from the last frame, so that a slow topple adds up.
        self._anchor = first

    def find(self, now: Snapshot, slack: float) -> Mask:
        """All that has moved, hands included."""
        moved = changes.rolling(changes.moved(now.half, self._anchor.as_seen_in(now), slack))
        self._changed_at[moved > 0] = now.time
        if moved.any() or now.time - self._anchor.time > REST_SECONDS:
            self._anchor = now
        return np.asarray(moved & (1 - self._restless))

    def add(self, motion: Mask, now: float) -> None:
        """Notes free movement. After too long without a rest, the places that prevent one are ignored."""
        if not self.trail.any():
            self.began_at = now
        self.trail = self.trail | motion
        if now - self.began_at > LONGEST_SPIN_SECONDS:
            self._restless = self._restless | grow(self._lately(now), _RESTLESS_MARGIN)

    def rested(self) -> Mask:
        """Returns the trail, and begins a new one."""
        trail, self.trail = self.trail, self._nothing
        return trail

    def has_calmed(self, now: float) -> bool:
        """True once, when the restless places have stopped. They are then watched again."""
        calmed = bool(self._restless.any()) and now - self.last_in(self._restless) > _CALM_SECONDS
        if calmed:
            self._restless = self._nothing
        return calmed

    def last_in(self, mask: Mask) -> float:
        """When anything last moved there."""
        return float(self._changed_at[mask > 0].max())

    def stopped_between(self, solids: Mask, after: float, before: float, die: float) -> Mask:
        """The solids, of a die's size or more, that last moved between two times."""
        stopped = np.asarray((self._changed_at > after) & (self._changed_at <= before), np.uint8)
        unmoved = np.asarray(self._changed_at <= before, np.uint8)
        return np.asarray(at_least(solids & unmoved, _SOLID_WIDTH * die) & stopped)

    def may_be_a_spin(self, now: float, die: float) -> bool:
        """Whether all that moves now is as small as a die, and keeps to one place."""
        rows, columns = np.nonzero(self._lately(now))
        return len(rows) > 0 and int(max(np.ptp(rows), np.ptp(columns))) < _SPIN_WIDTH * die

    def _lately(self, now: float) -> Mask:
        return np.asarray(self.trail & (self._changed_at > now - _LATELY_SECONDS))
