"""A video, or a folder of pictures, played as if it were a camera."""

import re
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from tray.camera.camera import CameraError, Frame, frame_of, quiet_ffmpeg
from tray.vision.reading import Picture

_PICTURES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_USUAL_FPS = 30.0
_MOST_CATCH_UP_SECONDS = 0.2
# A whole video may end this much before its header says, where the sound runs on or a phone has trimmed it.
_SHORT_SECONDS, _SHORT_SHARE = 0.3, 0.05


class Recording:
    """A folder's pictures are consecutive frames, 30 a second, in the order of the numbers in their names.

    With `paced`, frames come no faster than they were filmed. Once it has ended, `warning` is empty unless
    it was cut short.
    """

    def __init__(self, path: Path, *, paced: bool = False, loop: bool = False) -> None:
        self.name = path.name
        self.warning = ""
        self._path = path
        self._paced = paced
        self._loop = loop
        self._frames: Generator[Frame, None, None] | None = None

    def open(self, lens: float | None = None) -> None:
        """Plays from the start. A file that is no video is found out only by the first `read`."""
        if not self._path.exists():
            raise CameraError(f"There is no recording at {self._path}. Check the name.")
        self._frames = self._play()

    def read(self) -> Frame | None:
        """Gives None at the end, unless it loops."""
        assert self._frames
        return next(self._frames, None)

    def meter(self) -> None:
        """Does nothing, since a recording's exposure is fixed."""

    def focus(self) -> float | None:
        """Gives None, since a recording's focus is fixed."""
        return None

    def close(self) -> None:
        """Frees the file. It can be opened again."""
        if self._frames:
            self._frames.close()
            self._frames = None

    def _play(self) -> Generator[Frame, None, None]:
        now, due = 0.0, time.monotonic()
        while True:
            began = now
            for picture, seconds in _folder(self._path) if self._path.is_dir() else self._video():
                if self._paced:
                    # After a hold-up it plays on from there, rather than racing to catch up.
                    due = max(due + seconds, time.monotonic() - _MOST_CATCH_UP_SECONDS)
                    time.sleep(max(0.0, due - time.monotonic()))
                yield frame_of(picture, now)
                now += seconds
            if now == began:
                raise CameraError(
                    f"{self._path} holds no frames that can be read. "
                    "Give a video, such as an MP4, or a folder of JPEG or PNG frames. "
                    "A video that was cut short in copying must be copied again."
                )
            if not self._loop:
                return

    def _video(self) -> Generator[tuple[Picture, float], None, None]:
        quiet_ffmpeg()
        capture = cv2.VideoCapture(str(self._path.resolve()))
        try:
            fps = capture.get(cv2.CAP_PROP_FPS)
            seconds = 1 / (fps if 1 <= fps <= 480 else _USUAL_FPS)
            promised, played = capture.get(cv2.CAP_PROP_FRAME_COUNT) * seconds, 0.0
            while (picture := capture.read()[1]) is not None:
                # By the frames' own times too, since the count is only an estimate where their rate varies.
                played = max(played, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000) + seconds
                yield picture, seconds
        finally:
            capture.release()
        if promised - played > max(_SHORT_SECONDS, _SHORT_SHARE * promised):
            self.warning = (
                f"{self.name} is cut short: it ends after {played:.1f} of its {promised:.1f} seconds, "
                "so later throws are missing. Copy it again."
            )


def _folder(path: Path) -> Generator[tuple[Picture, float], None, None]:
    files = [file for file in path.glob("[!.]*") if file.suffix.lower() in _PICTURES]
    for file in sorted(files, key=lambda file: re.sub(r"\d+", lambda run: run[0].zfill(20), file.name)):
        picture = _decoded(file)
        if picture is None:
            raise CameraError(f"{file} is not a picture that can be read. Take it out of the folder.")
        yield picture, 1 / _USUAL_FPS


def _decoded(file: Path) -> Picture | None:
    """Reads a picture without cv2.imread, which on Windows cannot open a path that has an accent."""
    with suppress(OSError, cv2.error):
        return cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_COLOR)
    return None
