"""Reads what can still be read of a damaged journal. It never writes to it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET

from tray.table.model.campaign import Campaign
from tray.table.model.changes import made_again
from tray.table.model.games import Games
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, Shelf
from tray.table.store import database
from tray.table.store.entries import SECRET_IDS, Entry, JournalHead
from tray.table.store.rows import Key, read_roll, upgraded

_Body = TypeVar("_Body")
_Fields = dict[str, Any]


def rolls(file: Path, games: Games) -> Iterator[Roll]:
    """From both ends, each as far as the damage."""
    last, decode = -1, partial(read_roll, games=games)
    for roll in _readable(file, "SELECT body FROM rolls ORDER BY id", decode):
        last = roll.id
        yield roll
    yield from _readable(file, f"SELECT body FROM rolls WHERE id > {last} ORDER BY id DESC", decode)


def head(file: Path) -> JournalHead:
    """A blank one, if it cannot be read."""
    query = "SELECT body FROM records WHERE shelf = 'head'"
    return next(_readable(file, query, partial(msgspec.json.decode, type=JournalHead)), JournalHead())


def records(file: Path, games: Games) -> list[Record]:
    """Campaigns and sheets. Where their own rows are gone, the entries give them again."""
    found: dict[Key, Record] = {}

    def keep(shelf: Shelf, body: _Fields) -> None:
        # Entries and rows of version 1 lack a sheet's game. Upgrading leaves a newer record as it is.
        campaign = found.get(("campaign", body.get("campaign", 0)))
        record = upgraded(shelf, body, games, campaign and campaign.game)
        found[shelf, record.id] = record

    query = "SELECT body FROM entries ORDER BY id"
    for entry in _readable(file, query, partial(msgspec.json.decode, type=Entry)):
        for change in (*entry.changes, *entry.effects):
            with suppress(LookupError, TypeError, AttributeError, msgspec.DecodeError):
                if change.shelf == "roll":
                    continue
                if change.path:
                    found[change.shelf, change.id] = made_again(found[change.shelf, change.id], change)
                elif change.after is UNSET:
                    del found[change.shelf, change.id]
                else:
                    keep(change.shelf, change.after)
    shelves: tuple[Shelf, ...] = ("campaign", "sheet")
    for shelf in shelves:
        query = f"SELECT body FROM records WHERE shelf = '{shelf}'"
        for body in _readable(file, query, partial(msgspec.json.decode, type=_Fields)):
            with suppress(msgspec.DecodeError):
                keep(shelf, body)
    return list(found.values())


def past(head: JournalHead, record: Record) -> JournalHead:
    """A head with nothing to undo, whose ids come after the record's."""
    name = "secret_roll" if record.id > SECRET_IDS else record.SHELF
    entry = record.entry if isinstance(record, Roll) else record.opened if isinstance(record, Campaign) else 0
    ids = {name: max(getattr(head, name), record.id), "entry": max(head.entry, entry)}
    return msgspec.structs.replace(head, undoable=(), redoable=(), **ids)


def _readable(file: Path, query: str, decode: Callable[[bytes], _Body]) -> Iterator[_Body]:
    with suppress(sqlite3.Error), closing(database.connect(file, "mode=ro")) as connection:
        connection.text_factory = bytes
        # Lets SQLite read on in a file that is shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        for (body,) in connection.execute(query):
            with suppress(msgspec.DecodeError, TypeError, UnicodeError):
                yield decode(body)
