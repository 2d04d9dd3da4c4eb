"""Drives the LEDs and watches the button, on a thread that nothing else ever waits for."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self

from gpiozero import Factory

from tray.lights.button import Button
from tray.lights.patterns import Signal
from tray.lights.pins import PinError, Pins, explain
from tray.lights.schedule import LedSchedule
from tray.lights.settings import LedName, LightSettings

_log = logging.getLogger(__name__)
# Short enough to sample the briefest tap twice. A new signal does not wait for it.
_TICK_SECONDS = 0.025


@dataclass(frozen=True)
class LedState:
    name: LedName
    gpio: int
    on: bool  # Read back from the pin. A blinking LED stays on through its dark beats.
    pattern: str  # Repeats, 0.2 s a character: "#" lit, "." dark. Empty when off.


@dataclass(frozen=True)
class LightsState:
    pins: Literal["gpio", "mock", "off"]
    fault: str | None = None
    leds: tuple[LedState, ...] = ()


def _nothing() -> None:
    pass


class Lights:
    """Use as a context manager. A fault of the pins is never raised: `state.fault` tells it.

    The callbacks run on the lights' thread. `on_change` follows every change of `state`.
    """

    def __init__(
        self,
        settings: LightSettings,
        *,
        on_press: Callable[[], object] = _nothing,
        on_hold: Callable[[], object] = _nothing,
        on_change: Callable[[], object] = _nothing,
        pin_factory: Factory | None = None,
    ) -> None:
        self._on_press, self._on_hold, self._on_change = on_press, on_hold, on_change
        self._gpios = settings.led_pins
        self._schedule = LedSchedule(settings)
        self._button = Button()
        self._signal = Signal()
        self._driven: dict[LedName, tuple[str, bool]] = {}
        self._on = dict.fromkeys(self._gpios, False)
        self._wake = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="lights", daemon=True)
        self._pins: Pins | None = None
        try:
            self._pins = Pins(settings, pin_factory)
            self.state = self._drive(self._pins, dict.fromkeys(self._gpios, ("", False)))
        except PinError as error:
            _log.warning("%s", error)
            self.state = LightsState("off", str(error))

    def show(self, signal: Signal) -> None:
        """Returns at once, from any thread. The same signal again changes nothing."""
        self._signal = signal
        self._wake.set()

    def tick(self, now: float) -> None:
        """Brings the pins up to `now`, in seconds. The thread calls this; tests call it in its place."""
        if self._pins is None:
            return
        self._schedule.follow(self._signal, now)
        try:
            gesture = self._button.sample(self._pins.button_is_down(), now)
            if gesture == "hold":
                self._schedule.light_all(now)
            state = self._drive(self._pins, self._schedule.at(now))
        except Exception as error:  # lgpio's errors share no base with gpiozero's.
            gesture, state = None, LightsState("off", explain(error))
            _log.warning("%s", state.fault)
            self._release()
        if state != self.state:
            self.state = state
            _call(self._on_change)
        if gesture:
            _call(self._on_hold if gesture == "hold" else self._on_press)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Turns every LED off and frees the pins."""
        self._closing = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)
        self._release()
        self.state = LightsState("off", self.state.fault)

    def _run(self) -> None:
        while self._pins is not None and not self._closing:
            self._wake.clear()
            self.tick(time.monotonic())
            self._wake.wait(_TICK_SECONDS)

    def _drive(self, pins: Pins, wanted: dict[LedName, tuple[str, bool]]) -> LightsState:
        if wanted == self._driven:
            return self.state
        for name, (pattern, lit) in wanted.items():
            reads_lit = pins.light(name, lit)
            if lit or not pattern:
                self._on[name] = reads_lit
        self._driven = wanted
        leds = (LedState(name, gpio, self._on[name], wanted[name][0]) for name, gpio in self._gpios.items())
        return LightsState("mock" if pins.are_mock else "gpio", leds=tuple(leds))

    def _release(self) -> None:
        pins, self._pins = self._pins, None
        if pins is not None:
            with suppress(Exception):  # Pins that have failed may fail again as they are let go.
                pins.close()


def _call(callback: Callable[[], object]) -> None:
    try:
        callback()
    except Exception:
        _log.exception("The lights carry on after an error in a listener")
