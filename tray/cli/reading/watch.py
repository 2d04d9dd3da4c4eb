"""`tray watch`: the throws in a recording or a fault report."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from tray.camera.recording import Recording
from tray.cli.reading.report import die_json, doubts_json
from tray.live.replay import is_fault_report, throws_in_report
from tray.throws.pipeline import Pipeline, throws_in
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Reading


@click.command()
@click.argument("video", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line a throw.")
def watch(video: Path, as_json: bool) -> None:
    """Print each throw in a video, a folder of frames or a fault report."""
    throws = throws_in_report if is_fault_report(video) else _throws_in_recording
    throw = None
    for throw in throws(video, Pipeline(Reader().read)):
        words = f"Throw {throw.number}, frame {throw.frame}: {throw.words}"
        click.echo(json.dumps(_json(throw)) if as_json else words)
    if throw is None and not as_json:
        click.echo("No throws. Dice that lie there from the start do not count; read a still with: tray read")


def _throws_in_recording(path: Path, pipeline: Pipeline) -> Iterator[DetectedThrow]:
    with closing(Recording(path)) as recording:
        recording.open()
        yield from throws_in(iter(recording.read, None), pipeline)
    if recording.warning:
        click.echo(f"Warning: {recording.warning}", err=True)


def _json(throw: DetectedThrow) -> dict[str, object]:
    return {
        "throw": throw.number,
        "frame": throw.frame,
        "sure": throw.sure,
        "wild_sure": throw.wild_sure,
        "unclear": throw.unclear,
        "doubts": doubts_json(Reading(throw.dice, throw.suspects)),
        "dice": [die_json(die, index in throw.wild) for index, die in enumerate(throw.dice)],
        "leftovers": [die_json(die, wild=False) for die in throw.leftovers],
    }
