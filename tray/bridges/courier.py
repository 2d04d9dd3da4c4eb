"""One bridge's thread. However slow the far end, the table never waits for it."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

from tray.bridges.outbox import Outbox, QueuedRoll

_log = logging.getLogger(__name__)

RETRY_SECONDS = (1.0, 2.0, 5.0, 15.0, 30.0)
_TEND_SECONDS = 0.5
_PARTING_SECONDS = 2.0


class DeliveryError(Exception):
    """Sending has failed. The text is shown to the GM, so it never holds a secret."""


class Unreachable(DeliveryError):
    """Nothing was sent, so it is safe to try again."""


class Lost(DeliveryError):
    """This roll did not arrive, or may not have, and must not be sent again."""


class Refused(DeliveryError):
    """Nothing more may be sent with these settings."""


class Link(ABC):
    """The far end. Only the courier's thread calls it, and any call may raise a DeliveryError."""

    @property
    def not_before(self) -> float:
        """The monotonic time until which the far end has asked for quiet."""
        return 0.0

    def tend(self) -> bool:
        """Keeps a connection alive. True if the far end is known to be there."""
        return False

    @abstractmethod
    def deliver(self, number: int, new: bool) -> bool:
        """Sends the roll as it now stands, and returns whether there was anything to send.

        Unless it is `new`, a roll is sent only as an update to what was sent of it before.
        """

    @abstractmethod
    def test(self) -> None:
        """Sends a test message."""

    def close(self) -> None:  # noqa: B027 (a link that keeps no connection has nothing to close)
        """Ends the connection. If the settings have changed, the new ones are stored by now."""


class Progress(msgspec.Struct, frozen=True):
    """`ready` has not been in touch yet. `sent` counts from its last start, and `lost` until Forget."""

    state: Literal["off", "ready", "working", "failing", "stopped"] = "off"
    problem: str = ""
    test: Literal["sending", "arrived", "failed"] | None = None
    waiting: int = 0
    sent: int = 0
    lost: int = 0


class Courier:
    """Empties an outbox into a link. Its `progress` leaves the outbox's counts to the outbox.

    It begins once its `predecessor` has ended, which may still have a request under way.
    """

    def __init__(
        self,
        name: str,
        link: Link,
        outbox: Outbox,
        on_change: Callable[[], object],
        predecessor: "Courier | None" = None,
    ) -> None:
        self.progress = Progress("ready")
        self.closed = self._testing = self._busy = False
        self._link, self._outbox, self._on_change = link, outbox, on_change
        self._changed = outbox.changed
        self._failures, self._retry_at = 0, 0.0
        earlier = predecessor and predecessor._thread
        self._thread: threading.Thread = threading.Thread(target=self._run, args=(earlier,), name=name)
        self._thread.daemon = True
        self._thread.start()

    def test(self) -> None:
        """Sends a test message before anything else."""
        with self._changed:
            if self.closed:
                return
            self._testing, self._retry_at = True, 0.0
            self._update(test="sending")
        self._on_change()

    def catch_up(self, seconds: float) -> bool:
        """Waits until nothing more will be sent."""
        with self._changed:
            return self._changed.wait_for(
                lambda: not self._busy and (self.closed or (self._outbox.empty and not self._testing)),
                seconds,
            )

    def close(self) -> None:
        """Stops the thread, but waits only briefly. A request that hangs ends at its own time limit."""
        with self._changed:
            self.closed = True
            self._changed.notify_all()
        self._thread.join(_PARTING_SECONDS)

    def _update(self, **fields: object) -> None:
        self.progress = replace(self.progress, **fields)
        self._changed.notify_all()

    def _run(self, predecessor: threading.Thread | None) -> None:
        if predecessor:
            predecessor.join()
        self._outbox.away = False
        try:
            while not self.closed:
                before = self.progress
                if self._step() or self.progress != before:
                    self._on_change()
        finally:
            self._link.close()

    def _step(self) -> QueuedRoll | None:
        """Returns the roll that it has dealt with, if any."""
        outbox = self._outbox
        with self._changed:
            self._await_work()
            if self.closed:
                return None
            testing, self._testing = self._testing, False
            queued = None if testing else outbox.take()
            self._busy = testing or bool(queued)
        reached, sent, trouble = False, False, None
        try:
            reached = self._link.tend()
            if testing:
                self._link.test()
            elif queued:
                sent = self._link.deliver(queued.roll, new=bool(queued.throw))
        except DeliveryError as error:
            trouble = error
        except Exception:
            _log.exception("The %s bridge failed", self._thread.name)
            trouble = Lost("The bridge met a fault of its own. The tray's log has the details.")
        with self._changed:
            self._busy = False
            if trouble:
                self._fail(trouble)
                return queued
            if reached or sent or testing:
                self._failures, self._retry_at, outbox.away = 0, 0.0, False
                test = "arrived" if testing else self.progress.test
                test = None if test == "failed" else test
                self._update(state="working", problem="", test=test, sent=self.progress.sent + sent)
            outbox.done(sent=sent)
        return queued

    def _await_work(self) -> None:
        """Sits out any pause, and then waits for a roll or a test until the link has to be tended."""
        wait_for = self._changed.wait_for
        # The test button cuts our own pause short, but not one that the far end asked for.
        wait_for(lambda: self.closed or not self._retry_at, self._retry_at - time.monotonic())
        wait_for(lambda: self.closed, self._link.not_before - time.monotonic())
        wait_for(lambda: self._outbox.waiting or self._testing or self.closed, _TEND_SECONDS)

    def _fail(self, trouble: DeliveryError) -> None:
        outbox, refused = self._outbox, isinstance(trouble, Refused)
        outbox.away = True
        if isinstance(trouble, Lost):
            outbox.done(lost=True)
        else:
            outbox.put_back()
        if refused:
            outbox.give_up_new()
        self.closed |= refused
        self._testing &= not refused and outbox.keeps_rolls
        if self._link.not_before <= time.monotonic():
            self._retry_at = time.monotonic() + RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._failures += 1
        test = None if self.progress.test == "arrived" else self.progress.test
        if test and not self._testing:
            test = "failed"
        self._update(state="stopped" if refused else "failing", problem=str(trouble), test=test)
