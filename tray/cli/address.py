"""`tray address`: where a tablet finds the tray."""

import io
from pathlib import Path

import click
import segno

from tray.app.addresses import addresses
from tray.app.config import load_config
from tray.cli.options import config_option


def qr_code(url: str) -> str:
    """A QR code for a terminal. It sets both colours, so that it scans on a light one as on a dark one."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    return "\n".join(
        click.style(row, fg="bright_white", bg="black") for row in drawing.getvalue().splitlines()
    )


@click.command()
@config_option
def address(config_file: Path | None) -> None:
    """Print the address of the tray's page, and its QR code."""
    server = load_config(config_file).server
    urls = addresses(server.host, server.port)
    click.echo(f"Open {' or '.join(urls)} on the GM's tablet.\n\n{qr_code(urls[0])}")
