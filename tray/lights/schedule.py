"""Which pattern each LED shows as signals come and time passes. No pins, and no clock of its own."""

import math

from tray.lights.patterns import BEAT_SECONDS, STEADY, Signal, is_lit, result_patterns, status_patterns
from tray.lights.settings import LedName, LightSettings

_ALL_LIT_SECONDS = 1.0


class LedSchedule:
    """A roll's result shows for `result_seconds`. The status shows for as long as it holds."""

    def __init__(self, settings: LightSettings) -> None:
        self._fitted = list(settings.led_pins)
        self._result_seconds = settings.result_seconds or math.inf
        self._roll: int | str | None = None
        self._result: dict[LedName, str] = {}
        self._result_since = -math.inf
        self._status: dict[LedName, str] = {}
        self._status_since = -math.inf
        self._all_lit_until = -math.inf
        self._dark_until: dict[LedName, float] = {}

    def follow(self, signal: Signal, now: float) -> None:
        """Takes the present signal. Only a change restarts a pattern, or a result's time."""
        result = {name: pattern for name, pattern in result_patterns(signal).items() if name in self._fitted}
        if (signal.roll, result) != (self._roll, self._result):
            if signal.roll != self._roll and self._result_shows(now):
                # One dark beat, or a second Advantage would look like the first still showing.
                self._dark_until = {name: now + BEAT_SECONDS for name in result if name in self._result}
            self._roll, self._result, self._result_since = signal.roll, result, now
        status = status_patterns(signal.status, has_status_led="status" in self._fitted)
        if status != self._status:
            self._status, self._status_since = status, now

    def light_all(self, now: float) -> None:
        """Lights every LED for a moment, so that whoever holds the button knows to let go."""
        self._all_lit_until = now + _ALL_LIT_SECONDS

    def at(self, now: float) -> dict[LedName, tuple[str, bool]]:
        """Each fitted LED's pattern ("" for none), and whether it is lit at this instant."""
        return {name: self._led_at(name, now) for name in self._fitted}

    def _led_at(self, name: LedName, now: float) -> tuple[str, bool]:
        if now < self._all_lit_until:
            return STEADY, True
        result = self._result if self._result_shows(now) else {}
        if name in result:
            began = max(self._result_since, self._dark_until.get(name, -math.inf))
            return result[name], now >= began and is_lit(result[name], now - began)
        # With no status LED the status shows on the two required ones, unless either tells a roll.
        if name in self._status and (name == "status" or not result.keys() & self._status.keys()):
            return self._status[name], is_lit(self._status[name], now - self._status_since)
        return "", False

    def _result_shows(self, now: float) -> bool:
        return now - self._result_since < self._result_seconds
