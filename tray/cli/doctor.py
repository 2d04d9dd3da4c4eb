"""`tray doctor`: tries each part of the tray, and says what to do about every fault."""

import textwrap
from itertools import chain
from pathlib import Path

import click

from tray.app.config import find_config, load_config
from tray.app.examine import (
    Finding,
    examine_camera,
    examine_journal,
    examine_lights,
    examine_network,
    examine_power,
    examine_storage,
)
from tray.cli.options import config_option
from tray.lights.pins import pi_model

_COLOURS = {"ok": "green", "look": "cyan", "skip": None, "note": "yellow", "FAULT": "red"}
_MARGIN = " " * 17


@click.command()
@click.option("--camera", metavar="pi|usb:N|none|FILE", help="Try this camera, not the configured one.")
@click.option("--data", type=click.Path(path_type=Path), help="Try this data folder, not the configured one.")
@config_option
def doctor(camera: str | None, data: Path | None, config_file: Path | None) -> None:
    """Check the camera, focus, light, LEDs, storage, power and network. Put a few dice in the tray first."""
    config_file = config_file or find_config()
    config = load_config(config_file)
    folder = data or config.storage.folder
    click.echo(f"Computer: {pi_model() or 'not a Raspberry Pi'}\nSettings: {config_file or 'the defaults'}\n")
    faults = 0
    for finding in chain(
        examine_camera(camera or config.camera.source, config.camera.mains_hz, folder),
        examine_lights(config.lights),
        examine_storage(folder, config.storage.photos_mb),
        examine_journal(folder),
        examine_power(),
        examine_network(config.server),
    ):
        _print(finding)
        faults += finding.mark == "FAULT"
    if faults:
        raise click.ClickException(
            f"{faults} {'fault' if faults == 1 else 'faults'} to put right, marked above."
        )
    click.echo("\nNo fault found.")


def _print(finding: Finding) -> None:
    lines = textwrap.wrap(finding.words, 80 - len(_MARGIN), break_long_words=False, break_on_hyphens=False)
    mark = click.style(f"{finding.mark:6}", fg=_COLOURS[finding.mark])
    click.echo(f"{mark} {finding.topic:9} " + f"\n{_MARGIN}".join(lines))
