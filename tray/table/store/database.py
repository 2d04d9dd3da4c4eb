"""Opens the journal's SQLite file, whatever state the disk or the file is in."""

import fcntl
import itertools
import os
import sqlite3
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from tray.errors import TrayError

FILE_NAME = "journal.sqlite"
VERSION = 2
"""Version 1 has the same tables, and bodies with every game's fields side by side."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_MOST_CHECKED = 5000
"""In pages of 4 kB. Reading all of a larger file would slow the start, so its damage is met in play."""


class Damaged(TrayError):
    """The file is not a whole journal."""


class InUse(TrayError):
    """Another table has the data folder open."""


def is_damage(error: Exception) -> bool:
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF in _DAMAGE


def claim(folder: Path) -> int | None:
    """Keeps other processes off the folder until the descriptor is closed. None if the disk is failing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        os.close(descriptor)
        raise InUse(
            f"Another tray is using {folder}. Stop it first, or name another folder with --data."
        ) from error
    return descriptor


def connect(file: Path | None, mode: str = "mode=rwc") -> sqlite3.Connection:
    """With no file, an empty journal in memory."""
    name = f"{file.resolve().as_uri()}?{mode}" if file else ":memory:"
    return sqlite3.connect(name, uri=True, check_same_thread=False, isolation_level=None, timeout=1)


def open_to_write(file: Path | None) -> sqlite3.Connection:
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
    connection = connect(file)
    try:
        found = checked_version(connection)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # A restore passes the whole journal through the log, which would otherwise stay that large.
        connection.execute("PRAGMA journal_size_limit = 8000000")
        tables = "" if found else (files("tray.table.store") / "schema.sql").read_text()
        # SQLite opens a file on a read-only disk without a word, so write even if nothing changes.
        connection.executescript(f"BEGIN; {tables} PRAGMA user_version = {found or VERSION}; COMMIT;")
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(file: Path) -> tuple[sqlite3.Connection, bool]:
    """For a disk that takes no writes. Also says whether all that the file holds can be seen."""
    log = file.with_name(f"{file.name}-wal")
    # A reader needs a shared-memory file, which such a disk may refuse. "immutable" skips it and the log.
    for mode, whole in (("mode=ro", True), ("immutable=1", not _size(log))):
        with suppress(sqlite3.Error, Damaged):
            connection = connect(file, mode)
            try:
                if checked_version(connection):
                    return connection, whole
            except BaseException:
                connection.close()
                raise
            connection.close()
    return open_to_write(None), not _size(file) and not _size(log)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0
    except OSError:
        return 1


def version(connection: sqlite3.Connection) -> int:
    """That of the journal's format, or 0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def checked_version(connection: sqlite3.Connection) -> int:
    """Raises if the journal is damaged, or newer than this tray."""
    try:
        found = version(connection)
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
        (finding,) = (
            connection.execute("PRAGMA quick_check(1)").fetchone() if pages <= _MOST_CHECKED else ("ok",)
        )
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(str(error)) from error
        raise
    if found > VERSION:
        raise TrayError("This journal was written by a newer Wild Tray. Upgrade the tray to open it.")
    if finding != "ok" or found < 0 or bool(found) != bool(tables):
        raise Damaged("it is not a whole journal")
    return found


def set_aside(file: Path) -> Path:
    """Moves the file and its log into a folder of their own, and returns its new path."""
    folders = (file.with_name(f"damaged-{number}") for number in itertools.count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir()
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            file.with_name(file.name + suffix).rename(folder / (file.name + suffix))
    return folder / file.name
