"""`tray doctor`: tries each part of the tray, and says what to do about every fault."""

import textwrap
from functools import partial
from itertools import chain
from pathlib import Path

import click

from tray.app import fault_report
from tray.app.config import Config, find_config, load_config
from tray.app.examine import (
    Finding,
    examine_camera,
    examine_journal,
    examine_lights,
    examine_network,
    examine_power,
    examine_storage,
)
from tray.camera.choose import choose_camera
from tray.cli import stored
from tray.cli.options import config_option
from tray.lights.pins import pi_model

_COLOURS = {"ok": "green", "look": "cyan", "skip": None, "note": "yellow", "FAULT": "red"}
_MARGIN = " " * 17


@click.command()
@click.option("--camera", metavar="pi|usb:N|URL|none|FILE", help="Try this camera, not the configured one.")
@click.option("--data", type=click.Path(path_type=Path), help="Try this data folder, not the configured one.")
@click.option(
    "--report",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="Also film a throw, and save a fault report: a zip file. Give - for standard output.",
)
@config_option
def doctor(camera: str | None, data: Path | None, report: Path | None, config_file: Path | None) -> None:
    """Check the camera, focus, light, LEDs, storage, power and network. Put a few dice in the tray first."""
    config_file = config_file or find_config()
    config = load_config(config_file).with_camera(camera)
    folder = data or config.storage.folder
    say = partial(click.echo, err=report == stored.PIPE)
    say(f"Computer: {pi_model() or 'not a Raspberry Pi'}\nSettings: {config_file or 'the defaults'}\n")
    findings = []
    for finding in chain(
        examine_camera(config.camera.source, config.camera.mains_hz, folder),
        examine_lights(config.lights),
        examine_storage(folder, config.storage.photos_mb),
        examine_journal(folder),
        examine_power(),
        examine_network(config.server),
    ):
        say(_line(finding))
        findings.append(finding)
    if report:
        _save_report(report, findings, config, folder)
    if faults := sum(each.mark == "FAULT" for each in findings):
        raise click.ClickException(
            f"{faults} {'fault' if faults == 1 else 'faults'} to put right, marked above."
        )
    say("\nNo fault found.")


def _save_report(file: Path, findings: list[Finding], config: Config, folder: Path) -> None:
    camera = None
    if any((each.mark, each.topic) == ("ok", "Camera") for each in findings):
        camera = choose_camera(config.camera.source, mains_hz=config.camera.mains_hz)
        click.echo(f"\nFilming for {fault_report.FILMING_SECONDS} seconds. Throw the dice now.", err=True)
    evidence = fault_report.film(camera, folder)
    lost = [each for each in evidence.findings if each.mark == "FAULT" and each.topic == "Camera"]
    stored.write([fault_report.fault_report(evidence, findings + lost, config, folder)], file)
    if file != stored.PIPE:
        click.echo(f"\nThe fault report is {file.absolute()}")


def _line(finding: Finding) -> str:
    lines = textwrap.wrap(finding.words, 80 - len(_MARGIN), break_long_words=False, break_on_hyphens=False)
    mark = click.style(f"{finding.mark:6}", fg=_COLOURS[finding.mark])
    return f"{mark} {finding.topic:9} " + f"\n{_MARGIN}".join(lines)
