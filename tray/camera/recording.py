"""A video, or a folder of pictures, played as if it were a camera."""

import os
import re
import time
from collections.abc import Generator
from pathlib import Path

import cv2

from tray.camera.camera import CameraError, Frame, frame_of
from tray.vision.reading import Picture

_PICTURES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_USUAL_FPS = 30.0


class Recording:
    """A folder's pictures are consecutive frames, 30 a second, in the order of the numbers in their names.

    With `paced`, frames come no faster than they were filmed.
    """

    def __init__(self, path: Path, *, paced: bool = False, loop: bool = False) -> None:
        self.name = path.name
        self._path = path
        self._paced = paced
        self._loop = loop
        self._frames: Generator[Frame, None, None] | None = None

    def open(self, lens: float | None = None) -> None:
        if not self._path.exists():
            raise CameraError(f"There is no recording at {self._path}. Check the name.")
        self._frames = self._play()

    def read(self) -> Frame | None:
        assert self._frames
        return next(self._frames, None)

    def meter(self) -> None:
        """A recording's exposure is past changing."""

    def focus(self) -> float | None:
        return None

    def close(self) -> None:
        if self._frames:
            self._frames.close()
            self._frames = None

    def _play(self) -> Generator[Frame, None, None]:
        now, due = 0.0, time.monotonic()
        while True:
            began = now
            for picture, seconds in _folder(self._path) if self._path.is_dir() else _video(self._path):
                if self._paced:
                    # After a hold-up it plays on from there, rather than racing to catch up.
                    due = max(due + seconds, time.monotonic() - 0.2)
                    time.sleep(max(0.0, due - time.monotonic()))
                yield frame_of(picture, now)
                now += seconds
            if now == began:
                raise CameraError(
                    f"{self._path} holds no frames that can be read. "
                    "Give a video, such as an MP4, or a folder of JPEG or PNG frames."
                )
            if not self._loop:
                return


def _video(path: Path) -> Generator[tuple[Picture, float], None, None]:
    # FFmpeg would print its own complaints beside our message.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    capture = cv2.VideoCapture(str(path.resolve()))
    try:
        fps = capture.get(cv2.CAP_PROP_FPS)
        seconds = 1 / (fps if 1 <= fps <= 480 else _USUAL_FPS)
        while (picture := capture.read()[1]) is not None:
            yield picture, seconds
    finally:
        capture.release()


def _folder(path: Path) -> Generator[tuple[Picture, float], None, None]:
    files = [file for file in path.glob("[!.]*") if file.suffix.lower() in _PICTURES]
    for file in sorted(files, key=lambda file: re.sub(r"\d+", lambda run: run[0].zfill(20), file.name)):
        picture = cv2.imread(str(file))
        if picture is None:
            raise CameraError(f"{file} is not a picture that can be read. Take it out of the folder.")
        yield picture, 1 / _USUAL_FPS
