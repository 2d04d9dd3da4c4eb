"""The stored game: entries, and the state that they led to. The table's lock guards every call."""

import logging
import sqlite3
from collections import Counter, OrderedDict
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import msgspec

from tray.errors import TrayError
from tray.table.model.games import Games
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, Shelf
from tray.table.store import database, rescue
from tray.table.store.database import Damaged
from tray.table.store.entries import Entry, JournalHead
from tray.table.store.migration import Migrated, migrated
from tray.table.store.rows import Key, as_text, put_head, put_record, read_head, read_records, read_roll

_log = logging.getLogger(__name__)
_CACHED = 300

Listing = Literal["listed", "open", "veiled"]

_ID_FIELDS = ("entry", "campaign", "sheet", "roll", "secret_roll")
_CONDITIONS = {"listed": "listed", "open": "open", "veiled": "listed AND veil != 'open'"}


class Journal:
    """Campaigns and sheets stay in memory; rolls and entries are read as they are needed.

    What the disk will not take is kept, and offered to it again with each new entry.
    """

    def __init__(self, folder: Path | None, games: Games) -> None:
        self.games = games
        self.file = folder / database.FILE_NAME if folder else None
        self.problem = self.notice = ""
        self._unsaved: dict[Key, Record | None] = {}
        self._unsaved_entries: dict[int, Entry] = {}
        self._cache: OrderedDict[tuple[str, int], Any] = OrderedDict()
        self._writable, self._whole, self._rescued = True, True, False
        try:
            try:
                self._start(database.open_to_write(self.file))
            except Damaged:
                self._rescue()
                self._start(database.open_to_write(self.file))
        except (OSError, sqlite3.Error) as error:
            assert self.file
            self._writable = False
            self._fail(error)
            connection, self._whole = database.open_to_read(self.file)
            try:
                self._start(connection)
            except Damaged:
                self._whole = False
                self._start(database.open_to_write(None))

    def _start(self, connection: sqlite3.Connection) -> None:
        try:
            self.head, self.records, entries = _read(connection, self.games)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        # An old journal is upgraded by saving it, in one transaction. Until that works, it is as it was.
        if database.version(connection) < database.VERSION:
            self._unsaved.update(self.records)
            self._unsaved_entries.update(entries)
            self._save()

    def _rescue(self) -> None:
        """Sets the damaged file aside, for a new one with all that can be read of it but its entries."""
        assert self.file
        # The new journal is whole before anything moves, so a power cut only starts the rescue over.
        scratch = self.file.with_name("rescued.sqlite")
        for leftover in scratch.parent.glob(f"{scratch.name}*"):
            leftover.unlink()
        head, counts = rescue.head(self.file), Counter[str]()
        with closing(database.open_to_write(scratch)) as fresh, fresh:
            fresh.execute("BEGIN")
            for record in chain(rescue.records(self.file, self.games), rescue.rolls(self.file, self.games)):
                head = rescue.past(head, record)
                counts[record.SHELF] += 1
                put_record(fresh, (record.SHELF, record.id), record)
            put_head(fresh, head)
        aside = database.set_aside(self.file)
        scratch.rename(self.file)
        self.notice = (
            f"The journal was damaged, and is set aside in {aside.parent.name} in the data folder. "
            f"{counts['sheet']} sheets and {counts['roll']} rolls were rescued. "
            "Restore a backup if anything is missing."
        )
        _log.warning("%s", self.notice)

    def _rescue_in_play(self) -> None:
        """What is in memory is newer than anything that can be rescued."""
        self._connection.close()
        self._connection, self._writable = database.open_to_write(None), False
        self._rescue()
        self._connection.close()
        self._connection, self._writable = database.open_to_write(self.file), True
        self._unsaved.update(self.records)
        self.head = msgspec.structs.replace(self.head, undoable=(), redoable=())
        self._save()

    def close(self) -> None:
        self._connection.close()

    def append(self, entry: Entry, records: Mapping[Key, Record | None], head: JournalHead) -> None:
        """Returns once the disk has synced, or has failed and `problem` says so."""
        self._unsaved_entries[entry.id] = entry
        self._remember(("entry", entry.id), entry)
        self.head = head
        self._unsaved.update(records)
        for key, record in records.items():
            if key[0] == "roll":
                self._remember(key, record)
            elif record:
                self.records[key] = record
            else:
                self.records.pop(key, None)
        self._save()

    def _save(self) -> None:
        if not self._whole:
            return
        try:
            if not self._writable:
                self._reopen()
            self._write(self._connection)
        except (OSError, sqlite3.Error, TrayError) as error:
            self._fail(error)
        else:
            self._unsaved.clear()
            self._unsaved_entries.clear()
            self.problem = ""

    def _reopen(self) -> None:
        """Tries again a disk that took no writes at the start."""
        assert self.file
        seen = read_head(self._connection)
        # While a reader is open, SQLite shares its read-only map of the log with every other connection.
        self._connection.close()
        try:
            self._connection = database.open_to_write(self.file)
        except (OSError, sqlite3.Error, TrayError):
            self._connection, _ = database.open_to_read(self.file)
            raise
        if read_head(self._connection) != seen:
            # A disk that came late holds another game, which this one must not overwrite.
            self._connection.close()
            self._connection, self._whole = database.open_to_write(None), False
            raise sqlite3.OperationalError("the data folder has only now appeared: restart the tray")
        self._writable = True

    def copy(self) -> sqlite3.Connection:
        """The whole journal in memory, with what the disk has not taken."""
        copy = database.connect(None)
        self._connection.backup(copy)
        self._write(copy)
        return copy

    def _write(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # A commit that reported a failure may have reached the disk all the same.
            rows = ((entry.id, entry.key, as_text(entry)) for entry in self._unsaved_entries.values())
            connection.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
            for key, record in self._unsaved.items():
                put_record(connection, key, record)
            put_head(connection, self.head)
            if database.version(connection) < database.VERSION:
                connection.execute(f"PRAGMA user_version = {database.VERSION}")

    def _fail(self, error: Exception) -> None:
        if database.is_damage(error) and self._writable and not self._rescued:
            self._rescued = True
            with suppress(OSError, sqlite3.Error, Damaged):
                return self._rescue_in_play()
        cause = getattr(error, "strerror", None) or error
        problem = (
            f"The game is not being saved ({cause}). Play goes on, but is lost if the tray is switched off. "
            "Free some space, or check the card and the data folder."
        )
        if problem != self.problem:
            _log.warning("%s", problem)
        self.problem = problem
        return None

    def get(self, shelf: Shelf, number: int) -> Record | None:
        if shelf != "roll":
            return self.records.get((shelf, number))
        if (shelf, number) in self._unsaved:
            return self._unsaved[shelf, number]
        roll: Roll | None = self._load("roll", number, "rolls", partial(read_roll, games=self.games))
        return roll

    def entry(self, number: int) -> Entry | None:
        decode = partial(msgspec.json.decode, type=Entry)
        return self._unsaved_entries.get(number) or self._load("entry", number, "entries", decode)

    def entry_by_key(self, key: str) -> Entry | None:
        for (number,) in self._rows("SELECT id FROM entries WHERE key = ?", key):
            return self.entry(number)
        return next((entry for entry in self._unsaved_entries.values() if entry.key == key), None)

    def rolls(self, campaign: int, listing: Listing, veils: tuple[str, ...], limit: int) -> list[Roll]:
        """Newest first."""
        unsaved = {number: roll for (shelf, number), roll in self._unsaved.items() if shelf == "roll"}
        rows = self._rows(
            f"SELECT place, id FROM rolls WHERE campaign = ? AND {_CONDITIONS[listing]} "
            f"AND veil IN ({', '.join('?' * len(veils))}) ORDER BY place DESC, id DESC LIMIT ?",
            campaign,
            *veils,
            limit + len(unsaved),
        )
        places = [row for row in rows if row[1] not in unsaved] + [
            (roll.place, roll.id)
            for roll in unsaved.values()
            if isinstance(roll, Roll) and roll.campaign == campaign and roll.veil in veils
            if getattr(roll, listing)
        ]
        found = (self.get("roll", number) for _, number in sorted(places, reverse=True)[:limit])
        return [roll for roll in found if isinstance(roll, Roll)]

    def _load(self, what: str, number: int, table: str, decode: Callable[[str], Any]) -> Any:
        if (what, number) in self._cache:
            self._cache.move_to_end((what, number))
            return self._cache[what, number]
        for (body,) in self._rows(f"SELECT body FROM {table} WHERE id = ?", number):
            try:
                return self._remember((what, number), decode(body))
            except msgspec.DecodeError:
                self.notice = f"A stored {what} is damaged and is left out. Restore a backup if you miss it."
        return None

    def _remember(self, key: tuple[str, int], value: Any) -> Any:
        self._cache[key] = value
        self._cache.move_to_end(key)
        if len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return value

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._fail(error)
        with suppress(sqlite3.Error):
            return self._connection.execute(query, values).fetchall()
        return []

    def replace_with(self, file: Path) -> None:
        """Takes over another journal's content in one transaction. Ids given so far stay used."""
        # Opening it as a journal brings it up to today's version.
        Journal(file.parent, self.games).close()
        with closing(database.open_to_write(file)) as source:
            head, records = read_head(source), read_records(source, self.games)
            head = msgspec.structs.replace(
                head, **{name: max(getattr(head, name), getattr(self.head, name)) for name in _ID_FIELDS}
            )
            put_head(source, head)
            if not self._writable:
                raise sqlite3.OperationalError("the data folder cannot be written")
            source.backup(self._connection)
        self.head, self.records, self.problem, self.notice = head, records, "", ""
        for kept in (self._unsaved, self._unsaved_entries, self._cache):
            kept.clear()


def _read(connection: sqlite3.Connection, games: Games) -> Migrated:
    """The head and records of a journal of any version."""
    try:
        if database.version(connection) == 1:
            return migrated(connection, games)
        return Migrated(read_head(connection), read_records(connection, games), {})
    except (msgspec.DecodeError, KeyError, TypeError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code not in (None, sqlite3.SQLITE_ERROR) and not database.is_damage(error):
            raise
        raise Damaged(f"its records cannot be read: {error}") from error
