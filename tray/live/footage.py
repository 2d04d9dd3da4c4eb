"""The last seconds in which anything happened in the tray, kept for a fault report."""

import threading
from collections import deque
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np

from tray.camera.pictures import READABLE_QUALITY, as_jpeg
from tray.live.setup import Setup
from tray.throws.motion import StillReason
from tray.throws.pipeline import Handover
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

INDEX = "frames.json"
VERSION = 1
# Twenty seconds of movement, and the rests of several throws: about 8 MB each.
_MOST_FRAMES, _MOST_STILLS = 600, 24
# Full pictures that wait to be compressed. Each takes 4 MB.
_MOST_RAW = 3


class FootageFrame(msgspec.Struct, frozen=True):
    """One kept frame. `previous` is the time of the camera's frame before it, which may not have been kept.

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
        """Where a fault report holds this frame's small picture."""
        return f"frames/{self.number:07}.jpg"

    @property
    def still_file(self) -> str:
        """Where a fault report holds its full picture, if it `has_still`."""
        return f"stills/{self.number:07}.jpg"


class FootageIndex(msgspec.Struct, frozen=True):
    """A fault report's list of its frames, with the set-up that they were read with."""

    version: int
    setup: Setup
    shots: Annotated[list[FootageFrame], msgspec.Meta(max_length=_MOST_FRAMES)]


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
        """Adds a frame. The reading thread calls it once the frame's throw has been handed on."""
        frame, still = handover.frame, handover.frame.still
        repeated = still is not None and still.reason is StillReason.REPEAT
        picture = still.picture if still and (throw or not repeated) else None
        said = f"Throw {throw.number}: {throw.words}" if throw else ""
        flags = handover.restarted, handover.counting, picture is not None
        shot = FootageFrame(frame.number, frame.time, frame.previous, *flags, said)
        with self._lock:
            self._kept.append(_KeptFrame(shot, as_jpeg(small, READABLE_QUALITY), picture))
            if still:
                # Compressing takes a Pi as long as a frame or two, so it waits until the rest has held.
                self._shrink(raw=0 if repeated else _MOST_RAW)

    def files(self, setup: Setup) -> dict[str, bytes]:
        """The index and the pictures, by their names in a fault report. Any thread may call it."""
        with self._lock:
            self._shrink(raw=0)
            kept = list(self._kept)
        index = FootageIndex(VERSION, setup, [each.shot for each in kept])
        files = {INDEX: msgspec.json.format(msgspec.json.encode(index))}
        files |= {each.shot.frame_file: each.small for each in kept}
        return files | {each.shot.still_file: each.still for each in kept if isinstance(each.still, bytes)}

    def _shrink(self, raw: int) -> None:
        """Drops what is older than the last stills, and compresses all but the newest `raw` of those."""
        stills = [each for each in reversed(self._kept) if each.still is not None]
        if len(stills) > _MOST_STILLS:
            while self._kept[0] is not stills[_MOST_STILLS - 1]:
                self._kept.popleft()
        for each in stills[raw:_MOST_STILLS]:
            if isinstance(each.still, np.ndarray):
                each.still = as_jpeg(each.still, READABLE_QUALITY)
