"""A copy of the journal that a restore will take: checked, and if need be made of all that can be read."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from tray.table.games import Games
from tray.table.store import database, rescue, soundness
from tray.table.store.rows import Unsaved
from tray.table.table import Table


class SoundCopy(NamedTuple):
    """One database, as bytes and as a connection. `notice` is empty unless the original is damaged."""

    file: IO[bytes]
    connection: sqlite3.Connection
    notice: str = ""


@contextmanager
def copy_of_table(table: Table) -> Iterator[SoundCopy]:
    """Copies the journal with the entries that the disk has not taken yet.

    If the copy shows damage, the table is told, so that it rescues its own journal.
    """
    with ExitStack() as scratch:
        try:
            with table.copying() as (journal, unsaved):
                copy = scratch.enter_context(_scratch(journal))
        except sqlite3.Error as error:
            table.heed(error)
            raise
        copy = _checked(copy, unsaved, table.games, scratch)
        if copy.notice:
            table.heed(database.Damaged(copy.notice))
        yield copy


@contextmanager
def copy_of_file(file: Path, games: Games) -> Iterator[SoundCopy]:
    """Copies a journal on which a tray may be running. Raises Damaged if no campaign can be read."""
    with ExitStack() as scratch:
        try:
            with closing(database.connect(file, "mode=ro")) as journal:
                database.checked_version(journal)
                copy = scratch.enter_context(_scratch(journal))
        except database.Damaged:
            copy = _salvaged(scratch.enter_context(file.open("rb")), None, games, scratch)
        else:
            copy = _checked(copy, None, games, scratch)
        yield copy


def _checked(copy: SoundCopy, unsaved: Unsaved | None, games: Games, scratch: ExitStack) -> SoundCopy:
    try:
        if unsaved:
            unsaved.write(copy.connection)
        soundness.check(copy.connection, games)
    except (database.Damaged, sqlite3.Error) as error:
        if not database.is_damage(error):
            raise
        return _salvaged(copy.file, unsaved, games, scratch)
    return copy


def _salvaged(damaged: IO[bytes], unsaved: Unsaved | None, games: Games, scratch: ExitStack) -> SoundCopy:
    copy = scratch.enter_context(_scratch(None))
    rescued = rescue.salvage(damaged, copy.connection, games)
    if unsaved:
        rescue.bring_up_to_date(copy.connection, unsaved, games)
    soundness.check(copy.connection, games)
    return copy._replace(notice=f"The journal is damaged, so this backup holds what could be read. {rescued}")


@contextmanager
def _scratch(original: sqlite3.Connection | None) -> Iterator[SoundCopy]:
    """A temporary database that has lost its name before anything is in it, so that a kill leaves nothing."""
    descriptor, name = tempfile.mkstemp(prefix="wild-tray-")
    path = Path(name)
    with ExitStack() as opened:
        # Windows cannot remove an open file, so there it goes only at the end.
        opened.callback(path.unlink, missing_ok=True)
        file = opened.enter_context(os.fdopen(descriptor, "r+b", buffering=0))
        filler, connection = (opened.enter_context(closing(database.connect(path))) for _ in range(2))
        for each in (filler, connection):
            each.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        with suppress(PermissionError):
            path.unlink()
        if original:
            original.backup(filler)
            _mark_as_without_log(file)
        yield SoundCopy(file, connection)


def _mark_as_without_log(file: IO[bytes]) -> None:
    """A copy's header still asks for a write-ahead log, which a file without a name cannot have."""
    file.seek(18)  # SQLite's write and read versions, a byte each. They are 2 with a log, and 1 without.
    file.write(b"\1\1")
