"""Backups, snapshots and restores."""

import msgspec

from tray.durable import read_in_chunks
from tray.records.backups.backup import backup_of_table
from tray.records.backups.backups import CheckedBackup, KeptBackups
from tray.records.backups.manifest import MOST_BYTES
from tray.records.backups.restore import Restored
from tray.server.api import Call, File, Routes, Upload
from tray.table.model.fields import Name

routes = Routes()
_ZIP = "application/zip"


class WhichBackup(msgspec.Struct, frozen=True):
    """`kept` is the id of one that the tray keeps. Without it, the body is the backup."""

    kept: Name | None = None


@routes.get("/backup", who="gm", gives=_ZIP)
def make_backup(call: Call) -> File:
    """Every campaign, the photos and the set-up, in one file. It holds no seat and no bridge's secret."""
    call.table.catch_up(5)
    contents, chunks = backup_of_table(call.table)
    return File(chunks, _ZIP, f"wild-tray-{contents.made[:10]}.zip")


@routes.post("/backup", most_bytes=MOST_BYTES)
def restore_backup(call: Call, body: Upload) -> Restored:
    """Replaces the whole game with a backup. A bad or newer one is refused before anything changes."""
    return call.backups.restore_at_once(body)


@routes.post("/restore", most_bytes=MOST_BYTES)
def check_backup(call: Call, query: WhichBackup, body: Upload) -> CheckedBackup:
    """Checks a backup and says what it holds. Nothing changes until its ticket is used."""
    if query.kept is None:
        return call.backups.check(body)
    with call.backups.open(query.kept) as file:
        return call.backups.check(file)


@routes.post("/restore/{ticket}")
def restore_checked(call: Call, ticket: Name) -> Restored:
    """Replaces the whole game with the backup that was checked."""
    return call.backups.restore(ticket)


@routes.delete("/restore")
def cancel_restore(call: Call) -> None:
    """Drops the backup that was checked."""
    call.backups.cancel()


@routes.get("/backups", who="gm")
def kept_backups(call: Call) -> KeptBackups:
    """The snapshots, and the safety copy from before each restore."""
    return call.backups.listed()


@routes.get("/backups/{kept}", who="gm", gives=_ZIP)
def kept_backup(call: Call, kept: Name) -> File:
    """A snapshot or a safety copy, as a file."""
    return File(read_in_chunks(call.backups.open(kept)), _ZIP, kept)


@routes.delete("/backups/{kept}")
def delete_kept_backup(call: Call, kept: Name) -> None:
    """Deletes a snapshot or a safety copy."""
    call.backups.delete(kept)


@routes.delete("/storage/notice")
def dismiss_notice(call: Call) -> None:
    """The GM has read what was lost. Until then the notice outlasts restarts."""
    call.table.dismiss_notice()
