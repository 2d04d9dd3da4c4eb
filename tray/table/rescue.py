"""Reads what can still be read of a damaged journal. It never writes to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET

from tray.table import database
from tray.table.campaign import Campaign
from tray.table.changes import Change, Record, plain
from tray.table.entries import SECRET_IDS, Entry, Head
from tray.table.rolls import Roll
from tray.table.sheets import Sheet

_Body = TypeVar("_Body")
_KINDS: dict[str, type[Record]] = {"campaign": Campaign, "sheet": Sheet}


def rolls(file: Path) -> Iterator[Roll]:
    """From both ends, each as far as the damage."""
    last = -1
    for roll in _readable(file, "SELECT body FROM rolls ORDER BY id", Roll):
        last = roll.id
        yield roll
    yield from _readable(file, f"SELECT body FROM rolls WHERE id > {last} ORDER BY id DESC", Roll)


def head(file: Path) -> Head:
    return next(_readable(file, "SELECT body FROM records WHERE shelf = 'head'", Head), Head())


def records(file: Path) -> list[Record]:
    """Campaigns and sheets. Where their own rows are gone, the entries give them again."""
    replayed: dict[tuple[str, int], dict[str, Any]] = {}
    for entry in _readable(file, "SELECT body FROM entries ORDER BY id", Entry):
        for change in (*entry.changes, *entry.effects):
            if change.shelf in _KINDS:
                with suppress(KeyError, TypeError, msgspec.ValidationError):
                    _replay(replayed, change)
    found: dict[tuple[str, int], Record] = {}
    for (shelf, number), fields in replayed.items():
        with suppress(msgspec.ValidationError):
            found[shelf, number] = msgspec.convert(fields, _KINDS[shelf])
    for shelf, kind in _KINDS.items():
        query = f"SELECT body FROM records WHERE shelf = '{shelf}'"
        found |= {(shelf, record.id): record for record in _readable(file, query, kind)}
    return list(found.values())


def _replay(records: dict[tuple[str, int], dict[str, Any]], change: Change) -> None:
    key = (change.shelf, change.id)
    if not change.path and change.after is UNSET:
        del records[key]
    elif not change.path:
        records[key] = plain(msgspec.structs.asdict(msgspec.convert(change.after, _KINDS[change.shelf])))
    else:
        *outer, last = change.path
        holder = records[key][outer[0]] if outer else records[key]
        if change.delta:
            holder[last] += change.delta
        elif change.after is UNSET:
            del holder[last]
        else:
            holder[last] = change.after


def past(head: Head, record: Record) -> Head:
    """A head with nothing to undo, whose ids come after the record's."""
    name = "secret_roll" if record.id > SECRET_IDS else record.SHELF
    entry = record.entry if isinstance(record, Roll) else record.opened if isinstance(record, Campaign) else 0
    ids = {name: max(getattr(head, name), record.id), "entry": max(head.entry, entry)}
    return msgspec.structs.replace(head, undoable=(), redoable=(), **ids)


def _readable(file: Path, query: str, kind: type[_Body]) -> Iterator[_Body]:
    with suppress(sqlite3.Error), closing(database.connect(file, "mode=ro")) as connection:
        connection.text_factory = bytes
        # Lets SQLite read on in a file that is shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        for (body,) in connection.execute(query):
            with suppress(msgspec.DecodeError, TypeError, UnicodeError):
                yield msgspec.json.decode(body, type=kind)
