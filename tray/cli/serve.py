"""`tray serve`: runs the tray."""

import sys
from pathlib import Path

import click

from tray.app.config import load_config
from tray.app.process import long_run
from tray.app.watchdog import watchdog
from tray.app.wiring import running
from tray.camera.choose import choose_camera
from tray.cli.address import qr_code
from tray.cli.options import config_option, data_option


@click.command()
@click.option("--camera", metavar="pi|usb:N|URL|none|FILE", help="Where the frames come from. Default: pi.")
@click.option("--host", help="The address to listen on. Default: 0.0.0.0, the whole network.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8080. 0 takes any that is free.")
@data_option
@config_option
def serve(
    camera: str | None, host: str | None, port: int | None, data: Path | None, config_file: Path | None
) -> None:
    """Run the tray: camera, lights and page. Flags override the configuration file."""
    with long_run() as wait_for_stop:
        config = load_config(config_file)
        # Absolute, because lgpio may change the working folder.
        folder = (data or config.storage.folder).resolve()
        config = config.with_camera(camera)
        source = choose_camera(config.camera.source, mains_hz=config.camera.mains_hz)
        host, port = host or config.server.host, config.server.port if port is None else port
        with running(folder, source, host=host, port=port, config=config) as tray, watchdog(tray.alive):
            urls = tray.addresses()
            click.echo(f"Open {' or '.join(urls)} on the GM's tablet. The game is kept in {folder}.")
            if sys.stdout.isatty():
                click.echo(f"\n{qr_code(urls[0])}")
            wait_for_stop()
