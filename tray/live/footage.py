"""The last seconds in which anything happened in the tray, kept for a fault report and played again."""

import threading
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated

import cv2
import msgspec
import numpy as np

from tray.camera.camera import Frame
from tray.errors import TrayError
from tray.live.setup import Setup
from tray.throws.motion import StillReason
from tray.throws.pipeline import Handover, Pipeline, throws_in
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

INDEX = "frames.json"
_VERSION = 1
# Twenty seconds of movement, and the rests of several throws: about 8 MB each.
_MOST_FRAMES, _MOST_STILLS = 600, 24
# Full pictures that wait to be compressed. Each takes 4 MB.
_MOST_RAW = 3
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 92]
# In a replay, a longer wait between two changes is cut to so many frames.
_MOST_IDLE_FRAMES = 150
_MOST_FILE_BYTES = 8_000_000
# Two small pictures show the same rest if fewer pixels than this differ by more levels than that.
_SAME_PIXELS, _SAME_LEVELS = 20, 30


class FootageFrame(msgspec.Struct, frozen=True):
    """One kept frame. Nothing changed from the shot before until `previous`, the time of the frame before it.

    `said` is the throw that the tray announced at this frame, if any.
    """

    number: int
    time: float
    previous: float
    restarted: bool
    counting: bool
    has_still: bool
    said: str

    @property
    def frame_file(self) -> str:
        return f"frames/{self.number:07}.jpg"

    @property
    def still_file(self) -> str:
        return f"stills/{self.number:07}.jpg"


class _Index(msgspec.Struct, frozen=True):
    version: int
    setup: Setup
    shots: Annotated[list[FootageFrame], msgspec.Meta(max_length=_MOST_FRAMES)]


class _IndexVersion(msgspec.Struct):
    version: int


@dataclass(slots=True)
class _KeptFrame:
    shot: FootageFrame
    small: bytes
    still: Picture | bytes | None


class Footage:
    """Keeps only frames that changed, so a throw is still there when the GM reaches the Health screen."""

    def __init__(self) -> None:
        self._kept: deque[_KeptFrame] = deque(maxlen=_MOST_FRAMES)
        self._lock = threading.Lock()

    def keep(self, handover: Handover, small: Picture, throw: DetectedThrow | None) -> None:
        """On the reading thread, once the frame's throw has been handed on."""
        frame, still = handover.frame, handover.frame.still
        repeated = still is not None and still.reason is StillReason.REPEAT
        picture = still.picture if still and (throw or not repeated) else None
        said = f"Throw {throw.number}: {throw.words}" if throw else ""
        flags = handover.restarted, handover.counting, picture is not None
        shot = FootageFrame(frame.number, frame.time, frame.previous, *flags, said)
        with self._lock:
            self._kept.append(_KeptFrame(shot, _jpeg(small), picture))
            if still:
                # Compressing takes a Pi as long as a frame or two, so it waits until the rest has held.
                self._shrink(raw=0 if repeated else _MOST_RAW)

    def files(self, setup: Setup) -> dict[str, bytes]:
        """By their names in a fault report. From any thread."""
        with self._lock:
            self._shrink(raw=0)
            kept = list(self._kept)
        index = _Index(_VERSION, setup, [each.shot for each in kept])
        files = {INDEX: msgspec.json.format(msgspec.json.encode(index))}
        files |= {each.shot.frame_file: each.small for each in kept}
        return files | {each.shot.still_file: each.still for each in kept if isinstance(each.still, bytes)}

    def _shrink(self, raw: int) -> None:
        stills = [each for each in reversed(self._kept) if each.still is not None]
        if len(stills) > _MOST_STILLS:
            while self._kept[0] is not stills[_MOST_STILLS - 1]:
                self._kept.popleft()
        for each in stills[raw:_MOST_STILLS]:
            if isinstance(each.still, np.ndarray):
                each.still = _jpeg(each.still)


def is_fault_report(path: Path) -> bool:
    """A zip file is taken for one. So is the folder that Safari unpacks it into."""
    return path.suffix.lower() == ".zip" or (path / INDEX).is_file()


def throws_in_report(path: Path, pipeline: Pipeline) -> Iterator[DetectedThrow]:
    """Follows a fault report's frames with the set-up that it was made with. Raises TrayError."""
    with _opened(path) as root:
        content = _content(root / INDEX)
        if msgspec.json.decode(content, type=_IndexVersion).version > _VERSION:
            raise TrayError(f"{path} is from a newer Wild Tray. Upgrade to replay it.")
        index = msgspec.json.decode(content, type=_Index)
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
    """With the unchanged frames put back, and the pipeline restarted or asked to count where it was then."""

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


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, _QUALITY)[1].tobytes()


def _picture(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise TrayError("A picture in that fault report cannot be read. Copy the report again.")
    return picture


def _same_rest(a: Picture, b: Picture) -> bool:
    return a.shape == b.shape and int((cv2.absdiff(a, b).max(2) > _SAME_LEVELS).sum()) < _SAME_PIXELS
