"""The bridges' own file: their settings, and what they have sent. No backup holds it."""

import logging
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

_log = logging.getLogger(__name__)

FILE_NAME = "bridges.sqlite"
_VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE settings (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE sent (target TEXT, roll INTEGER, mark TEXT, digest TEXT, PRIMARY KEY (target, roll));
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""
_REMEMBERED = 1000


class SentRoll(NamedTuple):
    """`digest` tells whether the roll has changed since. `mark` may be the id of its message."""

    mark: str
    digest: str


def _read(body: bytes, defaults: Mapping[str, object]) -> dict[str, object]:
    stored = msgspec.json.decode(body, type=dict[str, Any])
    known = {
        key: msgspec.convert(stored[key], type(defaults[key])) for key in stored.keys() & defaults.keys()
    }
    return {**defaults, **stored, **known}


class BridgeStore:
    """With no folder, or a disk that fails, it remembers what it can until the tray is switched off.

    `values` holds the bridges' settings. Each is read as the type of its default, and one that has no
    default is kept as it is.
    """

    def __init__(self, folder: Path | None, defaults: Mapping[str, object]) -> None:
        self._file = folder / FILE_NAME if folder else None
        self._lock = threading.RLock()
        self._recent: OrderedDict[tuple[str, int], SentRoll | None] = OrderedDict()
        self.values, self.problem = defaults, ""
        self._unreadable = False
        self._unsaved: dict[object, tuple[str, tuple[object, ...]]] = {}
        if not self._file or not self._file.exists():
            return
        try:
            with self._opened(self._file) as connection:
                for (body,) in connection.execute("SELECT body FROM settings"):
                    self.values = _read(body, defaults)
        except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
            _log.warning("The bridges' file cannot be read: %s", error)
            self._unreadable = True
            self.problem = "The stored settings cannot be read. Enter them again."

    def save(self, changed: Mapping[str, object]) -> None:
        """Stores these values beside the others, all or none of them."""
        with self._lock:
            self.values = {**self.values, **changed}
            self._write("settings", "REPLACE INTO settings VALUES (0, ?)", msgspec.json.encode(self.values))

    def sent(self, target: str, roll: int) -> SentRoll | None:
        """What was last noted of a roll. `target` names a bridge's far end."""
        with self._lock:
            if (target, roll) in self._recent:
                return self._recent[target, roll]
            rows = []
            if (
                self._file
                and self._file.exists()
                and not self._unreadable
                and "all sent" not in self._unsaved
            ):
                with suppress(OSError, sqlite3.Error), self._opened(self._file) as connection:
                    query = "SELECT mark, digest FROM sent WHERE target = ? AND roll = ?"
                    rows = connection.execute(query, (target, roll)).fetchall()
        return SentRoll(*rows[0]) if rows else None

    def note(self, target: str, roll: int, sent: SentRoll | None) -> None:
        """Remembers what was sent of a roll, or forgets it if `sent` is None. It is written at once."""
        with self._lock:
            self._recent[target, roll] = sent
            if len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        if sent:
            self._write((target, roll), "REPLACE INTO sent VALUES (?, ?, ?, ?)", target, roll, *sent)
        else:
            self._write((target, roll), "DELETE FROM sent WHERE target = ? AND roll = ?", target, roll)

    def forget_rolls(self) -> None:
        """Forgets all that was sent. After a restore the same ids may name other rolls."""
        with self._lock:
            self._recent.clear()
        if self._file and self._file.exists() and not self._unreadable:
            self._write("all sent", "DELETE FROM sent")

    def _write(self, what: object, statement: str, *values: object) -> None:
        """The statement takes the place of an unsaved one about the same thing."""
        with self._lock:
            self._unsaved.pop(what, None)
            self._unsaved[what] = statement, values
            self.save_again()

    def save_again(self) -> bool:
        """Writes all that the disk has yet to take, and says whether that changed `problem`."""
        with self._lock:
            before = self.problem
            try:
                if self._file and self._unsaved:
                    self._commit(self._file)
                    self.problem = ""
                self._unsaved.clear()
            except (OSError, sqlite3.Error) as error:
                self.problem = "These settings are lost when the tray is switched off. Check the card."
                if self.problem != before:
                    _log.warning("The bridges' file cannot be written: %s", error)
            return self.problem != before

    def _commit(self, file: Path) -> None:
        if self._unreadable:
            file.replace(file.with_suffix(".unreadable"))
            self._unreadable = False
        with self._opened(file) as connection, connection:
            connection.execute("BEGIN")
            for statement, values in self._unsaved.values():
                connection.execute(statement, values)

    @staticmethod
    @contextmanager
    def _opened(file: Path) -> Iterator[sqlite3.Connection]:
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            # A forgotten secret is overwritten, not only unlinked.
            connection.execute("PRAGMA secure_delete = ON")
            # A commit is the removal of SQLite's own journal, which only EXTRA syncs.
            connection.execute("PRAGMA synchronous = EXTRA")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > _VERSION:
                raise sqlite3.DatabaseError("they are from a newer Wild Tray")
            if not version:
                connection.executescript(_SCHEMA)
            yield connection
