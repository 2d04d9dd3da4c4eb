"""Makes a sound journal of all that can still be read of a damaged one, to which it never writes."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tray.durable import sync_file
from tray.table.games import Games
from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, made_again
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.model.values import Record, Shelf
from tray.table.store import database
from tray.table.store.entries import Entry, JournalHead, counter_of
from tray.table.store.pages import Row, rows_in
from tray.table.store.rows import (
    PUT_ENTRY,
    Key,
    Unsaved,
    put_head,
    put_record,
    read_head,
    read_records,
    read_roll,
    upgraded,
)
from tray.table.store.soundness import is_sound
from tray.table.store.witness import counted

_FILE_NAME = "rescued.sqlite"
_SPOILT = (LookupError, TypeError, AttributeError, ValueError, OverflowError, msgspec.DecodeError)
_Fields = dict[str, Any]


class Rescued(NamedTuple):
    """How much a rescue has saved. `lost` counts the rolls that the old index named, but that are gone."""

    sheets: int
    rolls: int
    lost: int

    def __str__(self) -> str:
        were = "was" if self.lost == 1 else "were"
        lost = f"At least {counted(self.lost, 'roll')} {were}" if self.lost else "No roll is known to be"
        return f"{counted(self.sheets, 'sheet')} and {counted(self.rolls, 'roll')} were rescued. {lost} lost."


def successor_of(file: Path) -> Path:
    """Where the rescued journal waits to take the place of `file`."""
    return file.with_name(_FILE_NAME)


def need_room(file: Path) -> None:
    """Raises OSError rather than let a rescue fill the disk on which play is being saved."""
    if shutil.disk_usage(file.parent).free < file.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def prepare(file: Path, games: Games) -> Rescued:
    """Makes the successor of `file`. It is whole before anything moves, so a power cut only starts over."""
    successor = successor_of(file)
    remove_successor(file)
    try:
        with file.open("rb") as damaged, closing(database.connect(successor)) as fresh:
            rescued = salvage(damaged, fresh, games)
        sync_file(successor)
    except BaseException:
        remove_successor(file)
        raise
    return rescued


def finish_interrupted(file: Path) -> None:
    """Completes a rescue that was cut off after it had moved the damaged file away."""
    successor = successor_of(file)
    if successor.exists() and not file.exists():
        database.remove_log(file)
        successor.rename(file)


def remove_successor(file: Path) -> None:
    """Clears away what a rescue that did not finish has left."""
    for leftover in file.parent.glob(f"{_FILE_NAME}*"):
        leftover.unlink()


def salvage(damaged: IO[bytes], fresh: sqlite3.Connection, games: Games) -> Rescued:
    """Fills the empty database `fresh`, without syncing. Nothing in the result can be undone."""
    fresh.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {database.schema()} BEGIN;")
    found = _Salvage(fresh, games)
    for row in rows_in(damaged):
        with suppress(*_SPOILT):
            found.take(row)
    rescued = found.finish()
    fresh.execute("COMMIT")
    return rescued


def bring_up_to_date(rescued: sqlite3.Connection, unsaved: Unsaved, games: Games) -> JournalHead:
    """Lays the game in memory, with all its records, over what was rescued. Returns the new head."""
    head = _without_a_past(unsaved.head.past(read_head(rescued).ids))
    records = dict.fromkeys(read_records(rescued, games)) | dict(unsaved.records)
    Unsaved(head, records, unsaved.entries).write(rescued)
    return head


def _without_a_past(head: JournalHead) -> JournalHead:
    """Any earlier entry or deed may be lost, so neither an undo nor a correction may count on them."""
    return replace(head, undoable=(), redoable=(), deeds_since=head.entry + 1)


class _Salvage:
    """Rolls and entries go straight into the new journal. The other records are gathered first."""

    def __init__(self, fresh: sqlite3.Connection, games: Games) -> None:
        self._fresh, self._games = fresh, games
        self._ids, self._at = JournalHead().ids, ""
        self._records: dict[Key, Record] = {}
        self._bodies: list[tuple[Any, _Fields]] = []
        self._latest_rolls: dict[int, Roll] = {}
        self._indexed: set[int] = set()

    def take(self, row: Row) -> None:
        """A page does not say which table it belongs to, but the shape of a row does."""
        match row:
            case Row(None, (b"head", 0, bytes(body))):
                head = msgspec.json.decode(body, type=JournalHead)
                self._ids, self._at = head.past(self._ids).ids, head.at
            case Row(None, (bytes(shelf), int(), bytes(body))):
                self._bodies.append((shelf.decode(), msgspec.json.decode(body, type=_Fields)))
            case Row(None, (int(), int(), int(number), bytes(), _, _, _, _, same)) if number == same:
                self._indexed.add(number)
            case Row(int(number), (None, _, bytes(body))):
                self._take_entry(number, body)
            case Row(int(number), (None, *_, bytes(body))):
                self._take_roll(number, body)

    def _take_entry(self, number: int, body: bytes) -> None:
        entry = msgspec.json.decode(body, type=Entry)
        if entry.id == number and is_sound(entry):
            self._fresh.execute(PUT_ENTRY, (number, entry.key, body.decode()))
            self._count("entry", number)

    def _take_roll(self, number: int, body: bytes) -> None:
        roll = read_roll(body, self._games)
        if roll.id == number and is_sound(roll):
            self._keep(roll)
            self._count("entry", roll.entry)
            latest = self._latest_rolls.get(roll.campaign, roll)
            self._latest_rolls[roll.campaign] = max(latest, roll, key=lambda each: each.place)

    def _keep(self, record: Record) -> None:
        put_record(self._fresh, (record.SHELF, record.id), record)
        self._count(counter_of(record), record.id)

    def _count(self, counter: str, number: int) -> None:
        self._ids[counter] = max(self._ids[counter], number)

    def finish(self) -> Rescued:
        """Where a record's own row is gone, the entries give it again."""
        for (body,) in self._fresh.execute("SELECT body FROM entries ORDER BY id"):
            entry = msgspec.json.decode(body, type=Entry)
            self._at = entry.at
            for change in (each for each in (*entry.changes, *entry.effects) if each.shelf != Roll.SHELF):
                with suppress(*_SPOILT):
                    self._replay(change)
        for shelf, fields in sorted(self._bodies, key=lambda each: each[0] != Campaign.SHELF):
            with suppress(*_SPOILT):
                self._gather(shelf, fields)
        for number, roll in self._latest_rolls.items():
            scene = replace(roll.facts.scene, id=number, name="Rescued campaign", session=roll.session)
            self._records.setdefault((Campaign.SHELF, number), replace(scene, opened=roll.place))
        for record in filter(is_sound, self._records.values()):
            self._keep(record)
            self._count("entry", record.opened if isinstance(record, Campaign) else 0)
        at = self._at or datetime.now().astimezone().isoformat(timespec="seconds")
        put_head(self._fresh, _without_a_past(JournalHead(at=at).past(self._ids)))
        listed = {number for (number,) in self._fresh.execute("SELECT id FROM rolls WHERE listed")}
        sheets = sum(isinstance(record, Sheet) for record in self._records.values())
        return Rescued(sheets, len(listed), len(self._indexed - listed))

    def _replay(self, change: Change) -> None:
        key = (change.shelf, change.id)
        if change.path:
            self._records[key] = made_again(self._records[key], change)
        elif change.after is UNSET:
            del self._records[key]
        else:
            self._gather(change.shelf, change.after)

    def _gather(self, shelf: Shelf, fields: _Fields) -> None:
        try:
            record = msgspec.convert(fields, self._games.types[shelf])
        except msgspec.ValidationError:
            # Version 1 did not name a sheet's game.
            campaign = self._records.get((Campaign.SHELF, fields.get("campaign", 0)))
            record = upgraded(shelf, fields, self._games, campaign and campaign.game)
        self._records[shelf, record.id] = record
