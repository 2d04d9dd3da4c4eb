"""Files that must survive a pulled plug, and the thread that comes back to them."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

CHUNK_BYTES = 256 * 1024

_log = logging.getLogger(__name__)


def write_durably(file: Path, content: bytes) -> None:
    """Writes one of the tray's own small files, which only its owner may read. It makes the folder."""
    file.parent.mkdir(parents=True, exist_ok=True)
    stream_durably(file, [content], mode=0o600)


def stream_durably(file: Path, chunks: Iterable[bytes], *, mode: int = 0o666) -> None:
    """Afterwards `file` is whole, old or new, whenever the power fails. Raises OSError."""
    draft = file.with_name(f"{file.name}.part")
    try:
        draft.touch(mode)
        with draft.open("wb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(file.parent)


def read_in_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Yields the rest of the stream, and then closes it."""
    with stream:
        while chunk := stream.read(CHUNK_BYTES):
            yield chunk


def sync_file(file: Path) -> None:
    """Returns once the disk has the file's content."""
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())


def sync_folder(folder: Path) -> None:
    """Returns once the disk has the folder's renames. It does nothing on Windows, which cannot sync one."""
    if hasattr(os, "O_DIRECTORY"):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Chore:
    """Does `work` on a thread of its own: every so many `seconds`, when woken, and a last time at the end."""

    def __init__(self, name: str, seconds: float, work: Callable[[], object]) -> None:
        self.stopping = False
        self._seconds, self._work = seconds, work
        self._bell = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        """Starts the thread. Its first turn comes after `seconds`."""
        self._thread.start()

    def wake(self) -> None:
        """Brings the next turn forward. Returns at once."""
        self._bell.set()

    def close(self, patience: float | None = None) -> None:
        """Waits for the last turn, for at most `patience` seconds."""
        self.stopping = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _run(self) -> None:
        last = False
        while not last:
            self._bell.wait(self._seconds)
            self._bell.clear()
            last = self.stopping
            try:
                self._work()
            except Exception:
                _log.exception("The tray's %s failed", self._thread.name)
