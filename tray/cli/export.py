"""`tray export`: a campaign's rolls, for a spreadsheet or a program."""

from contextlib import closing
from pathlib import Path

import click

from tray.app.games import GAMES
from tray.cli import stored
from tray.cli.options import config_option, data_folder, data_option
from tray.errors import TrayError
from tray.records import export as exports
from tray.records.history import Filter
from tray.table.engine.commands import Switch
from tray.table.model.fields import tidy
from tray.table.seat import GM, PUBLIC
from tray.table.store import database
from tray.table.table import Table


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), default="-")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="Default: json if FILE ends in .json, else csv.",
)
@click.option("--campaign", metavar="NAME", help="Default: the one in play.")
@click.option("--session", type=click.IntRange(1, 1_000_000), help="Only this game session.")
@click.option("--public", is_flag=True, help="Only what the players may know.")
@data_option
@config_option
def export(
    file: Path,
    form: exports.Format | None,
    campaign: str | None,
    session: int | None,
    public: bool,
    data: Path | None,
    config_file: Path | None,
) -> None:
    """Write a campaign's rolls to FILE, or to standard output. The tray may be running."""
    form = form or ("json" if file.suffix.lower() == ".json" else "csv")
    folder = data_folder(data, config_file)
    with stored.reading_game(folder):
        with closing(database.connect(folder / database.FILE_NAME, "mode=ro")) as journal:
            if not database.checked_version(journal) or database.damage_in(journal):
                raise database.Damaged
        table = Table(folder, GAMES, read_only=True)
    with table:
        if campaign:
            _open(table, campaign)
        stored.write(exports.export(table, PUBLIC if public else GM, Filter(session), form), file)


def _open(table: Table, name: str) -> None:
    campaigns = table.state().campaigns
    named = [each for each in campaigns if each.name.casefold() == tidy(name).casefold()]
    if len(named) > 1:
        raise TrayError(f"{len(named)} campaigns are called {name!r}. Rename one on the tray's page.")
    if not named:
        raise TrayError(f"There is no campaign {name!r}. Use one of: {', '.join(c.name for c in campaigns)}.")
    table.do(Switch(named[0].id))
