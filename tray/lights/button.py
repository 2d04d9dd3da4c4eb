"""Tells a press from a hold, given the button's level now and then."""

from typing import Literal

HOLD_SECONDS = 5.0
# Contacts chatter for a few milliseconds, and long wires pick up spikes.
_SHORTEST_PRESS_SECONDS = 0.02
# Someone who gives up on a hold did not mean a press.
_LONGEST_PRESS_SECONDS = 2.0


class Button:
    """A press lasts from 20 ms to 2 seconds, and a hold 5 seconds. Anything else is ignored."""

    def __init__(self) -> None:
        # It must be seen up first, or a shorted button would reopen the GM's seat at every start.
        self._armed = False
        self._down_since: float | None = None
        self._down_seconds = 0.0

    def sample(self, down: bool, now: float) -> Literal["press", "hold"] | None:
        """A hold is reported once, while the button is still down, and a press on release."""
        if not down:
            pressed = self._armed and _SHORTEST_PRESS_SECONDS <= self._down_seconds <= _LONGEST_PRESS_SECONDS
            self._armed, self._down_since, self._down_seconds = True, None, 0.0
            return "press" if pressed else None
        if self._down_since is None:
            self._down_since = now
        self._down_seconds = now - self._down_since
        if self._armed and self._down_seconds >= HOLD_SECONDS:
            self._armed = False
            return "hold"
        return None
