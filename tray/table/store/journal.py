"""The stored game: entries, and the state that they led to. The table's lock guards every call."""

import logging
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec

from tray.errors import TrayError
from tray.table.games import Games
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, Shelf
from tray.table.store import database, rescue
from tray.table.store.database import Damaged
from tray.table.store.disk import Disk
from tray.table.store.entries import Entry, JournalHead
from tray.table.store.migration import read_any_version
from tray.table.store.rows import Key, Unsaved, put_head, read_head, read_records, read_roll
from tray.table.store.witness import Witness

_log = logging.getLogger(__name__)
_CACHED = 300
_MOST_IN_THE_LOG = 10
"""The log is emptied after so many commands, since one spoilt sector of it loses all that follow."""
_WAIT_FOR_READERS_MS = 5000
_FAILURES = (OSError, sqlite3.Error, TrayError)

Listing = Literal["listed", "open", "veiled"]

_CONDITIONS = {"listed": "listed", "open": "open", "veiled": "listed AND veil != 'open'"}


class Journal:
    """Rolls and entries are read as they are needed; all other records stay in memory.

    What the disk will not take is kept, and offered to it again. `damaged` asks `Caretaker` for a rescue.
    One that is `read_only` changes no file.
    """

    head: JournalHead
    records: dict[Key, Record]

    def __init__(self, folder: Path | None, games: Games, *, read_only: bool = False) -> None:
        self.games, self._disk = games, Disk(folder)
        self.file = self._disk.file
        self.problem = self._put_off = ""
        self.damaged = self._rescuing = False
        self._in_the_log = 1
        self._unsaved: dict[Key, Record | None] = {}
        self._unsaved_entries: dict[int, Entry] = {}
        self._cache: OrderedDict[tuple[str, int], Any] = OrderedDict()
        self._witness = Witness(None)
        try:
            if read_only:
                self._disk.detached = True
                self._disk.open_to_read()
                self._read()
            else:
                self._disk.claim()
                self._witness = Witness(folder)
                self._open()
        except BaseException:
            self._disk.close()
            raise

    def _open(self) -> None:
        try:
            self._open_to_write()
        except (OSError, sqlite3.Error) as error:
            self._fail(error)
            self._open_to_read()
        if not self._disk.detached:
            stored, self.head = self.head, self._witness.compare(self.head)
            if self._unsaved or self.head != stored:
                self._save()
            self._note()

    def _open_to_write(self) -> None:
        try:
            self._disk.open_to_write(check=True)
            self._read()
        except Damaged:
            assert self.file
            self.damaged = True
            self._disk.close_file()
            self._take_successor(rescue.prepare(self.file, self.games))
            self._read()

    def _open_to_read(self) -> None:
        self._disk.open_to_read()
        try:
            self._read()
        except Damaged:
            self._disk.close_file()
            self._disk.detached = self.damaged = True
            self._read()
        if self.damaged and self._disk.detached:
            self.damaged = False
            self._put_off = (
                "The journal is damaged, and cannot be rescued. Free some space, and restart the tray."
            )

    def _read(self) -> None:
        self.head, self.records, entries = read_any_version(self._disk.connection, self.games)
        # An old journal is upgraded by saving it, in one transaction. Until that works, it is as it was.
        if database.version(self._disk.connection) < database.VERSION:
            self._unsaved.update(self.records)
            self._unsaved_entries.update(entries)

    def close(self) -> None:
        """Closes the file without saving. Call `tend` first for a last attempt."""
        self._disk.close()

    @property
    def notice(self) -> str:
        """What has been lost or is damaged, and what to do about it."""
        return " ".join(filter(None, (self._put_off, self._witness.notice)))

    def dismiss_notice(self) -> None:
        """Clears the notices of past losses. Damage that still awaits a rescue goes on being reported."""
        self._witness.dismiss()

    def append(self, entry: Entry, records: Mapping[Key, Record | None], head: JournalHead) -> None:
        """Stores one command. Returns once the disk has synced, or has failed and `problem` says so."""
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
        self._note()
        if self._in_the_log >= _MOST_IN_THE_LOG:
            self._empty_log()

    def tend(self) -> None:
        """Offers the disk again what it has refused, and empties the log."""
        if self.problem:
            self._save()
            self._note()
        self._empty_log()
        self._witness.sync()

    def _note(self) -> None:
        """Tells the witness how far play has got, saved or not, so that the next start notices a loss."""
        if self._disk.on_file and not self._disk.detached:
            self._witness.note(self.head)

    def _save(self) -> None:
        if self._disk.detached:
            return
        try:
            if not self._disk.writable:
                self._disk.try_again()
            self.unsaved().write(self._disk.connection)
        except _FAILURES as error:
            self._fail(error)
            return
        self.problem, self._in_the_log = "", self._in_the_log + 1
        # A rescue does not read the log, so it needs these again.
        if not self._rescuing:
            self._unsaved.clear()
            self._unsaved_entries.clear()

    def _empty_log(self) -> None:
        with suppress(sqlite3.Error):
            if self._in_the_log and not self._rescuing and self._disk.empty_log():
                self._in_the_log = 0

    def _fail(self, error: Exception) -> None:
        self.heed(error)
        problem = (
            "The journal is damaged, and play is not saved until it has been rescued. Leave the tray on."
            if database.is_damage(error)
            else f"The game is not being saved ({_cause(error)}). Play goes on, but is lost if the tray is "
            "switched off. Free some space, or check the card and the data folder."
        )
        if problem != self.problem:
            _log.warning("%s", problem)
        self.problem = problem

    def heed(self, error: Exception) -> None:
        """Takes note of an error that a reader has met."""
        self.damaged |= database.is_damage(error) and self._disk.on_file and not self._disk.detached

    def unsaved(self, *, with_all_records: bool = False) -> Unsaved:
        """What the file still lacks. `with_all_records` adds the saved records, in case it has lost some."""
        records = self.records | self._unsaved if with_all_records else dict(self._unsaved)
        return Unsaved(self.head, records, tuple(self._unsaved_entries.values()))

    def reader(self) -> sqlite3.Connection:
        """What has been saved by now, on a connection of its own."""
        return self._disk.reader()

    def begin_rescue(self) -> bool:
        """Stops moving the log into the file, so that the file can be read. False if a reader prevents it."""
        try:
            self._rescuing = self._disk.empty_log()
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            self._rescuing = True
        return self._rescuing

    def end_rescue(self, rescued: rescue.Rescued) -> None:
        """Lays the game in memory over the rescued journal, and puts that in the damaged one's place."""
        assert self.file
        with closing(database.open_to_write(rescue.successor_of(self.file))) as successor:
            head = rescue.bring_up_to_date(successor, self.unsaved(with_all_records=True), self.games)
        self._take_successor(rescued._replace(sheets=sum(shelf == "sheet" for shelf, _ in self.records)))
        self.head = head

    def put_off_rescue(self, error: Exception) -> None:
        """Notes that the rescue has failed, and why. It will be tried again."""
        self._rescuing = False
        self._put_off = (
            f"The journal is damaged, and cannot be rescued yet ({_cause(error)}). Free some space, or "
            "download a backup, which holds all that can be read."
        )

    def _take_successor(self, rescued: rescue.Rescued) -> None:
        assert self.file
        aside = database.place_aside(self.file)
        self._witness.say(
            f"The journal was damaged, and is set aside in {aside.name} in the data folder. {rescued}"
        )
        self._replace_file(rescue.successor_of(self.file), aside)

    def replace_with(self, file: Path) -> None:
        """Moves a journal of today's version into this one's place at a stroke. Used ids stay used."""
        if not self._disk.writable:
            raise sqlite3.OperationalError("the data folder cannot be written")
        with closing(database.open_to_write(file)) as source:
            head, records = read_head(source).past(self.head.ids), read_records(source, self.games)
            put_head(source, head)
        if not self._disk.empty_log(_WAIT_FOR_READERS_MS):
            raise sqlite3.OperationalError("the journal is being copied")
        assert self.file
        rescue.remove_successor(self.file)
        self._replace_file(file)
        self.head, self.records = head, records
        self._witness.dismiss()

    def _replace_file(self, new: Path, old_to: Path | None = None) -> None:
        self._disk.replace_file(new, old_to)
        self.problem = self._put_off = ""
        self.damaged = self._rescuing = False
        for kept in (self._unsaved, self._unsaved_entries, self._cache):
            kept.clear()

    def get(self, shelf: Shelf, number: int) -> Record | None:
        """A record, saved or not. None if there is none, or if it is a roll that cannot be read."""
        if shelf != "roll":
            return self.records.get((shelf, number))
        if (shelf, number) in self._unsaved:
            return self._unsaved[shelf, number]
        roll: Roll | None = self._load("roll", number, "rolls", partial(read_roll, games=self.games))
        return roll

    def entry(self, number: int) -> Entry | None:
        """An entry, saved or not. None if there is none, or if it cannot be read."""
        decode = partial(msgspec.json.decode, type=Entry)
        return self._unsaved_entries.get(number) or self._load("entry", number, "entries", decode)

    def entry_by_key(self, key: str) -> Entry | None:
        """The entry that was made with this digest of an Idempotency-Key, if any."""
        for (number,) in self._rows("SELECT id FROM entries WHERE key = ?", key):
            return self.entry(number)
        return next((entry for entry in self._unsaved_entries.values() if entry.key == key), None)

    def rolls(
        self, campaign: int, listing: Listing, veils: tuple[str, ...], limit: int, since: int = 0
    ) -> list[Roll]:
        """Up to `limit` rolls of that listing and those veils, newest first, back to the place `since`."""
        unsaved = {number: roll for (shelf, number), roll in self._unsaved.items() if shelf == "roll"}
        rows = self._rows(
            f"SELECT place, id FROM rolls WHERE campaign = ? AND place >= ? AND {_CONDITIONS[listing]} "
            f"AND veil IN ({', '.join('?' * len(veils))}) ORDER BY place DESC, id DESC LIMIT ?",
            campaign,
            since,
            *veils,
            limit + len(unsaved),
        )
        places = [row for row in rows if row[1] not in unsaved] + [
            (roll.place, roll.id)
            for roll in unsaved.values()
            if isinstance(roll, Roll) and roll.campaign == campaign and roll.veil in veils
            if getattr(roll, listing) and roll.place >= since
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
                self.heed(Damaged(f"a stored {what} cannot be read"))
        return None

    def _remember(self, key: tuple[str, int], value: Any) -> Any:
        self._cache[key] = value
        self._cache.move_to_end(key)
        if len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return value

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._disk.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._fail(error)
        return []


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
