"""The backups that the tray keeps by itself: a safety copy from before each restore, and the snapshots."""

import re
import zipfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tray.records.backups.manifest import MANIFEST, MOST_MANIFEST_BYTES, Contents, DescribedManifest
from tray.records.backups.unpack import DAMAGE

SAFETY_COPY = "before-restore.zip"
SNAPSHOTS = "snapshots"
_SAFETY_NAME = re.compile(r"before-restore(?:-(\d+))?\.zip")
_SNAPSHOT_NAME = re.compile(r"snapshot-(\d+)-[\d-]+\.zip")

KeptKind = Literal["safety", "snapshot", "stick"]


class KeptBackup(msgspec.Struct, frozen=True):
    """A `stick` is a snapshot in the configured second folder. The first release's copy has no `contents`."""

    id: str
    kind: KeptKind
    made: str
    size: int
    contents: Contents | None


class NumberedFile(NamedTuple):
    """A kept backup's file. `number` orders the files of one kind, since a Pi's clock cannot."""

    number: float
    file: Path


def safety_copies(folder: Path) -> list[NumberedFile]:
    """The copies from before each restore, newest first. The newest has no number in its name."""
    return _named(folder, _SAFETY_NAME)


def snapshots_in(folder: Path) -> list[NumberedFile]:
    """The folder's snapshots, newest first. A folder that cannot be read has none."""
    return _named(folder, _SNAPSHOT_NAME)


def _named(folder: Path, pattern: re.Pattern[str]) -> list[NumberedFile]:
    with suppress(OSError):
        found = ((pattern.fullmatch(file.name), file) for file in folder.iterdir())
        return sorted(
            (NumberedFile(float(name[1] or "inf"), file) for name, file in found if name), reverse=True
        )
    return []


def place_for_safety_copy(folder: Path) -> Path:
    """The path for a new safety copy. One that lies there is given a number, never overwritten."""
    file = folder / SAFETY_COPY
    if file.exists():
        last = max((each.number for each in safety_copies(folder) if each.file != file), default=0)
        file.rename(file.with_stem(f"{file.stem}-{last + 1:.0f}"))
    return file


def snapshot_name(number: float, made: str) -> str:
    """Such as snapshot-0012-2026-03-01.zip."""
    return f"snapshot-{number:04.0f}-{made[:10]}.zip"


def contents_in(file: Path) -> Contents | None:
    """What the backup says that it holds, if it says so and can be read."""
    with suppress(OSError, KeyError, msgspec.DecodeError, *DAMAGE), zipfile.ZipFile(file) as archive:
        with archive.open(MANIFEST) as manifest:
            content = manifest.read(MOST_MANIFEST_BYTES)
        return msgspec.json.decode(content, type=DescribedManifest).contents
    return None


def is_from_before_any_loss(contents: Contents | None) -> bool:
    """Whether it was made of a game that was known to lack nothing."""
    return bool(contents and not contents.notice)


def all_kept(folder: Path, stick: Path | None) -> dict[Path, KeptBackup]:
    """Every kept backup by its file: the snapshots, the stick's, and the safety copies, each newest first."""
    shelves: dict[KeptKind, list[NumberedFile]] = {
        "snapshot": snapshots_in(folder / SNAPSHOTS),
        "stick": snapshots_in(stick) if stick else [],
        "safety": safety_copies(folder),
    }
    found = {}
    for kind, files in shelves.items():
        for _, file in files:
            with suppress(OSError):
                status, contents = file.stat(), contents_in(file)
                written = datetime.fromtimestamp(status.st_mtime).astimezone().isoformat(timespec="seconds")
                name = f"stick-{file.name}" if kind == "stick" else file.name
                found[file] = KeptBackup(
                    name, kind, contents.made if contents else written, status.st_size, contents
                )
    return found
