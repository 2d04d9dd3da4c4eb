"""Plays the frames of a fault report through the pipeline again, for `tray watch`."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path

import cv2
import msgspec
import numpy as np

from tray.camera.camera import Frame
from tray.errors import TrayError
from tray.live.footage import INDEX, VERSION, FootageFrame, FootageIndex
from tray.throws.pipeline import Pipeline, throws_in
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

# In a replay, a longer wait between two changes is cut to so many frames.
_MOST_IDLE_FRAMES = 150
_MOST_FILE_BYTES = 8_000_000
# Two small pictures show the same rest if fewer pixels than this differ by more levels than that.
_SAME_PIXELS, _SAME_LEVELS = 20, 30


class _IndexVersion(msgspec.Struct):
    version: int


def is_fault_report(path: Path) -> bool:
    """True for any zip file, and for the folder that Safari unpacks a report into."""
    return path.suffix.lower() == ".zip" or (path / INDEX).is_file()


def throws_in_report(path: Path, pipeline: Pipeline) -> Iterator[DetectedThrow]:
    """Follows a fault report's frames with the set-up that it was made with. Raises TrayError."""
    with _opened(path) as root:
        content = _content(root / INDEX)
        if msgspec.json.decode(content, type=_IndexVersion).version > VERSION:
            raise TrayError(f"{path} is from a newer Wild Tray. Upgrade to replay it.")
        index = msgspec.json.decode(content, type=FootageIndex)
        if not index.shots:
            raise TrayError(f"{path} holds no frames, since the camera gave none. Its report.json says why.")
        smalls = [_picture(_content(root / each.frame_file)) for each in index.shots]
        stills = {n: _content(root / each.still_file) for n, each in enumerate(index.shots) if each.has_still}
    setup = index.setup
    pipeline.floor, pipeline.sets, pipeline.die_share = setup.floor, setup.sets, setup.die_share
    pipeline.faces = setup.faces
    return throws_in(_frames(index.shots, smalls, stills, pipeline), pipeline)


def _frames(
    shots: list[FootageFrame], smalls: list[Picture], stills: dict[int, bytes], pipeline: Pipeline
) -> Iterator[Frame]:
    """Plays the shots with the unchanged frames put back, and with each restart and count where it was."""

    def full(at: int) -> Picture:
        """The still of the same rest. Failing that, the small picture at a still's size."""
        nearest = sorted(stills, key=lambda each: abs(each - at))
        for each in nearest:
            if _same_rest(smalls[each], smalls[at]):
                return _picture(stills[each])
        return cv2.resize(smalls[at], _picture(stills[nearest[0]]).shape[1::-1]) if stills else smalls[at]

    now = 0.0
    for at, shot in enumerate(shots):
        if shot.restarted:
            pipeline.restart()
        elif at:
            last = shots[at - 1]
            unchanged = shot.number - last.number - 1
            for _ in range(min(unchanged, _MOST_IDLE_FRAMES)):
                now += (shot.previous - last.time) / unchanged
                yield Frame(now, smalls[at - 1], partial(full, at - 1))
        if shot.counting:
            pipeline.count()
        now += shot.time - shot.previous
        yield Frame(now, smalls[at], partial(full, at))


@contextmanager
def _opened(path: Path) -> Iterator[Traversable]:
    try:
        with ExitStack() as opened:
            top: Traversable = (
                path if path.is_dir() else zipfile.Path(opened.enter_context(zipfile.ZipFile(path)))
            )
            # Unpacked and packed again, it has gained a folder.
            root = next((each for each in (top, *top.iterdir()) if (each / INDEX).is_file()), None)
            if root is None:
                raise TrayError(f"{path} is not a fault report. Give one, a video, or a folder of frames.")
            yield root
    except (OSError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        if not path.exists():
            raise TrayError(f"There is no fault report at {path}. Check the name.") from error
        raise TrayError(f"{path} is damaged or cut short ({error}). Copy it again.") from error


def _content(file: Traversable) -> bytes:
    with file.open("rb") as stream:
        content: bytes = stream.read(_MOST_FILE_BYTES + 1)
    if len(content) > _MOST_FILE_BYTES:
        raise ValueError(f"{file.name} is larger than any that the tray writes")
    return content


def _picture(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise TrayError("A picture in that fault report cannot be read. Copy the report again.")
    return picture


def _same_rest(a: Picture, b: Picture) -> bool:
    return a.shape == b.shape and int((cv2.absdiff(a, b).max(2) > _SAME_LEVELS).sum()) < _SAME_PIXELS
