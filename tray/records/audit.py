"""Proves that an unpacked journal can be played on, before it replaces the one that is in use."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import msgspec

from tray.records.unpack import Newer
from tray.table.model.campaign import Campaign
from tray.table.model.errors import Invalid
from tray.table.model.games import Games
from tray.table.model.values import Record
from tray.table.seat import GM, PUBLIC
from tray.table.store import database
from tray.table.store.entries import SECRET_IDS, Entry, JournalHead
from tray.table.store.migration import migrated
from tray.table.store.rows import Key, read_head, read_records, read_roll, roll_row
from tray.table.table import Table

_SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
_MOST_ID = 2**52


def audit(folder: Path, games: Games) -> int:
    """Returns how many rolls the journal in `folder` lists. An older one is brought up to date."""
    file = folder / database.FILE_NAME
    if not file.exists():
        raise Invalid(f"That backup has lost its {file.name}. Use the file as the tray made it.")
    try:
        with closing(database.connect(file)) as journal:
            if database.version(journal) > database.VERSION:
                raise Newer
        with closing(database.open_to_write(file)) as journal:
            _check_structure(journal)
            old = database.version(journal) == 1
            head = read_head(journal)
            _check_head(head, migrated(journal, games).records if old else read_records(journal, games))
            listed = _check_rolls(journal, head, games)
            _check_entries(journal, head)
        with Table(folder, games) as table:
            table.view(GM)
            table.view(PUBLIC)
    except (Newer, OSError):
        raise
    # What the types let through can still make no sense to the rules, in any number of ways.
    except Exception as error:
        raise Invalid(
            f"That backup's journal is damaged ({str(error)[:100]}). Use an older backup."
        ) from error
    return listed


def _check_structure(journal: sqlite3.Connection) -> None:
    """A trigger or a view of someone else's would run inside the tray from then on."""
    with closing(database.open_to_write(None)) as fresh:
        _require(_schema(journal) == _schema(fresh), "its tables are not a journal's")
    _require(journal.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",), "an index is wrong")


def _schema(journal: sqlite3.Connection) -> list[list[str]]:
    return [" ".join(row).split() for row in journal.execute(_SCHEMA)]


def _check_head(head: JournalHead, records: dict[Key, Record]) -> None:
    _require(any(isinstance(record, Campaign) for record in records.values()), "it has no campaign")
    _require(bool(datetime.fromisoformat(head.at).tzinfo), "its time has no zone")
    ids = (head.entry, head.campaign, head.sheet, head.roll, head.secret_roll)
    _require(0 <= min(ids) <= max(ids) < _MOST_ID and head.roll < SECRET_IDS, "its ids are out of range")
    for (shelf, number), record in records.items():
        opened = record.opened if isinstance(record, Campaign) else 0
        _require(
            0 < number <= getattr(head, shelf) and opened <= head.entry, f"{shelf} {number} is out of place"
        )


def _check_rolls(journal: sqlite3.Connection, head: JournalHead, games: Games) -> int:
    listed = 0
    for row in journal.execute("SELECT * FROM rolls"):
        roll = read_roll(row[-1], games)
        last = head.secret_roll if roll.id > SECRET_IDS else head.roll
        faces = (die.face for handful in roll.handfuls for die in handful.thrown)
        sound = all(1 <= face <= 6 for face in faces)
        _require(sound and roll.id <= last and row[:-1] == roll_row(roll)[:-1], f"roll {roll.id} is wrong")
        listed += roll.listed
    return listed


def _check_entries(journal: sqlite3.Connection, head: JournalHead) -> None:
    for number, body in journal.execute("SELECT id, body FROM entries"):
        entry = msgspec.json.decode(body, type=Entry)
        _require(number == entry.id <= head.entry and "do" in entry.command, f"entry {number} is wrong")


def _require(sound: bool, otherwise: str) -> None:
    if not sound:
        raise database.Damaged(otherwise)
