"""One zip file with the journal, the photos, the corrected misreads and the set-up. No seat and no bridge."""

import io
import re
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tray.live import setup
from tray.table.model.errors import Conflict
from tray.table.store import database

FORMAT, VERSION = "wild-tray-backup", 1
MANIFEST = "manifest.json"
FOLDERS = ("photos", "corrections")
# No name here can climb out of the data folder, or be a seat's or a bridge's file.
KEPT = re.compile(rf"{re.escape(setup.FILE_NAME)}|({'|'.join(FOLDERS)})(/\w[\w.-]{{0,99}}){{1,2}}", re.ASCII)
_CHUNK_BYTES = 256 * 1024


class Manifest(msgspec.Struct, frozen=True):
    """`release` is that of the tray that made the backup."""

    format: str
    version: int
    release: str = ""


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


def backup(journal: sqlite3.Connection, folder: Path | None) -> Iterator[bytes]:
    """The game as it stands when this returns, while play goes on. `journal` may be closed by then."""
    chunks = _chunks(journal, folder)
    try:
        next(chunks)
    except (OSError, sqlite3.Error) as error:
        raise Conflict(
            f"The journal could not be copied ({error}). Free some space, and try again."
        ) from error
    return chunks


def _chunks(journal: sqlite3.Connection, folder: Path | None) -> Iterator[bytes]:
    with copied(journal) as copy:
        yield b""
        spout = _Spout()
        with zipfile.ZipFile(spout, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, VERSION, version("wild-tray"))))
            with copy.open("rb") as source, archive.open(copy.name, "w", force_zip64=True) as member:
                while chunk := source.read(_CHUNK_BYTES):
                    member.write(chunk)
                    yield spout.drain()
            for name, content in _files(folder) if folder else ():
                archive.writestr(name, content, zipfile.ZIP_STORED)
                yield spout.drain()
        yield spout.drain()


@contextmanager
def copied(journal: sqlite3.Connection) -> Iterator[Path]:
    """A file in a scratch folder. SQLite copies in one read transaction, which holds no writer up."""
    with TemporaryDirectory(prefix="wild-tray-") as scratch:
        file = Path(scratch, database.FILE_NAME)
        with closing(database.connect(file)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            journal.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        yield file


def _files(folder: Path) -> Iterator[tuple[str, bytes]]:
    inner = (file for name in FOLDERS for file in sorted((folder / name).rglob("*")))
    for file in (folder / setup.FILE_NAME, *inner):
        name = file.relative_to(folder).as_posix()
        # An old photo may make way for a new one at any moment, and a bad one must not cost the rest.
        with suppress(OSError):
            if KEPT.fullmatch(name):
                yield name, file.read_bytes()
