"""Why a request is turned down, and the status that says so."""

import msgspec

from tray.errors import TrayError
from tray.table.model.errors import Conflict, Forbidden, NotFound


class Unseated(TrayError):
    """This needs a seat, and the device has none."""


class TooBig(TrayError):
    """The body is past the route's limit."""


class TooFast(TrayError):
    """The device is past its rate."""


class Busy(TrayError):
    """The tray has no room for this now."""


class Problem(msgspec.Struct, frozen=True):
    """The cause and the remedy, in words for a person."""

    error: str


_STATUS = {Unseated: 401, Forbidden: 403, NotFound: 404, Conflict: 409, TooBig: 413, TooFast: 429, Busy: 503}


def status_of(error: TrayError) -> int:
    """The HTTP status of a refusal. An error with none of its own is a bad request."""
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
