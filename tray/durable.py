"""Small files that must survive a pulled plug."""

import os
from pathlib import Path


def write_durably(file: Path, content: bytes) -> None:
    """Afterwards `file` is whole, old or new, whenever the power fails. Only its owner may read it."""
    draft = file.with_name(f"{file.name}.new")
    file.parent.mkdir(parents=True, exist_ok=True)
    draft.touch(mode=0o600)
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
    # The rename lives in the folder, which needs a sync of its own.
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
