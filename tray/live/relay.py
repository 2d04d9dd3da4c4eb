"""Carries frames from the camera's thread to the reading thread, and throws on to the table or to set-up."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from tray.camera.camera import Frame
from tray.errors import TrayError
from tray.live.footage import Footage
from tray.live.questions import FaceQuestion
from tray.live.setup_store import SetupStore
from tray.live.status import Step
from tray.live.worker import ReadingThread
from tray.throws.motion import MotionFrame, Still, StillReason
from tray.throws.pipeline import Handover, Pipeline, Read
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

# Some eight seconds of movement. Past that the reader is stuck, and memory matters more than those throws.
_MOST_WAITING = 240
_CATCH_UP_SECONDS = 20.0


class ThrowRelay:
    """The camera's FrameListener. It runs the same Pipeline as `tray watch`, with a half on each thread."""

    def __init__(
        self,
        read: Read,
        worker: ReadingThread,
        setup_store: SetupStore,
        on_throw: Callable[[DetectedThrow, Picture], None],
        on_change: Callable[[], None],
    ) -> None:
        self.busy = self.paused = False
        self.question: FaceQuestion | None = None
        self.footage = Footage()
        self._read, self._worker, self._setup_store = read, worker, setup_store
        self._on_throw, self._on_change = on_throw, on_change
        self._pipeline = Pipeline(read)
        self._stored_share: float | None = None
        self._latest = 0
        # Numbers start from the clock, so that an answer from before a restart fits no new question.
        self._questions = round(time.time())
        self._muted = self._taught = False

    def count(self) -> None:
        """Announces all that lies in the tray, as soon as it is still. From any thread."""
        self._pipeline.count()

    def answer(self, number: int, face: int | None) -> None:
        """On the reading thread. After the last answer, the things that are dice make a throw."""
        if not self.question or self.question.number != number:
            raise TrayError(
                "That has been answered, or other dice have landed since. Type it if it is missing."
            )
        if face and (self.paused or self._setup_store.status.step):
            raise TrayError("The tray is paused, or being set up. Resume play first.")
        after = self.question.answered(face)
        self.ask(after if after.things else None)
        if after.named and not after.things:
            self._hand_on(self._pipeline.named(after.named), after.picture)

    def ask(self, question: FaceQuestion | None) -> None:
        """On the reading thread. It replaces any question that is open."""
        if question is not self.question:
            self.question, self._questions = question, question.number if question else self._questions
            self._on_change()

    def lens(self) -> float | None:
        """Where set-up last found the focus."""
        return self._setup_store.setup.lens

    def focused(self, lens: float | None) -> None:
        """Stores the lens's position with the set-up."""
        if lens is not None:
            with self._setup_store.changing() as wizard:
                wizard.setup = replace(wizard.setup, lens=lens)
        # A fresh start also gives set-up the still that it waits for.
        self._pipeline.restart()

    def opened(self) -> None:
        """Starts afresh, so that the dice that lie in the tray are no throw."""
        self._pipeline.restart()

    def ended(self) -> None:
        """Waits until the last frames have been read."""
        done = threading.Event()
        self._worker.post(done.set)
        done.wait(_CATCH_UP_SECONDS)

    def see(self, frame: Frame) -> bool:
        """Watches for movement, and hands each frame that changed to the reading thread."""
        pipeline, setup = self._pipeline, self._setup_store.setup
        self._setup_store.check_patience()
        if self._worker.backlog > _MOST_WAITING:
            pipeline.restart()
            return True
        pipeline.floor = setup.floor
        # The pipeline follows the dice more closely than the stored size does, so only a change is passed on.
        if setup.die_share != self._stored_share:
            pipeline.die_share = self._stored_share = setup.die_share
        if handover := pipeline.watch(frame):
            small = frame.small  # Without the frame, which may hold a full picture while the job waits.
            self._worker.post(lambda: self._follow(handover, small))
        if pipeline.busy != self.busy:
            self.busy = not self.busy
            self._on_change()
        return self.busy

    def _follow(self, handover: Handover, small: Picture) -> None:
        """On the reading thread."""
        throw = None
        try:
            setup = self._setup_store.setup
            self._pipeline.sets, self._pipeline.faces = setup.sets, setup.faces
            throw = self._pipeline.follow(handover)
            if still := handover.frame.still:
                self._use_still(handover.frame, still, small, throw)
        finally:
            # A frame that has failed is the one that a fault report most needs.
            self.footage.keep(handover, small, throw)

    def _use_still(
        self, frame: MotionFrame, still: Still, small: Picture, throw: DetectedThrow | None
    ) -> None:
        pipeline, setup_store, width = self._pipeline, self._setup_store, still.picture.shape[1]
        step = setup_store.status.step
        if throw:
            self._hand_on(throw, still.picture)
        elif step and pipeline.strangers:
            with setup_store.changing() as wizard:
                wizard.see_stranger()
        if pipeline.unreadable and not (step or self.paused):
            self.ask(FaceQuestion(self._questions + 1, still.picture, pipeline.unreadable))
        if step is Step.EMPTY and still.reason is StillReason.REST and not frame.hand.any():
            reading = self._read(still.picture, pipeline.die_share and pipeline.die_share * width)
            with setup_store.changing() as wizard:
                if wizard.step is Step.EMPTY:
                    wizard.see_still(still.picture, small, reading)
        setup_store.note_size(pipeline.die_share if throw else None, width)

    def _hand_on(self, throw: DetectedThrow, picture: Picture) -> None:
        """Gives a throw to the table or to set-up, or drops it in a pause.

        An amendment goes where its throw went. It is dropped if that throw has completed a step of set-up.
        """
        step = self._setup_store.status.step
        if throw.number != self._latest:
            self._latest, self._muted, self._taught = throw.number, self.paused or step is not None, False
            self.ask(None)
        if not self._muted:
            self._on_throw(throw, picture)
        elif step and not self._taught:
            with self._setup_store.changing() as wizard:
                wizard.see_throw(throw)
                self._taught = wizard.step is not step
