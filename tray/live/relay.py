"""Carries frames from the camera's thread to the reading thread, and throws on to the table or to set-up."""

import threading
from collections.abc import Callable
from dataclasses import replace

from tray.camera.camera import Frame
from tray.live.setup_store import SetupStore
from tray.live.status import Step
from tray.live.worker import ReadingThread
from tray.throws.lookout.lookout import Lookout
from tray.throws.motion import MotionFrame, StillReason
from tray.throws.pipeline import Read
from tray.throws.throw import DetectedThrow
from tray.throws.tracker.tracker import Tracker
from tray.vision.reading import Picture

# Some eight seconds of movement. Past that the reader is stuck, and memory matters more than those throws.
_MOST_WAITING = 240
_LONGEST_GAP_SECONDS = 1.0
_CATCH_UP_SECONDS = 20.0


class ThrowRelay:
    """The camera's FrameListener."""

    def __init__(
        self,
        read: Read,
        worker: ReadingThread,
        setup_store: SetupStore,
        on_throw: Callable[[DetectedThrow, Picture], None],
        on_change: Callable[[], None],
    ) -> None:
        self.busy = self.paused = False
        self.count_wanted = threading.Event()
        self._read, self._worker, self._setup_store = read, worker, setup_store
        self._on_throw, self._on_change = on_throw, on_change
        self._tracker = Tracker(read)
        self._lookout: Lookout | None = None
        self._frames, self._time = 0, 0.0
        self._latest = 0
        self._muted = self._taught = False

    def lens(self) -> float | None:
        return self._setup_store.setup.lens

    def focused(self, lens: float | None) -> None:
        if lens is not None:
            with self._setup_store.changing() as wizard:
                wizard.setup = replace(wizard.setup, lens=lens)
        # A fresh start also gives set-up the still that it waits for.
        self._lookout = None

    def opened(self) -> None:
        self._lookout = None
        self.count_wanted.clear()

    def ended(self) -> None:
        """Waits until the last frames have been read."""
        done = threading.Event()
        self._worker.post(done.set)
        done.wait(_CATCH_UP_SECONDS)

    def see(self, frame: Frame) -> bool:
        self._setup_store.check_patience()
        if self._worker.backlog > _MOST_WAITING:
            self._lookout = None
            return True
        lookout, setup = self._lookout, self._setup_store.setup
        if lookout is None or not lookout.fits(frame) or frame.time - self._time > _LONGEST_GAP_SECONDS:
            self._lookout = lookout = Lookout(frame)
            self._worker.post(self._tracker.restart)
        lookout.floor, lookout.die_share = setup.floor, setup.die_share
        counting = self.count_wanted.is_set()
        if counting:
            lookout.ask()
        if seen := lookout.see(self._frames, frame):
            if counting and seen.still:
                self.count_wanted.clear()
            self._worker.post(lambda: self._track(seen, frame.small, counting))
        self._frames, self._time = self._frames + 1, frame.time
        if lookout.busy(frame.time) != self.busy:
            self.busy = not self.busy
            self._on_change()
        return self.busy

    def _track(self, seen: MotionFrame, small: Picture, counting: bool) -> None:
        """On the reading thread."""
        tracker, setup_store = self._tracker, self._setup_store
        if seen.still is None:
            tracker.see(seen)
            return
        picture, share = seen.still.picture, setup_store.setup.die_share
        tracker.sets, tracker.die_size = setup_store.setup.sets, share and share * picture.shape[1]
        throw = tracker.see(seen)
        if counting and (throw is None or throw.number == self._latest):
            throw = tracker.count(seen)
        step = setup_store.status.step
        if throw:
            self._hand_on(throw, picture)
        elif step and tracker.strangers:
            with setup_store.changing() as wizard:
                wizard.see_stranger()
        if step is Step.EMPTY and seen.still.reason is StillReason.REST and not seen.hand.any():
            reading = self._read(picture, tracker.die_size)
            with setup_store.changing() as wizard:
                if wizard.step is Step.EMPTY:
                    wizard.see_still(picture, small, reading)
        setup_store.note_size(tracker.die_size, picture.shape[1])

    def _hand_on(self, throw: DetectedThrow, picture: Picture) -> None:
        """An amendment goes where its throw went, and nowhere once that has taught set-up something."""
        step = self._setup_store.status.step
        if throw.number != self._latest:
            self._latest, self._muted, self._taught = throw.number, self.paused or step is not None, False
        if not self._muted:
            self._on_throw(throw, picture)
        elif step and not self._taught:
            with self._setup_store.changing() as wizard:
                wizard.see_throw(throw)
                self._taught = wizard.step is not step
