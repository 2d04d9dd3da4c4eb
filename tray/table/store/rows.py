"""How records and entries lie in the journal's tables."""

import sqlite3
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from tray.table.games import Games
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, Shelf
from tray.table.store import database
from tray.table.store.entries import Entry, JournalHead

Key = tuple[Shelf, int]

PUT_ROLL = "REPLACE INTO rolls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
PUT_ENTRY = "REPLACE INTO entries VALUES (?, ?, ?)"


class _RollBody(msgspec.Struct):
    """Version 1 stored a roll bare. Each is upgraded as it is read, so that opening stays quick."""

    version: int = 1
    roll: msgspec.Raw = msgspec.Raw()


class Unsaved(NamedTuple):
    """What a journal's file may lack of the game in memory. A record that is None has gone."""

    head: JournalHead
    records: Mapping[Key, Record | None]
    entries: tuple[Entry, ...]

    def write(self, connection: sqlite3.Connection) -> None:
        """In one transaction, which also makes the journal one of today's version."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # These replace, since a commit that reported a failure may have reached the disk all the same.
            connection.executemany(PUT_ENTRY, ((each.id, each.key, as_text(each)) for each in self.entries))
            for key, record in self.records.items():
                put_record(connection, key, record)
            put_head(connection, self.head)
            if database.version(connection) < database.VERSION:
                connection.execute(f"PRAGMA user_version = {database.VERSION}")

    def lay_over(self, reader: sqlite3.Connection) -> None:
        """Makes the table `rolls` show the unsaved rolls too, for this connection alone."""
        rolls = {number: roll for (shelf, number), roll in self.records.items() if shelf == Roll.SHELF}
        if not rolls:
            return
        # Without the bodies, since SQLite would read each one for every search.
        *columns, _ = (name for _, name, *_ in reader.execute("PRAGMA table_info(rolls)"))
        searched, marks = ", ".join(columns), ", ".join("?" * len(columns))
        reader.execute(f"CREATE TEMP TABLE unsaved AS SELECT {searched} FROM rolls LIMIT 0")
        rows = (roll_row(roll)[:-1] for roll in rolls.values() if isinstance(roll, Roll))
        reader.executemany(f"INSERT INTO unsaved VALUES ({marks})", rows)
        stored = f"SELECT {searched} FROM main.rolls WHERE id NOT IN ({', '.join(map(str, rolls))})"
        reader.execute(f"CREATE TEMP VIEW rolls AS {stored} UNION ALL SELECT * FROM unsaved")


def put_record(connection: sqlite3.Connection, key: Key, record: Record | None) -> None:
    """Writes a record or, with None, deletes it."""
    if isinstance(record, Roll):
        connection.execute(PUT_ROLL, roll_row(record))
    elif record:
        connection.execute("REPLACE INTO records VALUES (?, ?, ?)", (*key, as_text(record)))
    elif key[0] == "roll":
        connection.execute("DELETE FROM rolls WHERE id = ?", key[1:])
    else:
        connection.execute("DELETE FROM records WHERE shelf = ? AND id = ?", key)


def put_head(connection: sqlite3.Connection, head: JournalHead) -> None:
    """Writes the head, as a row of the table that holds campaigns and sheets."""
    connection.execute("REPLACE INTO records VALUES ('head', 0, ?)", (as_text(head),))


def roll_row(roll: Roll) -> tuple[object, ...]:
    """Its row in the table `rolls`. `faces` lists the dice that the camera was sure of, as in "red*6"."""
    verdict = roll.verdict
    result = {True: "success", False: "failure", None: None}[verdict.succeeded]
    outcome = "" if roll.doubtful else " ".join(filter(None, (result, verdict.tally.event)))
    faces = " ".join(
        f"{die.colour}{'*' if die.wild else ''}{die.face}"
        for handful in roll.handfuls
        if not handful.unclear and not handful.sent_by
        for die in handful.thrown
        if die.source == "camera" and not die.doubt
    )
    listing = (roll.id, roll.campaign, roll.place, roll.listed, roll.open, roll.veil)
    body = as_text({"version": database.VERSION, "roll": roll})
    return (*listing, roll.session, roll.at, roll.label.who, outcome, faces, body)


def read_roll(body: str | bytes, games: Games) -> Roll:
    """A roll from its row's body, of any version. Raises msgspec.DecodeError if that is damaged."""
    stored = msgspec.json.decode(body, type=_RollBody)
    roll: Roll = (
        upgraded("roll", msgspec.json.decode(body), games)
        if stored.version == 1
        else msgspec.json.decode(stored.roll, type=games.types["roll"])
    )
    return roll


def upgraded(shelf: Shelf, body: dict[str, Any], games: Games, game: str | None = None) -> Any:
    """A record of version 1 as it is now. Raises msgspec.DecodeError if it is damaged."""
    try:
        return msgspec.convert(games.upgrade(shelf, body, game), games.types[shelf])
    except (AttributeError, LookupError, TypeError) as error:
        raise msgspec.DecodeError(f"it is not a {shelf} of version 1") from error


def read_head(connection: sqlite3.Connection) -> JournalHead:
    """The stored head, or a blank one for a new journal."""
    for (body,) in connection.execute("SELECT body FROM records WHERE shelf = 'head'"):
        return msgspec.json.decode(body, type=JournalHead)
    return JournalHead()


def read_records(connection: sqlite3.Connection, games: Games) -> dict[Key, Record]:
    """Every campaign and sheet of a journal of today's version."""
    rows = connection.execute("SELECT shelf, body FROM records WHERE shelf != 'head'").fetchall()
    records = (msgspec.json.decode(body, type=games.types[shelf]) for shelf, body in rows)
    return {(record.SHELF, record.id): record for record in records}


def as_text(value: object) -> str:
    """The value as JSON, for a row's body."""
    return msgspec.json.encode(value).decode()
