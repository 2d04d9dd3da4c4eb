"""`tray restore`: a backup in place of the stored game."""

import sqlite3
import sys
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from pathlib import Path
from typing import IO

import click

from tray.bridges.store import Store
from tray.cli import stored
from tray.cli.config import config_option
from tray.errors import TrayError
from tray.live.setup import save_setup
from tray.records import restore as restoring
from tray.table import database
from tray.table.table import Table


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@stored.data_option
@config_option
def restore(file: Path, data: Path | None, config_file: Path | None) -> None:
    """Replace the stored game with the backup in FILE, or - for standard input. Stop the tray first.

    The game that is replaced is kept as before-restore.zip in the data folder.
    """
    folder = stored.data_folder(data, config_file)
    if _in_use(folder / database.FILE_NAME):
        raise TrayError("The tray is running. Stop it first, or restore from its page.")
    with _opened(file) as source, restoring.checked(source, folder) as found, Table(folder) as table:
        done = restoring.restore(table, found, partial(save_setup, folder))
    Store(folder).forget_rolls()
    click.echo(
        f"Restored {done.campaign}. Sheets: {done.sheets}. Rolls: {done.rolls}. Photos: {done.photos}."
    )
    click.echo(f"The game before it is in {folder / restoring.SAFETY_COPY}.")


def _in_use(file: Path) -> bool:
    """Every open connection to a WAL file holds a shared lock on it."""
    try:
        with closing(database.connect(file, "mode=rw")) as journal:
            journal.executescript(
                "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            )
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _opened(file: Path) -> AbstractContextManager[IO[bytes]]:
    try:
        return nullcontext(sys.stdin.buffer) if file == stored.PIPE else file.open("rb")
    except OSError as error:
        cure = "Name the backup's .zip file, or give - and redirect the input."
        raise TrayError(f"{file} cannot be read ({error.strerror}). {cure}") from error
