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
    """One game's campaign, with the state of the scene that is being played."""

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
    """0 outside a fight."""
    paused: bool = False
    own_dice: bool = False
    """Players may type their dice, or send a photo of them."""
    revealed: int | None = None
    """The roll that was last made public, in the entry `revealed_at`."""
    revealed_at: int = 0
    queue: tuple[int, ...] = ()
    """The rolls that may catch a throw, the expected one first."""
    held: tuple[int, ...] = ()
    """The throws that wait for someone to say whose they are."""
    initiative: tuple[int, ...] = ()
    """The rolls that give the turn order."""
    encounters: tuple[Encounter, ...] = ()
    round_began: int = 0
    """The entry that began this round."""
    memory: dict[str, str] = {}  # noqa: RUF012
    """The weapons, targets and circumstances that the fight remembers."""
    acts: dict[str, int] = {}  # noqa: RUF012
    """By sheet, the actions that were taken this round without a roll."""
    opened: int = 0
    """The entry that last opened it. The campaign in play has the highest."""
    archived: bool = False
    ended: Annotated[bool, Meta(description="The last session is over, and the next has not started.")] = (
        False
    )
    players_may: Freedom = "advance"
    unread: dict[str, Any] = {}  # noqa: RUF012
    """Fields that a program has set and the game does not read."""

    @classmethod
    def settable(cls) -> tuple[str, ...]:
        """The fields that commands set by name, and that views show."""
        return cls.SCENE

    def snapshot(self) -> Self:
        """The part that a roll keeps to be judged by: the house rules, the round and the scene."""
        return type(self)(**{name: getattr(self, name) for name in ("rules", "round", *self.SCENE)})
