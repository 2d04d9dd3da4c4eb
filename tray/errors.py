"""The root of every error that a person is meant to read."""


class TrayError(Exception):
    """A fault whose message names the cause and the remedy, in one or two plain lines."""
