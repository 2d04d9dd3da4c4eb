"""Why the table turns a command down. Nothing has changed when one of these is raised."""

from tray.errors import TrayError


class Invalid(TrayError):
    """The command makes no sense as it is written."""


class Forbidden(TrayError):
    """This seat may not do that."""


class NotFound(TrayError):
    """There is no such thing, or this seat may not know of it."""


class Conflict(TrayError):
    """The game has moved on, as when a choice is already answered."""
