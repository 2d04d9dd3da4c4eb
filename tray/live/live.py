"""The running tray, as the server, the lights and the button see it."""

import functools
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Self

from tray.camera.camera import Camera
from tray.camera.pictures import as_jpeg, no_wider_than
from tray.errors import TrayError
from tray.live.capture import CameraThread
from tray.live.checkup import Checkup, checkup_of
from tray.live.relay import ThrowRelay
from tray.live.setup import Setup
from tray.live.setup_store import SetupStore
from tray.live.status import CameraState, Status, Step, Unreadable
from tray.live.worker import ReadingThread
from tray.throws.pipeline import Read
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Picture, Reading, Signature
from tray.vision.teaching.taught import TaughtFace, with_answer
from tray.vision.wild import identify

_STUCK_SECONDS = 30.0
_PICTURE_WIDTH = 960


class Live:
    """Every method may be called from any thread. The set-up is kept in `folder`, if there is one.

    `on_throw` gets each announcement and amendment with the picture that its dice refer to, on the reading
    thread. `on_change` says that `status()` has changed. Neither should linger. `read` replaces the reader.
    """

    def __init__(
        self,
        camera: Camera | None,
        folder: Path | None,
        on_throw: Callable[[DetectedThrow, Picture], None],
        on_change: Callable[[], None] = lambda: None,
        *,
        read: Read | None = None,
    ) -> None:
        self._read = read or self._read_with_nets
        self._on_change = on_change
        self._worker = ReadingThread()
        self._setup_store = SetupStore(folder, on_change)
        self._relay = ThrowRelay(self._read, self._worker, self._setup_store, on_throw, on_change)
        self._capture = CameraThread(camera, self._relay, on_change) if camera else None

    def start(self) -> None:
        """Starts the reading thread and the camera's. A camera's fault is not raised: `status` tells it."""
        self._worker.start()
        if self._capture:
            self._capture.start()

    def stop(self) -> None:
        """Stops the camera first, so that nothing more is handed to the reading thread."""
        if self._capture:
            self._capture.stop()
        self._worker.stop()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def status(self) -> Status:
        """How the camera and set-up stand now. It waits for no thread."""
        capture, relay, setup = self._capture, self._relay, self._setup_store.status
        if capture is None:
            return Status(CameraState.NONE, paused=relay.paused, setup=setup)
        state = capture.state
        problem = capture.problem if state is CameraState.FAULT else ""
        busy, question = relay.busy and state is CameraState.OK, relay.question
        unreadable = Unreadable(question.number, len(question.things)) if question else None
        return Status(state, capture.camera.name, problem, busy, relay.paused, setup, unreadable)

    def alive(self) -> bool:
        """False when only a restart can help. A camera that is being retried is alive."""
        times = [self._worker.last_active]
        if self._capture and self._capture.state is not CameraState.ENDED:
            if self._capture.needs_restart:
                return False
            times.append(self._capture.last_active)
        return time.monotonic() - min(times) < _STUCK_SECONDS

    def pause(self, paused: bool) -> None:
        """Ignores throws while `paused`. Dice are still followed, so those left lying are no throw later."""
        if paused != self._relay.paused:
            self._relay.paused = paused
            self._on_change()

    def count_now(self) -> None:
        """Announces whatever lies in the tray as a new throw, as soon as it is still."""
        self._working_camera()
        if self._relay.paused:
            raise TrayError("The tray is paused. Resume play first.")
        self._relay.count()

    def picture(self) -> bytes | None:
        """What the camera sees, as a JPEG."""
        picture = self._capture.picture() if self._capture else None
        return None if picture is None else as_jpeg(no_wider_than(picture, _PICTURE_WIDTH))

    def unreadable_picture(self, number: int) -> bytes | None:
        """The thing that the question of that number is about, as a JPEG, while it is open."""
        question = self._relay.question
        return as_jpeg(question.close_up) if question and question.number == number else None

    def name_face(self, number: int, face: int | None) -> None:
        """Answers that question, with None for a thing that is no die."""
        self._worker.upload(lambda: self._relay.answer(number, face))

    def drop_question(self) -> None:
        """Stops asking about what could not be read."""
        self._worker.post(lambda: self._relay.ask(None))

    def teach_face(self, signature: Signature, face: int) -> None:
        """From now on, such a face is read as that."""
        with self._setup_store.changing() as wizard:
            faces = with_answer(wizard.setup.faces, TaughtFace(face, signature))
            wizard.setup = replace(wizard.setup, faces=faces)

    def forget_face(self, number: int) -> None:
        """Forgets the taught face of that number, if there is one."""
        with self._setup_store.changing() as wizard:
            faces = tuple(each for each in wizard.setup.faces if each.signature.number != number)
            wizard.setup = replace(wizard.setup, faces=faces)

    def face_picture(self, number: int) -> bytes | None:
        """The taught face of that number, as a JPEG."""
        signatures = (each.signature for each in self._setup_store.setup.faces)
        return next((as_jpeg(each.picture) for each in signatures if each.number == number), None)

    def checkup(self) -> Checkup | None:
        """What `tray doctor` would find of the camera, without taking it away. None with no picture."""
        capture = self._capture
        picture = capture.picture() if capture else None
        if capture is None or picture is None:
            return None
        return checkup_of(capture.camera.name, picture, list(capture.times), capture.settings)

    def footage(self) -> dict[str, bytes]:
        """The files of a fault report that show the last seconds in which anything happened."""
        return self._relay.footage.files(self._setup_store.setup)

    def read_upload(self, picture: Picture) -> DetectedThrow:
        """Reads a photo once the camera has nothing waiting. The throw's number is 0, and it may be empty."""
        reading = self._worker.upload(lambda: self._read(picture, None))
        identity = identify(reading.dice, self._setup_store.setup.sets)
        return DetectedThrow(
            0, 0, reading.dice, identity.wild, identity.sure, identity.owner, suspects=reading.suspects
        )

    def begin_setup(self, step: Step = Step.EMPTY, owner: str | None = None) -> None:
        """Starts set-up at `step`. Until it ends, throws teach the tray instead of reaching the table."""
        capture = self._working_camera()
        with self._setup_store.changing() as wizard:
            wizard.begin(Step(step), owner)
        if step == Step.EMPTY:
            capture.focus()

    def skip_step(self) -> None:
        """Goes on to set-up's next step, or ends it after the last."""
        with self._setup_store.changing() as wizard:
            wizard.advance()

    def end_setup(self) -> None:
        """Leaves set-up, and keeps what has been learnt so far."""
        with self._setup_store.changing() as wizard:
            wizard.end()

    def forget_set(self, owner: str | None) -> None:
        """Forgets a player's dice or, with no `owner`, the table's own."""
        with self._setup_store.changing() as wizard:
            wizard.setup = wizard.setup.without(owner)

    def forget_setup(self) -> None:
        """Forgets the floor, the focus, the dice and the taught faces."""
        self.adopt(Setup())

    def adopt(self, setup: Setup) -> None:
        """Replaces the set-up, as with one from a backup."""
        with self._setup_store.changing() as wizard:
            wizard.setup = setup
            wizard.end()

    def _working_camera(self) -> CameraThread:
        capture = self._capture
        if capture is None:
            raise TrayError("This needs a camera. Start the tray with --camera pi or --camera usb:0.")
        if capture.state is CameraState.FAULT:
            raise TrayError(capture.problem)
        if capture.state is CameraState.ENDED:
            raise TrayError("The recording has ended. Start the tray again to play it once more.")
        return capture

    @functools.cached_property
    def _reader(self) -> Reader:
        return Reader()

    def _read_with_nets(self, picture: Picture, die_size: float | None) -> Reading:
        return self._reader.read(picture, die_size)
