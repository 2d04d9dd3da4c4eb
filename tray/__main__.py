"""`python -m tray` is the `tray` command."""

from tray.cli.main import main

main(prog_name="tray")
