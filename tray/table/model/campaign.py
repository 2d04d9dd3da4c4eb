"""A campaign: one game, its house rules, and the scene now being played."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta

from tray.table.model.fields import Count, Name
from tray.table.model.values import Record, Shelf, Value

MOST_CAMPAIGNS = 100
MOST_ENCOUNTERS = 100

Rules = dict[str, Any]
"""The house rules that differ from the game's defaults."""
Freedom = Literal["write_notes", "advance", "build"]
"""What players may do to their own sheets. Each includes the ones before it."""


class Encounter(Value, frozen=True):
    """A fight that is prepared ahead. In `members`, a group's first sheet stands for all of it."""

    id: int
    name: Name = ""
    members: tuple[int, ...] = ()
    played: bool = False


class Campaign(Record, frozen=True):
    """`round` is 0 outside a fight.

    `queue` lists the rolls that may catch a throw, the expected one first, and `held` the throws that wait to
    be named. `initiative` lists the rolls that give the turn order. The campaign in play is the one with the
    highest `opened`. `unread` keeps fields that a program has set and the game does not read.

    A fight keeps its `memory` of weapons, targets and circumstances. `round_began` is an entry, and `acts`
    counts by sheet the actions that have been taken since without a roll.

    With `own_dice`, players may type their dice or send a photo of them. `revealed` is the roll that last
    came into the open, in the entry `revealed_at`.
    """

    SHELF: ClassVar[Shelf] = "campaign"
    COUNTERS: ClassVar[Mapping[str, int]] = {"round": 0, "session": 1}
    SCENE: ClassVar[tuple[str, ...]] = ()
    """The game's own fields that describe the scene. The GM sets them, and everyone sees them."""
    WORDS: ClassVar[Mapping[str, str]] = {
        "paused": "pause",
        "rules": "house rules",
        "players_may": "players' freedom",
    }

    name: Name = ""
    rules: Rules = {}  # noqa: RUF012
    session: Count = 1
    round: Count = 0
    paused: bool = False
    own_dice: bool = False
    revealed: int | None = None
    revealed_at: int = 0
    queue: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    initiative: tuple[int, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    round_began: int = 0
    memory: dict[str, str] = {}  # noqa: RUF012
    acts: dict[str, int] = {}  # noqa: RUF012
    opened: int = 0
    archived: bool = False
    ended: Annotated[bool, Meta(description="The last session is over, and the next has not started.")] = (
        False
    )
    players_may: Freedom = "advance"
    unread: dict[str, Any] = {}  # noqa: RUF012

    @classmethod
    def settable(cls) -> tuple[str, ...]:
        """The fields that commands set by name, and that views show."""
        return cls.SCENE

    def snapshot(self) -> Self:
        """What a roll keeps of it."""
        return type(self)(**{name: getattr(self, name) for name in ("rules", "round", *self.SCENE)})
