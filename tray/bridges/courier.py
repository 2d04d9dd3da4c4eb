"""One bridge's thread and its bounded queue. However slow the far end, handing a roll over takes no time."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

_log = logging.getLogger(__name__)

MOST_WAITING = 100
RETRY_SECONDS = (1.0, 2.0, 5.0, 15.0, 30.0)
_TEND_SECONDS = 0.5
_PARTING_SECONDS = 2.0
_TEST = -1


class DeliveryError(Exception):
    """Its text is shown to the GM, so it never holds a secret."""


class Unreachable(DeliveryError):
    """Nothing was sent, so it is safe to try again."""


class Lost(DeliveryError):
    """This one did not arrive, or may not have, and must not be sent again."""


class Refused(DeliveryError):
    """Nothing more may be sent with these settings."""


class Link(ABC):
    """The far end. Only the courier's thread calls it, and any call may raise a DeliveryError."""

    keeps_rolls = True
    """Whether a roll is still worth sending after the far end was out of reach."""

    @property
    def not_before(self) -> float:
        """The monotonic time until which the far end has asked for quiet."""
        return 0.0

    def tend(self) -> bool:
        """Keeps a connection alive. True if the far end is known to be there."""
        return False

    @abstractmethod
    def deliver(self, number: int, new: bool) -> bool:
        """Sends the roll as it now stands, if that is news. Unless `new`, only one that was sent before."""

    @abstractmethod
    def test(self) -> None:
        """Sends a test message."""

    def close(self) -> None:  # noqa: B027 (a link that keeps no connection has nothing to close)
        """The last call. If the settings have changed, the new ones are stored by now."""


class Progress(msgspec.Struct, frozen=True):
    """`ready` has not been in touch yet. The counts run from when the bridge last started."""

    state: Literal["off", "ready", "working", "failing", "stopped"] = "off"
    problem: str = ""
    test: Literal["sending", "arrived", "failed"] | None = None
    waiting: int = 0
    sent: int = 0
    lost: int = 0


class Courier:
    """A roll that changes while it waits is sent once, as it then stands."""

    def __init__(self, name: str, link: Link, on_change: Callable[[], object]) -> None:
        self.progress = Progress("ready")
        self._link, self._on_change = link, on_change
        self._changed = threading.Condition()
        self._waiting: dict[int, bool] = {}
        self._failures, self._retry_at = 0, 0.0
        self._busy = self._closed = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def send(self, roll: int, new: bool) -> None:
        with self._changed:
            if self._closed:
                return
            if self._failures and not self._link.keeps_rolls:
                self._update(lost=self.progress.lost + new)
            else:
                self._waiting[roll] = new or self._waiting.get(roll, False)
                self._trim()
        self._on_change()

    def test(self) -> None:
        with self._changed:
            if self._closed:
                return
            self._waiting[_TEST] = True
            self._retry_at = 0.0
            self._update(test="sending")
        self._on_change()

    def catch_up(self, seconds: float) -> bool:
        """Waits until nothing is left to send."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting and not self._busy, seconds)

    def close(self) -> None:
        """A request that hangs is left to run into its own time limit."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(_PARTING_SECONDS)

    def _trim(self) -> None:
        rolls = [roll for roll in self._waiting if roll != _TEST]
        self._update(lost=self.progress.lost + sum(map(self._waiting.pop, rolls[:-MOST_WAITING])))

    def _update(self, **fields: object) -> None:
        self.progress = replace(self.progress, waiting=len(self._waiting.keys() - {_TEST}), **fields)
        self._changed.notify_all()

    def _run(self) -> None:
        try:
            while not self._closed:
                before = self.progress
                self._step()
                if self.progress != before:
                    self._on_change()
        finally:
            self._link.close()

    def _step(self) -> None:
        with self._changed:
            # The test button cuts our own pause short, but not one that the far end asked for.
            self._changed.wait_for(
                lambda: self._closed or not self._retry_at, self._retry_at - time.monotonic()
            )
            self._changed.wait_for(lambda: self._closed, self._link.not_before - time.monotonic())
            self._changed.wait_for(lambda: self._waiting or self._closed, _TEND_SECONDS)
            if self._closed:
                return
            roll = _TEST if _TEST in self._waiting else next(iter(self._waiting), None)
            new = roll is not None and self._waiting.pop(roll)
            self._busy = roll is not None
        reached, sent, trouble = False, False, None
        try:
            reached = self._link.tend()
            if roll == _TEST:
                self._link.test()
            elif roll is not None:
                sent = self._link.deliver(roll, new)
        except DeliveryError as error:
            trouble = error
        except Exception:
            _log.exception("The %s bridge failed", self._thread.name)
            trouble = Lost("The bridge met a fault of its own. The tray's log has the details.")
        with self._changed:
            self._busy = False
            if trouble:
                self._fail(trouble, roll, new)
            elif reached or sent or roll == _TEST:
                self._failures, self._retry_at = 0, 0.0
                test = "arrived" if roll == _TEST else self.progress.test
                test = None if test == "failed" else test
                self._update(state="working", problem="", test=test, sent=self.progress.sent + sent)
            else:
                self._update()

    def _fail(self, trouble: DeliveryError, roll: int | None, new: bool) -> None:
        lost = 0
        if roll is not None and roll != _TEST:
            if isinstance(trouble, Lost):
                lost = 1
            else:
                self._waiting = {roll: self._waiting.pop(roll, False) or new, **self._waiting}
        self._closed |= isinstance(trouble, Refused)
        if self._closed or not self._link.keeps_rolls:
            lost += sum(new for each, new in self._waiting.items() if each != _TEST)
            self._waiting.clear()
        if self._link.not_before <= time.monotonic():
            self._retry_at = time.monotonic() + RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._failures += 1
        test = None if self.progress.test == "arrived" else self.progress.test
        if test and _TEST not in self._waiting:
            test = "failed"
        self._update(
            state="stopped" if self._closed else "failing",
            problem=str(trouble),
            test=test,
            lost=self.progress.lost + lost,
        )
        self._trim()
