"""Replaces the game with a backup's. Nothing changes until all of the backup has been checked.

One rename, that of the journal, decides a restore. One that is cut off before it never happened, and one that
is cut off after it is finished at the next start, from what is still in the scratch folder.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from tray.durable import stream_durably, sync_file, sync_folder, write_durably
from tray.errors import TrayError
from tray.live import setup
from tray.records.backups import kept
from tray.records.backups.audit import audit
from tray.records.backups.backup import FOLDERS, backup_of_table
from tray.records.backups.manifest import Contents
from tray.records.backups.unpack import unpack
from tray.table.games import Games
from tray.table.model.errors import Conflict, Invalid
from tray.table.store import database
from tray.table.table import Table

_SCRATCH, _BEGUN = "restoring", "begun.json"


class Restored(msgspec.Struct, frozen=True):
    """`campaign` is the one now in play. The counts are of all campaigns."""

    campaign: str
    campaigns: int
    sheets: int
    rolls: int
    photos: int


class Aftermath(NamedTuple):
    """What a restore changes outside the journal.

    Each of `reassigned_sheets` is an id that now names another character or none, so its player must give it
    up.
    """

    setup: setup.Setup | None
    reassigned_sheets: list[int]


Follow = Callable[[Aftermath], object]
"""It may be called twice for one restore."""


def stage(file: IO[bytes], folder: Path, games: Games) -> Contents:
    """Unpacks and checks a backup inside the data `folder`, from where its files can be moved into place."""
    scratch = folder / _SCRATCH
    try:
        with _or_nothing_restored():
            discard(folder)
            scratch.mkdir(parents=True)
            manifest = unpack(file, scratch)
            contents = audit(scratch, games, manifest)
            for name in FOLDERS if manifest.with_photos else ():
                (scratch / name).mkdir(exist_ok=True)
            if _setup(scratch):
                sync_file(scratch / setup.FILE_NAME)
            sync_file(scratch / database.FILE_NAME)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    return contents


def discard(folder: Path) -> None:
    """Removes what was staged.

    The mark that a restore has begun goes first. With the mark there and the staged journal gone, `finish`
    would take the restore to be decided.
    """
    scratch = folder / _SCRATCH
    if scratch.exists():
        (scratch / _BEGUN).unlink(missing_ok=True)
        sync_folder(scratch)
        shutil.rmtree(scratch, ignore_errors=True)


def restore(table: Table, contents: Contents, follow: Follow) -> Restored:
    """Puts the staged backup in place. The game that it replaces is kept as a safety copy."""
    folder = table.folder
    assert folder
    try:
        with _or_nothing_restored():
            _swap_journal(table, folder)
    finally:
        finish(folder, follow)
    photos = sum(1 for _ in (folder / "photos").glob("*"))
    return Restored(
        table.state().campaign.name, len(contents.campaigns), contents.sheets, contents.rolls, photos
    )


def _swap_journal(table: Table, folder: Path) -> None:
    scratch = folder / _SCRATCH
    with Table(scratch, table.games, read_only=True) as staged:
        theirs = _names(staged)
    table.catch_up()
    safety_copy = kept.place_for_safety_copy(folder)
    copied = _keep(table, safety_copy)
    with table.standing_still():
        if table.head.entry != copied:
            _keep(table, safety_copy)
        reassigned_sheets = sorted({number for number, _ in theirs ^ _names(table)})
        write_durably(scratch / _BEGUN, msgspec.json.encode(reassigned_sheets))
        table.restore(scratch / database.FILE_NAME)


def finish(folder: Path, follow: Follow) -> None:
    """Completes a restore whose journal is in place, and clears away any other."""
    scratch = folder / _SCRATCH
    try:
        if (scratch / _BEGUN).exists() and not (scratch / database.FILE_NAME).exists():
            follow(Aftermath(_setup(scratch), msgspec.json.decode((scratch / _BEGUN).read_bytes())))
            for name in (each for each in FOLDERS if (scratch / each).exists()):
                shutil.rmtree(folder / name, ignore_errors=True)
                (scratch / name).rename(folder / name)
            sync_folder(folder)
    except OSError as error:
        raise Conflict(
            f"The game is restored, but not yet its photos ({error.strerror}). Check the card, and restart "
            "the tray."
        ) from error
    with suppress(OSError):
        discard(folder)


def _keep(table: Table, file: Path) -> int:
    """Writes a safety copy, and returns the id of the last entry that it holds."""
    contents, chunks = backup_of_table(table)
    stream_durably(file, chunks)
    return contents.entry


def _names(table: Table) -> set[tuple[int, str]]:
    return {(number, sheet.name) for number, sheet in table.state().sheets.items()}


def _setup(scratch: Path) -> setup.Setup | None:
    try:
        return setup.load_setup(scratch) if (scratch / setup.FILE_NAME).exists() else None
    except (TrayError, UnicodeError, RecursionError) as error:
        raise Invalid(
            f"That backup's {setup.FILE_NAME} is damaged or from a newer Wild Tray. Zip it without that file."
        ) from error


@contextmanager
def _or_nothing_restored() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise Conflict(
            f"Nothing was restored ({cause}). Check the data folder and its free space."
        ) from error
