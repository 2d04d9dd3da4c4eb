"""The `tray` command. Each module is one command, or what several of them share."""
