"""One zip file with the journal, the photos, the corrected misreads and the set-up. No seat and no bridge."""

import io
import re
import sqlite3
import zipfile
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
from msgspec.structs import replace

from tray.durable import CHUNK_BYTES
from tray.errors import TrayError
from tray.live import setup
from tray.records.backups.copying import SoundCopy, copy_of_file, copy_of_table
from tray.records.backups.manifest import (
    FORMAT,
    MANIFEST,
    MOST_BYTES,
    MOST_FILES,
    VERSION,
    Contents,
    DescribedManifest,
    contents_of,
)
from tray.table.games import Games
from tray.table.model.errors import Conflict
from tray.table.store import database
from tray.table.table import Table

FOLDERS = ("photos", "corrections")
# No name here can climb out of the data folder, or be a seat's or a bridge's file.
KEPT = re.compile(rf"{re.escape(setup.FILE_NAME)}|({'|'.join(FOLDERS)})(/\w[\w.-]{{0,99}}){{1,2}}", re.ASCII)
_ZIP_BYTES_A_FILE = 600
"""More than the two headers that a zip file has for each member."""


class Backup(NamedTuple):
    """Its journal has been checked as a restore will check it. Read `chunks` to the end, or close it."""

    contents: Contents
    chunks: Generator[bytes, None, None]


class _Spout(io.RawIOBase):
    """Catches what zipfile writes, so that a backup of any size goes out without being stored."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, part: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(part))
        return len(part)

    def drain(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def backup_of_table(table: Table, *, with_photos: bool = True) -> Backup:
    """Backs up the game as it stands, while play goes on. Any notice of a loss goes into the backup."""
    manifest = _manifest(table.clock.stamp(table.head.at), with_photos, table.storage().notice)
    return _backup(copy_of_table(table), table.folder, table.games, manifest)


def backup_of_folder(folder: Path, games: Games) -> Backup:
    """Backs up a data folder from outside the tray's process. The tray may be running."""
    manifest = _manifest(datetime.now().astimezone().isoformat(timespec="seconds"), True, "")
    return _backup(copy_of_file(folder / database.FILE_NAME, games), folder, games, manifest)


def _manifest(made: str, with_photos: bool, notice: str) -> DescribedManifest:
    return DescribedManifest(FORMAT, VERSION, version("wild-tray"), made, with_photos, notice)


def _backup(
    copying: AbstractContextManager[SoundCopy], folder: Path | None, games: Games, manifest: DescribedManifest
) -> Backup:
    try:
        with ExitStack() as scratch:
            copy = scratch.enter_context(copying)
            room = MOST_BYTES - copy.file.seek(0, 2)
            files, left_out = _files(folder, manifest.with_photos, room) if folder else ({}, [])
            manifest = replace(
                manifest, notice=" ".join(filter(None, (copy.notice or manifest.notice, *left_out)))
            )
            photos = sum(name.startswith("photos/") for name in files)
            contents = contents_of(copy.connection, games, manifest, photos)
            chunks = _zipped(replace(manifest, contents=contents), copy.file, files, scratch.pop_all())
    except (OSError, sqlite3.Error) as error:
        cure = "Try again soon." if database.is_damage(error) else "Free some space, and try again."
        raise Conflict(f"The journal could not be copied ({error}). {cure}") from error
    # Starts the generator, so that closing it frees the copy even if nothing is read.
    next(chunks)
    return Backup(contents, chunks)


def _files(folder: Path, with_photos: bool, room: int) -> tuple[dict[str, Path], list[str]]:
    """The files to pack, by name, and a sentence for whatever is left out lest a restore refuse it."""
    wanted, left_out = [folder / setup.FILE_NAME], []
    try:
        setup.load_setup(folder)
    except (TrayError, UnicodeError, RecursionError):
        wanted, left_out = [], ["The camera's set-up is damaged, and is left out."]
    files: dict[str, Path] = {}
    for file in (*wanted, *(_pictures(folder) if with_photos else ())):
        name = file.relative_to(folder).as_posix()
        if KEPT.fullmatch(name) and file.is_file():
            with suppress(OSError):
                room -= file.stat().st_size + _ZIP_BYTES_A_FILE
            if room < 0 or len(files) + 2 >= MOST_FILES:
                return files, [
                    *left_out,
                    "The oldest photos are left out, since a backup has no room for them.",
                ]
            files[name] = file
    return files, left_out


def _pictures(folder: Path) -> Iterator[Path]:
    """The corrected misreads, and then the photos from the newest back."""
    for name in reversed(FOLDERS):
        yield from sorted((folder / name).rglob("*"), reverse=True)


def _zipped(
    manifest: DescribedManifest, journal: IO[bytes], files: dict[str, Path], scratch: ExitStack
) -> Generator[bytes, None, None]:
    with scratch:
        yield b""
        spout = _Spout()
        with zipfile.ZipFile(spout, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            journal.seek(0)
            with archive.open(database.FILE_NAME, "w", force_zip64=True) as member:
                while chunk := journal.read(CHUNK_BYTES):
                    member.write(chunk)
                    yield spout.drain()
            for name, file in files.items():
                # An old photo may make way for a new one at any moment, and a bad one must not cost the rest.
                with suppress(OSError):
                    archive.writestr(name, file.read_bytes(), zipfile.ZIP_STORED)
                yield spout.drain()
        yield spout.drain()
