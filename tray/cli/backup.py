"""`tray backup`: everything in one file."""

import sys
from datetime import datetime
from pathlib import Path

import click

from tray.app.games import GAMES
from tray.cli import stored
from tray.cli.options import config_option, data_folder, data_option
from tray.errors import TrayError
from tray.records.backups.backup import backup_of_folder


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), default=".")
@data_option
@config_option
def backup(file: Path, data: Path | None, config_file: Path | None) -> None:
    """Save every campaign, the photos and the set-up as one zip file. The tray may be running.

    FILE may be a folder, for a dated name in it, or - for standard output.
    """
    folder = data_folder(data, config_file)
    if file == stored.PIPE and sys.stdout.isatty():
        raise TrayError("A backup is not text. Redirect it, as in: tray backup - > tray.zip")
    if file != stored.PIPE and file.is_dir():
        file /= f"wild-tray-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    with stored.reading_game(folder):
        contents, chunks = backup_of_folder(folder, GAMES)
    stored.write(chunks, file)
    if contents.notice:
        click.echo(f"Warning: {contents.notice}", err=True)
    if file != stored.PIPE:
        click.echo(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB), and checked it.")
