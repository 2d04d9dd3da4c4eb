import threading

import pytest

from tests.recordings.player import ScriptedCamera, frames_of, read_truth
from tray.live.live import Live
from tray.live.status import CameraState


class Tray:
    """A Live on a scripted camera. `play` and `next` return once the act has been read."""

    def __init__(self, folder, camera, read):
        self.camera, self.throws, self.statuses = camera, [], []
        self._changed = threading.Condition()
        self.live = Live(camera, folder, lambda throw, _: self.throws.append(throw), self._note, read=read)

    @property
    def setup(self):
        return self.live.status().setup

    def faces(self):
        return [sorted(die.face for die in throw.dice) for throw in self.throws]

    def play(self, scene):
        self.camera.play(scene)
        self.idle(0)

    def next(self):
        self.camera.next()
        self.idle(0)

    def idle(self, seconds=0.5):
        self.camera.idle(seconds)
        # An upload is read only when the camera has nothing waiting.
        self.live.read_upload(next(frames_of("check")).picture())

    def until(self, wanted):
        with self._changed:
            assert self._changed.wait_for(lambda: wanted(self.live.status()), 60), self.live.status()

    def _note(self):
        with self._changed:
            self.statuses.append(self.live.status())
            self._changed.notify_all()


@pytest.fixture
def start(tmp_path):
    trays = []

    def start(camera=None, read=read_truth, folder=tmp_path):
        trays.append(Tray(folder, camera or ScriptedCamera(), read))
        trays[-1].live.start()
        trays[-1].until(lambda status: status.camera is not CameraState.STARTING)
        return trays[-1]

    yield start
    for each in trays:
        each.live.stop()


@pytest.fixture
def tray(start):
    return start()
