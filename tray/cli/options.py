"""The flags that several commands share."""

from pathlib import Path

import click

from tray.app.config import SYSTEM_FILE, load_config

config_option = click.option(
    "--config",
    "config_file",
    type=click.Path(path_type=Path),
    envvar="TRAY_CONFIG",
    help=f"The configuration file. Default: your own, else {SYSTEM_FILE}, else none.",
)
data_option = click.option(
    "--data", type=click.Path(path_type=Path), help="The tray's data folder. Default: the configured one."
)


def data_folder(data: Path | None, config_file: Path | None) -> Path:
    """The folder that `--data` names, or else the configured one."""
    return data or load_config(config_file).storage.folder
