"""`tray seat`: reopens the GM's seat."""

from pathlib import Path

import click

from tray.cli.options import config_option, data_folder, data_option
from tray.server.seats import OPEN_MINUTES, ask_to_reopen


@click.command()
@data_option
@config_option
def seat(data: Path | None, config_file: Path | None) -> None:
    """Reopen the GM's seat, for a lost or new tablet. The tray need not be stopped."""
    ask_to_reopen(data_folder(data, config_file))
    click.echo(f"The GM's seat is open for {OPEN_MINUTES} minutes. Open the page, and take it.")
