"""What a game's rules decide about a roll. No text here names a character: the view adds names."""

from typing import Any, Literal, final

from tray.rules.carbon_grey import Step
from tray.table.changes import Change, Value
from tray.table.dice import Address, Role
from tray.table.labels import Label

Event = Literal["advantage", "complication"]

RIVAL = "rival"
"""The step of the lead that is the other side of an opposed roll."""
COUNT = "count"
"""How the id of a choice begins if it queries the number of dice."""
INSTEAD = "instead"
"""The id of a choice whose answer stands in for the dice."""


@final
class Need(Value, frozen=True):
    """The dice that a roll waits for: any number if `dice` is None, and fewer too unless `exact`.

    `wilds` of them are wild.
    """

    prompt: str
    dice: int | None = None
    role: Role = "pool"
    exact: bool = False
    wilds: int = 1
    replaces: tuple[Address, ...] = ()


class Option(Value, frozen=True):
    """`cost` is in Hero Points."""

    id: str
    label: str
    detail: str = ""
    cost: int = 0


class Choice(Value, frozen=True):
    id: str
    chooser: Literal["player", "gm"]
    prompt: str
    options: tuple[Option, ...]


class Effect(Value, frozen=True):
    """Something done to a sheet or, with none, to the scene.

    `do` is "add" to a counter, "set" a field, or a word of the game's own. A `price` is paid as soon as it
    is asked for, while all else waits for the roll to be settled.
    """

    sheet: int | None
    do: str
    field: str = ""
    value: Any = None
    text: str = ""
    price: bool = False


class Applied(Value, frozen=True):
    effect: Effect
    changes: tuple[Change, ...] = ()


class Lead(Value, frozen=True):
    """A roll that this one calls for. `step` tells it from its siblings, and `task` what hangs on it."""

    step: str
    label: Label
    task: Step | None = None


class Note(Value, frozen=True):
    """A `private` note draws on an NPC's sheet."""

    text: str
    sheet: int | None = None
    private: bool = False


class Verdict(Value, frozen=True):
    """The first group of fields is all that is public while the DN is hidden.

    `roller` makes the choices and gets the points: for a vehicle, its operator. `parts` is how the pool was
    made up. `pool_total` and `tally` leave out explosions. `wild_matters` says that the result could change
    with which die is wild. `points` and the guards are Carbon's: the points to place, and the first target's
    modifiers.

    `goal` is the least total that succeeds. A `graded` roll has a degree at every DN. With `private_dn`,
    only the DN itself is kept from the players. `extras` are choices that nobody needs to answer. `rank`
    sorts initiative rolls, highest first. `unused` names dice thrown for an option no longer on offer.
    """

    kind: str = ""
    title: str = ""
    roller: int | None = None
    code: str | None = None
    bonus: int = 0
    times: int = 1
    lucky: bool = False
    points: int = 0
    guard_success: int = 0
    guard_degree: int = 0
    parts: tuple[str, ...] = ()
    pool_total: int = 0
    tally: str = ""
    event: Event | None = None
    wilds: int = 1
    wild_matters: bool = False

    total: int = 0
    dn: int | None = None
    goal: int | None = None
    graded: bool = False
    private_dn: bool = False
    degree: str | None = None
    succeeded: bool | None = None
    headline: str = ""
    working: str = ""
    notes: tuple[Note, ...] = ()
    need: Need | None = None
    choice: Choice | None = None
    extras: tuple[Choice, ...] = ()
    may_reroll: bool = False
    effects: tuple[Effect, ...] = ()
    leads: tuple[Lead, ...] = ()
    rank: tuple[int, ...] = ()
    unused: tuple[Role, ...] = ()
