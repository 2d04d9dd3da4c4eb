"""What a journal must be for a restore to take it. A backup is held to the same when it is made."""

import sqlite3
from contextlib import closing
from datetime import datetime

import msgspec

from tray.table.games import Games
from tray.table.model.campaign import Campaign
from tray.table.model.rolls import Roll
from tray.table.model.values import Record
from tray.table.store import database
from tray.table.store.database import Damaged
from tray.table.store.entries import SECRET_IDS, Entry, JournalHead, counter_of
from tray.table.store.migration import read_any_version
from tray.table.store.rows import Key, read_roll, roll_row

_SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
MOST_ID = 2**52


def check(journal: sqlite3.Connection, games: Games) -> None:
    """Reads every page and every row, and raises Damaged at the first that is wrong."""
    try:
        _check_structure(journal)
        head, records, _ = read_any_version(journal, games)
        _check_head(head, records)
        for row in journal.execute("SELECT * FROM rolls"):
            roll = read_roll(row[-1], games)
            placed = roll.id <= head.ids[counter_of(roll)] and row[:-1] == roll_row(roll)[:-1]
            _require(is_sound(roll) and placed, f"roll {roll.id} is wrong")
        for number, body in journal.execute("SELECT id, body FROM entries"):
            entry = msgspec.json.decode(body, type=Entry)
            _require(is_sound(entry) and number == entry.id <= head.entry, f"entry {number} is wrong")
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as error:
        raise Damaged("a row cannot be read") from error
    except sqlite3.Error as error:
        if database.is_damage(error):
            raise Damaged(str(error)) from error
        raise


def is_sound(stored: Record | Entry) -> bool:
    """Checks what decoding does not: that ids are in range, faces are 1 to 6, and an entry has a command."""
    if not 0 < stored.id < MOST_ID:
        return False
    if isinstance(stored, Roll):
        return all(1 <= die.face <= 6 for handful in stored.handfuls for die in handful.thrown)
    return not isinstance(stored, Entry) or "do" in stored.command


def _check_structure(journal: sqlite3.Connection) -> None:
    """A trigger or a view of someone else's would run inside the tray from then on."""
    with closing(database.open_to_write(None)) as fresh:
        _require(_schema(journal) == _schema(fresh), "its tables are not a journal's")
    _require(journal.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",), "a page is broken")


def _schema(journal: sqlite3.Connection) -> list[list[str]]:
    return [" ".join(row).split() for row in journal.execute(_SCHEMA)]


def _check_head(head: JournalHead, records: dict[Key, Record]) -> None:
    _require(any(isinstance(record, Campaign) for record in records.values()), "it has no campaign")
    _require(bool(datetime.fromisoformat(head.at).tzinfo), "its time has no zone")
    ids = head.ids.values()
    _require(0 <= min(ids) <= max(ids) < MOST_ID and head.roll < SECRET_IDS, "its ids are out of range")
    for (shelf, number), record in records.items():
        opened = record.opened if isinstance(record, Campaign) else 0
        _require(0 < number <= head.ids[shelf] and opened <= head.entry, f"{shelf} {number} is out of place")


def _require(sound: bool, otherwise: str) -> None:
    if not sound:
        raise Damaged(otherwise)
