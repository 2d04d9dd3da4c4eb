"""The journal's one connection, through a disk that fails or comes late, and a file that is replaced."""

import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

import filelock

from tray.durable import sync_folder
from tray.errors import TrayError
from tray.table.store import database, rescue
from tray.table.store.database import Damaged
from tray.table.store.rows import read_head

LOCK_NAME = "tray.lock"
_READ_ONLY = "mode=ro"
_WITHOUT_LOG = "immutable=1"


class InUse(TrayError):
    """Another table has the data folder open."""


def claim(folder: Path) -> filelock.BaseFileLock | None:
    """Keeps other processes off the folder until the lock is released. None if the disk is failing."""
    lock = filelock.FileLock(folder / LOCK_NAME, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except filelock.Timeout as error:
        raise InUse(
            f"Another tray is using {folder}. Stop it first, or name another folder with --data."
        ) from error
    except OSError:
        return None
    return lock


class Disk:
    """`connection` is always open: if not on the file, then on an empty journal in memory.

    Unless it is `writable`, the file may be opened for writing later. Once `detached`, it never is: it holds
    more than the game in play was started from, and must not be overwritten.
    """

    def __init__(self, folder: Path | None) -> None:
        self.file = folder / database.FILE_NAME if folder else None
        self.connection = database.open_to_write(None)
        self.writable, self.detached = not folder, False
        self._reader_mode: str | None = None
        self._claim: filelock.BaseFileLock | None = None

    @property
    def on_file(self) -> bool:
        """Whether the connection shows the file."""
        return self._reader_mode is not None

    def close(self) -> None:
        """Closes the connection, and frees the data folder for another process."""
        self.connection.close()
        if self._claim:
            self._claim.release()

    def claim(self) -> None:
        """Locks the data folder. Raises InUse if another process has it."""
        if self.file and not self._claim:
            self._claim = claim(self.file.parent)

    def close_file(self) -> None:
        """Falls back on an empty journal in memory.

        Closing the last connection also empties the file's log.
        """
        self._use(database.open_to_write(None), None)

    def open_to_write(self, *, check: bool = False) -> None:
        """Opens or makes the file. With `check`, raises Damaged for a small journal with a fault anywhere."""
        if self.file:
            rescue.finish_interrupted(self.file)
            self._use(database.open_to_write(self.file, check=check), _READ_ONLY)
            self.writable = True

    def open_to_read(self) -> None:
        """Opens the file on a disk that takes no writes. If any of it is out of reach, sets `detached`."""
        assert self.file
        self.close_file()
        has_log = _has_content(self.file.with_name(f"{self.file.name}-wal"))
        # A reader needs a shared-memory file, which such a disk may refuse. "immutable" skips it and the log.
        for mode in (_READ_ONLY, _WITHOUT_LOG):
            with suppress(sqlite3.Error, Damaged), ExitStack() as opening:
                connection = database.connect(self.file, mode)
                opening.callback(connection.close)
                if database.checked_version(connection):
                    opening.pop_all()
                    self._use(connection, mode)
                    self.detached |= has_log and mode == _WITHOUT_LOG
                    return
        self.detached |= has_log or _has_content(self.file)

    def try_again(self) -> None:
        """Opens for writing a disk that took no writes before."""
        self.claim()
        seen = read_head(self.connection)
        # While a reader is open, SQLite shares its read-only map of the log with every other connection.
        self.close_file()
        try:
            self.open_to_write()
        except (OSError, sqlite3.Error, TrayError):
            self.open_to_read()
            raise
        if read_head(self.connection) != seen:
            self.close_file()
            self.detached = True
            raise sqlite3.OperationalError("the data folder has only now appeared: restart the tray")

    def reader(self) -> sqlite3.Connection:
        """A connection that goes on showing this moment, and holds no writer up."""
        reader = database.connect(self.file if self._reader_mode else None, self._reader_mode or "")
        try:
            if not self._reader_mode:
                self.connection.backup(reader)
            reader.execute("PRAGMA temp_store = MEMORY")
            reader.execute("BEGIN")
            database.version(reader)
        except BaseException:
            reader.close()
            raise
        return reader

    def empty_log(self, patience_ms: int = 0) -> bool:
        """Moves the write-ahead log into the file. False if a reader still needs it."""
        (usual,) = self.connection.execute("PRAGMA busy_timeout").fetchone()
        self.connection.execute(f"PRAGMA busy_timeout = {patience_ms}")
        try:
            busy, *_ = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {usual}")
        return not busy

    def replace_file(self, new: Path, old_to: Path | None = None) -> None:
        """`new` is a closed journal on the same disk. The old file goes to the folder `old_to`, if any.

        Otherwise one rename replaces it, and its log must be empty by now.
        """
        assert self.file
        self.close_file()
        try:
            if old_to:
                database.set_aside(self.file, old_to)
            database.remove_log(self.file)
            new.replace(self.file)
        except OSError:
            self.open_to_read()
            raise
        # From here on the new file is the game, whatever the disk does next.
        try:
            sync_folder(self.file.parent)
            self.open_to_write()
        except (OSError, sqlite3.Error):
            self.open_to_read()

    def _use(self, connection: sqlite3.Connection, reader_mode: str | None) -> None:
        self.connection.close()
        self.connection, self._reader_mode, self.writable = connection, reader_mode, False


def _has_content(file: Path) -> bool:
    try:
        return file.stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True
