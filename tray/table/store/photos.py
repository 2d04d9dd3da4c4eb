"""The photos of throws: encoded and saved away from the table's lock, and kept within a budget."""

import logging
import os
import re
import shutil
import threading
from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from tray.table.model.dice import RolledDie
from tray.vision.reading import Picture

_log = logging.getLogger(__name__)
_NAME = re.compile(r"[0-9]+-[0-9a-f]+\.jpg")
_JPEG_QUALITY = 85
_MOST_IN_MEMORY = 30
_MOST_WAITING = 8
_BYTES_LEFT_FOR_THE_JOURNAL = 100_000_000
_MASK_BGR = (38, 34, 32)
_SHOWN_PER_DIE_WIDTH = 1.1
"""A masked photo shows a square of so many times each die's width."""


class Photos:
    """Keeps JPEGs under names that sort by age. The latest also stay in memory, in case there is no disk."""

    def __init__(self, folder: Path | None, budget_bytes: int) -> None:
        self._folder, self._budget = folder, budget_bytes
        self._latest: OrderedDict[str, Future[bytes]] = OrderedDict()
        self._sizes: dict[str, int] | None = None
        self._lock = threading.Lock()
        self._masking, self._masked = threading.Lock(), lru_cache(maxsize=8)(_masked)
        self._worker = ThreadPoolExecutor(1, "photos")

    def keep(self, name: str, picture: Picture) -> None:
        """Saves the picture in the background. Behind a stalled disk, photos are dropped and not piled up."""
        with self._lock:
            if sum(not each.done() for each in self._latest.values()) >= _MOST_WAITING:
                return
            jpeg = self._latest[name] = self._worker.submit(_encoded, picture)
            self._worker.submit(lambda: self._save(name, jpeg.result()))
            if len(self._latest) > _MOST_IN_MEMORY:
                self._latest.popitem(last=False)

    def read(self, name: str) -> bytes | None:
        """The JPEG, from memory or the disk. None if it was never kept or has been deleted."""
        with self._lock:
            jpeg = self._latest.get(name)
        with suppress(OSError):
            if jpeg:
                return jpeg.result(timeout=10)
            if self._folder and _NAME.fullmatch(name):
                return (self._folder / name).read_bytes()
        return None

    def masked(self, name: str, dice: Iterable[RolledDie]) -> bytes | None:
        """The JPEG with all but the top faces of `dice` blanked. Screens that ask at once share the work."""
        jpeg = self.read(name)
        with self._masking:
            return self._masked(jpeg, tuple(dice)) if jpeg else None

    def catch_up(self) -> None:
        """Waits until every photo that has been handed over is saved."""
        self._worker.submit(lambda: None).result()

    def rescan(self) -> None:
        """Has the folder measured again before the next save, since a restore has changed it."""
        self._worker.submit(setattr, self, "_sizes", None)

    def close(self) -> None:
        """Saves the photos that wait, and ends the thread."""
        self._worker.shutdown()

    def _save(self, name: str, jpeg: bytes) -> None:
        if not self._folder or len(jpeg) > self._budget:
            return
        try:
            self._folder.mkdir(exist_ok=True)
            if self._sizes is None:
                with os.scandir(self._folder) as files:
                    found = ((each.name, each.stat().st_size) for each in files if _NAME.fullmatch(each.name))
                    self._sizes = dict(sorted(found))
            held = sum(self._sizes.values())
            # On a disk that is nearly full, a new photo only takes the place of old ones.
            cramped = shutil.disk_usage(self._folder).free < _BYTES_LEFT_FOR_THE_JOURNAL
            room = min(held, self._budget) if cramped else self._budget
            if len(jpeg) > room:
                return
            while held + len(jpeg) > room:
                oldest = next(iter(self._sizes))
                (self._folder / oldest).unlink(missing_ok=True)
                held -= self._sizes.pop(oldest)
            self._sizes[name] = len(jpeg)
            (self._folder / name).write_bytes(jpeg)
        except OSError as error:
            _log.warning("A photo was not saved (%s). Check the data folder.", error.strerror)


def _encoded(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def _masked(jpeg: bytes, dice: tuple[RolledDie, ...]) -> bytes | None:
    """None if a power cut has left the photo unreadable."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        return None
    shown = np.zeros(picture.shape[:2], np.uint8)
    for die in dice:
        if die.x is not None and die.y is not None:
            corners = cv2.boxPoints(
                (
                    (die.x, die.y),
                    (die.size * _SHOWN_PER_DIE_WIDTH, die.size * _SHOWN_PER_DIE_WIDTH),
                    die.angle,
                )
            )
            cv2.fillConvexPoly(shown, corners.round().astype(np.int32), (1,))
    blank = np.empty_like(picture)
    blank[:] = _MASK_BGR
    return _encoded(cv2.copyTo(picture, shown, blank))
