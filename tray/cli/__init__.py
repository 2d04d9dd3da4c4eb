"""The `tray` command: the one place that wires the parts together."""
