"""What a route is written with. Its annotations validate the request and describe it in OpenAPI."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal, TypedDict, TypeVar, Unpack, get_type_hints

from tray.bridges.bridges import Bridges
from tray.lights.lights import Lights
from tray.live.live import Live
from tray.records.backups.backups import Backups
from tray.records.trial import Trial
from tray.server.guard import RateLimit
from tray.server.holders import SeatedDevice
from tray.server.seats import Seats
from tray.server.streams import Streams
from tray.server.view import Views
from tray.table.seat import PUBLIC, Seat
from tray.table.table import Table

PREFIX = "/api/v1"
MOST_JSON_BYTES = 256_000

Who = Literal["anyone", "seated", "gm"]
Upload = IO[bytes]
"""As the type of `body`: the request's bytes, to be read bit by bit."""

_Handler = TypeVar("_Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Parts:
    """The running tray. `addresses` gives the page's URLs, best first, and `fault_report` a zip file.

    `players_photos` keeps any one seat from taking up the thread that also reads the tray.
    """

    table: Table
    live: Live
    lights: Lights
    bridges: Bridges
    trial: Trial
    seats: Seats
    backups: Backups
    streams: Streams
    views: Views
    folder: Path | None
    addresses: Callable[[], list[str]]
    fault_report: Callable[[], bytes]
    players_photos: RateLimit = field(default_factory=lambda: RateLimit(rate=0.2, burst=5), kw_only=True)


@dataclass(frozen=True)
class Call(Parts):
    """The tray, and who is asking. `key` is the Idempotency-Key."""

    holder: SeatedDevice | None
    key: str | None

    @property
    def seat(self) -> Seat:
        """The device's seat in the campaign in play. With no seat or no character there, it is public."""
        return self.holder.seat_in(self.table.state(PUBLIC)) if self.holder else PUBLIC


@dataclass(frozen=True)
class File:
    """An answer that is not to be encoded. With a `name` it is a download."""

    content: bytes | Iterable[bytes]
    media_type: str
    name: str | None = None
    cache: str = "no-store"


class _Options(TypedDict, total=False):
    who: Who
    status: int
    gives: str
    takes: Mapping[str, Any]
    shape: Any
    most_bytes: int
    keyed: bool


@dataclass(frozen=True)
class Route:
    """`gives` is a File's media type. A `keyed` route acts once.

    Where the handler's annotations cannot tell them, `takes` has the types of its arguments, and `shape`
    the type of its JSON.
    """

    method: str
    path: str
    handler: Callable[..., Any]
    who: Who
    status: int = 200
    gives: str = "application/json"
    takes: Mapping[str, Any] = field(default_factory=dict)
    shape: Any = None
    most_bytes: int = MOST_JSON_BYTES
    keyed: bool = False

    @functools.cached_property
    def types(self) -> dict[str, Any]:
        """The type of `query`, of `body`, of each part of the path, and of the result as `return`."""
        hints = get_type_hints(self.handler, include_extras=True)
        return {name: hint for name, hint in hints.items() if name != "call"} | dict(self.takes)


class Routes(list[Route]):
    """Anyone may GET and only the GM do anything else, unless `who` says otherwise."""

    def get(self, path: str, **options: Unpack[_Options]) -> Callable[[_Handler], _Handler]:
        """Decorates a GET route, by default for anyone."""
        return self._adding("GET", path, {"who": "anyone", **options})

    def post(self, path: str, **options: Unpack[_Options]) -> Callable[[_Handler], _Handler]:
        """Decorates a POST route, by default for the GM alone."""
        return self._adding("POST", path, {"who": "gm", **options})

    def put(self, path: str, **options: Unpack[_Options]) -> Callable[[_Handler], _Handler]:
        """Decorates a PUT route, by default for the GM alone."""
        return self._adding("PUT", path, {"who": "gm", **options})

    def delete(self, path: str, **options: Unpack[_Options]) -> Callable[[_Handler], _Handler]:
        """Decorates a DELETE route, by default for the GM alone."""
        return self._adding("DELETE", path, {"who": "gm", **options})

    def _adding(self, method: str, path: str, options: _Options) -> Callable[[_Handler], _Handler]:
        def add(handler: _Handler) -> _Handler:
            self.append(Route(method, path, handler, **options))
            return handler

        return add
