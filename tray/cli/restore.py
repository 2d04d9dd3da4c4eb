"""`tray restore`: a backup in place of the stored game."""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO

import click

from tray.app.games import GAMES
from tray.bridges.store import BridgeStore
from tray.cli import stored
from tray.cli.options import config_option, data_folder, data_option
from tray.errors import TrayError
from tray.live.setup import save_setup
from tray.records.backups import restore as restoring
from tray.records.backups.kept import SAFETY_COPY
from tray.server.seats import Seats
from tray.table.store import disk
from tray.table.table import Table


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@data_option
@config_option
def restore(file: Path, data: Path | None, config_file: Path | None) -> None:
    """Replace the stored game with the backup in FILE, or - for standard input. Stop the tray first.

    The game that is replaced is kept as before-restore.zip in the data folder, beside any earlier ones.
    """
    folder = data_folder(data, config_file)
    _check_stopped(folder)
    follow = partial(_follow, folder)
    restoring.finish(folder, follow)
    with _opened(file) as source:
        contents = restoring.stage(source, folder, GAMES)
    with Table(folder, GAMES) as table:
        done = restoring.restore(table, contents, follow)
    click.echo(
        f"Restored {done.campaign}. Sheets: {done.sheets}. Rolls: {done.rolls}. Photos: {done.photos}."
    )
    click.echo(f"The game before it is in {folder / SAFETY_COPY}.")


def _follow(folder: Path, aftermath: restoring.Aftermath) -> None:
    Seats(folder).vacate(aftermath.reassigned_sheets)
    BridgeStore(folder, {}).forget_rolls()
    if aftermath.setup:
        save_setup(folder, aftermath.setup)


def _check_stopped(folder: Path) -> None:
    """Refuses a running tray without opening the table, which would write to the folder."""
    try:
        if (folder / disk.LOCK_NAME).exists() and (claim := disk.claim(folder)):
            claim.release()
    except disk.InUse as error:
        raise TrayError("The tray is running. Stop it first, or restore from its page.") from error


def _opened(file: Path) -> AbstractContextManager[IO[bytes]]:
    try:
        return nullcontext(sys.stdin.buffer) if file == stored.PIPE else file.open("rb")
    except OSError as error:
        cure = "Name the backup's .zip file, or give - and redirect the input."
        raise TrayError(f"{file} cannot be read ({error.strerror}). {cure}") from error
