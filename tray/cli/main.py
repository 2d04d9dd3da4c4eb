"""The `tray` command group."""

import importlib
import io
import os
import sys

import click

from tray.errors import TrayError

# The package of each command, which is the function of that name in the module of that name.
_COMMANDS = {
    **dict.fromkeys(("serve", "demo", "seat", "address", "doctor"), "tray.cli"),
    **dict.fromkeys(("resolve", "odds", "export", "backup", "restore"), "tray.cli"),
    **dict.fromkeys(("read", "score", "bench", "watch", "record"), "tray.cli.reading"),
}


class _Commands(click.Group):
    """Imports a command only when it is asked for: OpenCV and Flask take seconds to load on a Pi."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Before numpy loads. Its arrays here are small, and its idle threads would spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        module = importlib.import_module(f"{_COMMANDS[cmd_name]}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TrayError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="wild-tray")
def main() -> None:
    """Wild Tray reads real thrown dice and resolves them for Carbon Grey, Carbon and Classic D6."""
    # Windows gives a pipe or a file its old code page, which has no minus sign and few people's names.
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
