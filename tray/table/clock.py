"""Dates. A Pi forgets the time when it is unplugged, so the GM's tablet tells it."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta


class Clock:
    """Gives entries their dates. Nothing is ordered by date, so a wrong clock does no harm to play."""

    def __init__(
        self,
        system: Callable[[], datetime] = lambda: datetime.now().astimezone(),
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system, self._seconds = system, seconds
        self._told: tuple[datetime, float] | None = None

    def tell(self, now: datetime) -> None:
        """Sets the time. It runs on from `now`, whatever the system's clock does."""
        self._told = (now, self._seconds())

    def stamp(self, latest: str) -> str:
        """The time with its UTC offset. Until it is told, the clock never goes back before `latest`."""
        if self._told:
            told, then = self._told
            now = told + timedelta(seconds=self._seconds() - then)
        else:
            now = self._system()
            if latest:
                now = max(now, datetime.fromisoformat(latest))
        return now.isoformat(timespec="seconds")
