"""Replaces the game with a backup's. Nothing changes until all of the backup has been checked."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from tray.durable import stream_durably
from tray.errors import TrayError
from tray.live import setup
from tray.records.audit import audit
from tray.records.backup import FOLDERS, backup
from tray.records.unpack import unpack
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.games import Games
from tray.table.store import database
from tray.table.table import Table

SAFETY_COPY = "before-restore.zip"
_one_at_a_time = threading.Lock()


class Restored(msgspec.Struct, frozen=True):
    """`campaign` is the one now in play. The counts are of all campaigns."""

    campaign: str
    campaigns: int
    sheets: int
    rolls: int
    photos: int


class Checked(msgspec.Struct, frozen=True):
    folder: Path
    rolls: int
    setup: setup.Setup | None


@contextmanager
def checked(file: IO[bytes], folder: Path, games: Games) -> Iterator[Checked]:
    """A backup, unpacked inside the data `folder`, from where its files can be moved into place."""
    scratch = folder / "restoring"
    with _one_at_a_time:
        try:
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(parents=True)
            unpack(file, scratch)
            yield Checked(scratch, audit(scratch, games), _setup(scratch))
        except OSError as error:
            cause = error.strerror or error
            raise Conflict(
                f"Nothing was restored ({cause}). Check the data folder and its free space."
            ) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _setup(scratch: Path) -> setup.Setup | None:
    try:
        return setup.load_setup(scratch) if (scratch / setup.FILE_NAME).exists() else None
    except (TrayError, UnicodeError, RecursionError) as error:
        raise Invalid(
            f"That backup's {setup.FILE_NAME} is damaged or from a newer Wild Tray. Zip it again without."
        ) from error


def restore(table: Table, found: Checked, adopt: Callable[[setup.Setup], object]) -> Restored:
    """The game that is replaced is kept as a backup in the data folder. `adopt` takes over the set-up."""
    folder = found.folder.parent
    table.catch_up()
    with table.reading() as journal:
        chunks = backup(journal, folder)
    stream_durably(folder / SAFETY_COPY, chunks)
    with ExitStack() as undo:
        for name in FOLDERS:
            for old, new in (
                (folder / name, found.folder / f"old-{name}"),
                (found.folder / name, folder / name),
            ):
                if old.exists():
                    old.rename(new)
                    undo.callback(new.rename, old)
        table.restore(found.folder / database.FILE_NAME)
        undo.pop_all()
    if found.setup:
        adopt(found.setup)
    state, photos = table.state(), sum(1 for _ in (folder / "photos").glob("*"))
    return Restored(state.campaign.name, len(state.campaigns), len(state.sheets), found.rolls, photos)
