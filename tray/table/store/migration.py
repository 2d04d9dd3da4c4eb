"""Reads a journal of version 1 as today's. It writes nothing: the journal saves the result in one go."""

import sqlite3
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from tray.table.games import Games
from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, difference
from tray.table.model.sheets import Sheet
from tray.table.model.values import Record
from tray.table.store import database
from tray.table.store.entries import Entry, JournalHead
from tray.table.store.rows import Key, read_head, read_records, upgraded

_Body = dict[str, Any]


class Migrated(NamedTuple):
    """`entries` are those that undo or redo can still reach, with their changes in today's terms."""

    head: JournalHead
    records: dict[Key, Record]
    entries: dict[int, Entry]


def read_any_version(connection: sqlite3.Connection, games: Games) -> Migrated:
    """The head, and every record but the rolls. Raises Damaged if they cannot be read."""
    try:
        if database.version(connection) == 1:
            return _migrated(connection, games)
        return Migrated(read_head(connection), read_records(connection, games), {})
    except (msgspec.DecodeError, KeyError, TypeError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code not in (None, sqlite3.SQLITE_ERROR) and not database.is_damage(error):
            raise
        raise database.Damaged("its campaigns or sheets cannot be read") from error


def _migrated(connection: sqlite3.Connection, games: Games) -> Migrated:
    """Walks back through the entries in their old form, and takes the differences anew in the new one."""
    head, past = read_head(connection), _Past(connection, games)
    records = {key: record for key in past.bodies if (record := past.record(key))}
    entries: dict[int, Entry] = {}
    reached = {*head.undoable, *head.redoable}
    for number, body in connection.execute("SELECT id, body FROM entries ORDER BY id DESC"):
        if number < min(reached, default=number + 1):
            break
        try:
            entry = msgspec.json.decode(body, type=Entry)
            effects = past.rewind(entry.effects)
            entries[number] = replace(entry, effects=effects, changes=past.rewind(entry.changes))
        except (msgspec.DecodeError, LookupError, TypeError):
            # Undo could not have got past a damaged entry either.
            break
        if number in reached:
            reached.update(entry.undoes)
    undoable, redoable = (tuple(n for n in stack if n in entries) for stack in (head.undoable, head.redoable))
    return Migrated(
        replace(head, undoable=undoable, redoable=redoable, deeds_since=head.entry + 1), records, entries
    )


class _Past:
    """The records' old JSON, as it stood after the entries that have not yet been rewound."""

    def __init__(self, connection: sqlite3.Connection, games: Games) -> None:
        self._connection, self._games = connection, games
        rows = connection.execute("SELECT shelf, id, body FROM records WHERE shelf != 'head'")
        self.bodies: dict[Key, _Body | None] = {(s, n): msgspec.json.decode(body) for s, n, body in rows}
        self._games_played = {
            number: campaign.game
            for shelf, number in self.bodies
            if shelf == "campaign" and (campaign := self.record((shelf, number)))
        }

    def record(self, key: Key) -> Record | None:
        body = self._body(key)
        if body is None:
            return None
        game = self._game_of(body.get("campaign", 0)) if key[0] == "sheet" else None
        record: Record = upgraded(key[0], body, self._games, game)
        return record

    def rewind(self, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        """Takes back `changes`, which name each record in one run, and returns them in today's terms."""
        found: list[Change] = []
        for key, group in groupby(changes, lambda change: (change.shelf, change.id)):
            after = self.record(key)
            for change in group:
                self._take_back(key, change, after)
            found += difference(self.record(key), after)
        return tuple(found)

    def _take_back(self, key: Key, change: Change, after: Record | None) -> None:
        body = self.bodies[key]
        if not change.path or body is None:
            self.bodies[key] = None if change.before is UNSET else change.before
            return
        *outer, last = change.path
        holder = body.setdefault(outer[0], {}) if outer else body
        if change.delta and isinstance(after, Sheet | Campaign):
            # A counter at its default is not in the JSON.
            holder[last] = (asdict(after) | self._games.form.written(after))[last] - change.delta
        elif change.before is UNSET:
            holder.pop(last, None)
        else:
            holder[last] = change.before

    def _body(self, key: Key) -> _Body | None:
        if key not in self.bodies:
            row = self._connection.execute("SELECT body FROM rolls WHERE id = ?", key[1:]).fetchone()
            self.bodies[key] = msgspec.json.decode(row[0]) if row and key[0] == "roll" else None
        return self.bodies[key]

    def _game_of(self, number: int) -> str | None:
        # A campaign whose start was undone is there again by the time that its sheets are.
        if number not in self._games_played and (campaign := self.record(("campaign", number))):
            self._games_played[number] = campaign.game
        return self._games_played.get(number)
