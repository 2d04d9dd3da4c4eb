"""`tray demo`: the whole tray on a rendered recording."""

from importlib.resources import as_file, files
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tray.app.config import Config, StorageSettings
from tray.app.process import long_run
from tray.app.wiring import running
from tray.camera.recording import Recording
from tray.demo.stand_in import StandIn

# It may be left running for days.
_CONFIG = Config(storage=StorageSettings(photos_mb=20))


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8080, help="Default: 8080. 0 takes any that is free."
)
def demo(port: int) -> None:
    """Run the tray on a built-in recording, with a sample party. Needs no camera, and keeps nothing."""
    with (
        long_run() as wait_for_stop,
        as_file(files("tray.demo") / "demo.mp4") as recording,
        TemporaryDirectory(prefix="wild-tray-") as folder,
        running(
            Path(folder), Recording(recording, paced=True, loop=True), port=port, config=_CONFIG, demo=True
        ) as tray,
        StandIn(tray.table),
    ):
        click.echo(f"The demo is at {tray.url} (Ctrl-C stops it).")
        wait_for_stop()
