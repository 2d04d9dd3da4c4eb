"""The recordings in this folder as frames, and as a camera that plays one act at a time.

Make them again with: python -m vision_models.training.motion
"""

import queue
import threading
import time
from functools import cache
from pathlib import Path

import cv2
import msgspec

from tray.camera.camera import CameraError, frame_of
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import Truth, knowing, read_truth

__all__ = ["ScriptedCamera", "frames_of", "path_of", "read_truth", "truth_of"]

_FOLDER = Path(__file__).parent


def path_of(scene):
    return _FOLDER.parents[1] / "tray/demo/demo.mp4" if scene == "demo" else _FOLDER / f"{scene}.mp4"


@cache
def truth_of(scene):
    return msgspec.json.decode((_FOLDER / f"{scene}.json").read_bytes(), type=Truth)


def frames_of(scene, light=lambda picture, time: picture):
    """Frames whose pictures `read_truth` can read. `light` may change each picture."""
    capture, number = cv2.VideoCapture(str(path_of(scene))), 0
    try:
        while (picture := capture.read()[1]) is not None:
            known = knowing(light(picture, number / FPS), truth_of(scene).visible(number))
            yield frame_of(known, number / FPS)
            number += 1
    finally:
        capture.release()


class ScriptedCamera:
    """Shows the empty tray until it is told to play, and holds its last picture between acts."""

    name = "scripted camera"

    def __init__(self):
        self.opened = []
        self.meterings = 0
        self.light = lambda picture, time: picture
        self._fault = None
        self._acts = queue.SimpleQueue()
        self._act = None
        self._frames, self._pauses = iter(()), []
        self._held = next(frames_of("check")).picture()
        self._count = 0

    def play(self, scene):
        """Cuts to the empty tray and plays the first act. Returns once its frames have been taken."""
        self._frames, self._pauses = enumerate(frames_of(scene)), list(truth_of(scene).pauses)
        self.next()

    def next(self):
        """Plays the scene's next act."""
        pause = self._pauses.pop(0)

        def pictures():
            for number, frame in self._frames:
                yield frame.picture()
                if number == pause:
                    return

        self._run(pictures())

    def idle(self, seconds):
        """Lets the camera's time pass quickly."""
        self._run(self._held for _ in range(round(seconds * FPS)))

    def unplug(self):
        self._fault = "The camera has stopped sending pictures. Check its cable at both ends."

    def plug_in(self):
        self._fault = None

    def open(self, lens=None):
        if self._fault:
            raise CameraError(self._fault)
        self.opened.append(lens)

    def read(self):
        if self._fault:
            raise CameraError(self._fault)
        self._held = self._next_picture()
        self._count += 1
        lit = knowing(self.light(self._held, self._count / FPS), self._held.dice)
        return frame_of(lit, self._count / FPS)

    def meter(self):
        self.meterings += 1

    def focus(self):
        return 3.4

    def close(self):
        pass

    def _run(self, pictures):
        done = threading.Event()
        self._acts.put((pictures, done))
        assert done.wait(120), "nobody is reading the camera"

    def _next_picture(self):
        try:
            self._act = self._act or self._acts.get(timeout=0.1)
        except queue.Empty:
            return self._held
        pictures, done = self._act
        # Lets the reading thread keep up, as it does with a real camera.
        time.sleep(0.001)
        picture = next(pictures, None)
        if picture is None:
            self._act = None
            done.set()
        return self._held if picture is None else picture
