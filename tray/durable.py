"""Files that must survive a pulled plug."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

CHUNK_BYTES = 256 * 1024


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
