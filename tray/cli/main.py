"""The `tray` command group."""

import importlib
import os

import click

from tray.errors import TrayError

# Each is the function of that name in the module of that name.
_COMMANDS = (
    "address",
    "backup",
    "bench",
    "demo",
    "doctor",
    "export",
    "odds",
    "read",
    "record",
    "resolve",
    "restore",
    "score",
    "seat",
    "serve",
    "watch",
)


class _Commands(click.Group):
    """Imports a command only when it is asked for: OpenCV and Flask take seconds to load on a Pi."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Before numpy loads. Its arrays here are small, and its idle threads would spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        command: click.Command = getattr(importlib.import_module(f"tray.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TrayError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="wild-tray")
def main() -> None:
    """Wild Tray reads real thrown dice and resolves them for Carbon Grey and Carbon."""
