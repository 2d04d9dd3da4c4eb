"""Proves that an unpacked journal can be played on, before it replaces the one that is in use."""

from contextlib import closing
from pathlib import Path

from tray.records.backups.manifest import Contents, Manifest, contents_of
from tray.records.backups.unpack import Newer
from tray.table.games import Games
from tray.table.model.errors import Invalid
from tray.table.seat import GM, PUBLIC
from tray.table.store import database, soundness
from tray.table.table import Table


def audit(folder: Path, games: Games, manifest: Manifest) -> Contents:
    """Counts what the backup in `folder` holds. An older journal is brought up to date."""
    file = folder / database.FILE_NAME
    if not file.exists():
        raise Invalid(f"That backup has lost its {file.name}. Use the file as the tray made it.")
    try:
        with closing(database.connect(file)) as journal:
            if database.version(journal) > database.VERSION:
                raise Newer
            soundness.check(journal, games)
            contents = contents_of(journal, games, manifest, sum(1 for _ in (folder / "photos").glob("*")))
        with Table(folder, games) as table:
            table.view(GM)
            table.view(PUBLIC)
            if not table.storage().saved:
                raise OSError("the backup could not be brought up to date")
    except (Newer, OSError):
        raise
    # What the types let through can still make no sense to the rules, in any number of ways.
    except Exception as error:
        cause = f" ({error})" if isinstance(error, database.Damaged) else ""
        raise Invalid(f"That backup's journal is damaged{cause}. Use an older backup.") from error
    return contents
