"""Opens and checks a journal's SQLite file, whatever state the disk or the file is in."""

import itertools
import sqlite3
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from tray.errors import TrayError

FILE_NAME = "journal.sqlite"
VERSION = 2
"""Version 1 has the same tables, and bodies with every game's fields side by side."""
LOG_SUFFIXES = ("-wal", "-shm")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLES = ("records", "rolls", "entries")
MOST_CHECKED_PAGES = 5000
"""A journal of up to so many 4 kB pages is checked at the start, and a larger one in the background."""


class Damaged(TrayError):
    """The file is not a whole journal."""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, rather than the disk or the query."""
    code = (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
    # Python's own complaint about a spoilt text has no code.
    return isinstance(error, Damaged) or code in _DAMAGE or str(error).startswith("Could not decode to UTF-8")


def connect(file: Path | None, mode: str = "mode=rwc") -> sqlite3.Connection:
    """Opens the file in an SQLite URI's `mode`. With no file, opens an empty database in memory."""
    name = f"{file.resolve().as_uri()}?{mode}" if file else ":memory:"
    return sqlite3.connect(name, uri=True, check_same_thread=False, isolation_level=None, timeout=1)


def open_to_write(file: Path | None, *, check: bool = False) -> sqlite3.Connection:
    """Makes the journal if there is none. With `check`, a small one is first searched for damage."""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
    connection = connect(file)
    try:
        found = checked_version(connection)
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
        if check and found and pages <= MOST_CHECKED_PAGES and (damage := damage_in(connection)):
            raise Damaged(damage)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # `Disk.empty_log` checkpoints instead, and truncates the log. If an old log were left and then
        # damaged, SQLite would replay its first part over newer pages.
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        # A rescue reads every page, and must find no old row on one that is out of use.
        connection.execute("PRAGMA secure_delete = ON")
        # SQLite opens a file on a read-only disk without a word, so write even if nothing changes.
        connection.executescript(f"BEGIN; {f'PRAGMA user_version = {found};' if found else schema()} COMMIT;")
    except BaseException:
        connection.close()
        raise
    return connection


def schema() -> str:
    """The statements that make an empty database a journal."""
    return f"{(files('tray.table.store') / 'schema.sql').read_text('utf-8')} PRAGMA user_version = {VERSION};"


def version(connection: sqlite3.Connection) -> int:
    """The version of the journal's format, or 0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def checked_version(connection: sqlite3.Connection) -> int:
    """As `version`, but raises if the file does not begin as a journal does, or is newer than this tray."""
    try:
        found = version(connection)
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(str(error)) from error
        raise
    if found > VERSION:
        raise TrayError("This journal was written by a newer Wild Tray. Upgrade the tray to open it.")
    if found < 0 or bool(found) != bool(tables):
        raise Damaged("it is not a whole journal")
    return found


def damage_in(connection: sqlite3.Connection) -> str:
    """Reads every page, and names the first fault. It all runs inside SQLite, so other threads go on."""
    try:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            return "a page is broken"
        # SQLite's own check passes anything in the page that ends a long row.
        spoilt = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE NOT json_valid(body)" for table in _TABLES)
        return "a row is broken" if connection.execute(f"{spoilt} LIMIT 1").fetchone() else ""
    except sqlite3.Error as error:
        if is_damage(error) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
            return str(error)
        raise


def place_aside(file: Path) -> Path:
    """The folder to which a damaged `file` would go."""
    folders = (file.with_name(f"damaged-{number}") for number in itertools.count(1))
    return next(folder for folder in folders if not (folder / file.name).exists())


def set_aside(file: Path, folder: Path) -> None:
    """Moves the file and its log to `folder`. The file goes first: without its log it is an older game."""
    folder.mkdir(exist_ok=True)
    file.rename(folder / file.name)
    for suffix in LOG_SUFFIXES:
        with suppress(OSError):
            file.with_name(file.name + suffix).rename(folder / (file.name + suffix))


def remove_log(file: Path) -> None:
    """Deletes the write-ahead log, which SQLite would otherwise apply to the next file of that name."""
    for suffix in LOG_SUFFIXES:
        file.with_name(file.name + suffix).unlink(missing_ok=True)
