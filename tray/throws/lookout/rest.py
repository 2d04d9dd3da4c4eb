"""When a still is due."""

from enum import Enum, auto

from tray.throws.motion import StillReason

REST_SECONDS = 0.125
"""Dice that have not moved for this long have stopped. One that is about to topple pauses for less."""

# A hand that moves over the dice is usually gone within this, which spares the players a throw in doubt.
_WAIT_FOR_HAND_SECONDS = 0.22
# After the first still of a rest: soon, to settle a doubt, and then seldom, to see a spinning die fall.
_REPEAT_SECONDS = (0.09, 0.19, 0.5, 0.85, 1.2, 2, 4, 8)
# Each hesitation costs a reading. After so many, more would only queue up before the one that counts.
_MOST_PREVIEWS = 3


class RestState(Enum):
    """Whether the stills are up to date with the tray."""

    MOVING = auto()
    """Something has happened that no still has shown yet."""
    OBSTRUCTED = auto()
    """The dice have stopped, but a hand was over them when the still was taken."""
    RESTING = auto()
    """The last still showed the tray as it is."""


class Rest:
    """`since` is when things last moved."""

    def __init__(self, now: float) -> None:
        self.state, self.since = RestState.MOVING, now
        self._repeats: list[float] = []
        self._previews = 0

    def moved(self, at: float) -> None:
        """Something was moving at this time, or may have been."""
        self.state, self.since = RestState.MOVING, max(self.since, at)

    def uncovered(self, now: float) -> None:
        """A hand has drawn back. What it hid may still be moving, so it is watched for a moment."""
        self.moved(now - REST_SECONDS / 2)

    def look_again(self) -> None:
        """Asks for a still as soon as nothing is moving."""
        self.moved(self.since)

    def take_preview(self) -> bool:
        """Whether a frame in which nothing moved may begin a rest, and is worth reading at once."""
        self._previews += self.state is RestState.MOVING
        return self.state is RestState.MOVING and self._previews <= _MOST_PREVIEWS

    def take_still(self, now: float, obstructed: bool, hand_moves: bool) -> StillReason | None:
        """Why a still is due at this frame, if one is. It is then counted as taken."""
        if self.state is RestState.OBSTRUCTED and not obstructed:
            self.uncovered(now)
        if self.state is RestState.MOVING:
            if now - self.since < (_WAIT_FOR_HAND_SECONDS if obstructed and hand_moves else REST_SECONDS):
                return None
            self.state = RestState.OBSTRUCTED if obstructed else RestState.RESTING
            self._repeats, self._previews = [now + each for each in _REPEAT_SECONDS], 0
            return StillReason.REST
        if self._repeats and now >= self._repeats[0]:
            del self._repeats[0]
            return StillReason.REPEAT
        return None
