"""A campaign: one game, its house rules, and the scene now being played."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from tray.table.changes import Record, Shelf
from tray.table.fields import Count, Name

GameName = Literal["carbon-grey", "carbon"]

MOST_CAMPAIGNS = 100


class Campaign(Record, frozen=True):
    """`round` is 0 outside a fight. `gap` is a chase's, in metres. `rules` holds only what is changed.

    `queue` lists the rolls that wait for dice, the expected one first. `initiative` lists the rolls that
    give the turn order. The campaign in play is the one with the highest `opened`.
    """

    SHELF: ClassVar[Shelf] = "campaign"
    COUNTERS: ClassVar[Mapping[str, int]] = {"round": 0, "surge": 0, "gap": 0, "session": 1}

    name: Name = ""
    game: GameName = "carbon-grey"
    rules: dict[str, Any] = {}  # noqa: RUF012
    session: Count = 1
    round: Count = 0
    surge: Count = 0
    gap: Count | None = None
    paused: bool = False
    queue: tuple[int, ...] = ()
    initiative: tuple[int, ...] = ()
    opened: int = 0
