"""Files that must survive a pulled plug."""

import os
from collections.abc import Iterable
from pathlib import Path


def write_durably(file: Path, content: bytes) -> None:
    """For the tray's own small files: only its owner may read it, and its folder is made."""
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
    # The rename lives in the folder, which needs a sync of its own.
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
