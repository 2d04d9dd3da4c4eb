"""`tray address`: where a tablet finds the tray."""

import io
import ipaddress
import socket
import subprocess
from pathlib import Path

import click
import segno

from tray.cli.config import config_option, load_config


def addresses(host: str, port: int) -> list[str]:
    """The page's URLs, best first. Numbers come before the name, which Android may not resolve."""
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        hosts = [*own_ips(), f"{socket.gethostname().split('.')[0].lower()}.local"]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def own_ips() -> list[str]:
    """This computer's IPv4 addresses. They need no route out, which a hotspot lacks."""
    try:
        listed = subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):  # Only Linux has this flag.
        return []
    return [each for each in listed.split() if ipaddress.ip_address(each).version == 4]


def qr_code(url: str) -> str:
    """Drawn in black and white blocks, so that it scans from a light terminal as from a dark one."""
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
