"""What the fight screen asks of a game: who can attack with what, and which facts of an attack to keep."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tray.table.model.campaign import Rules
from tray.table.model.labels import Label
from tray.table.model.picks import Pick
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet

_Label = TypeVar("_Label", bound=Label)
_Sheet = TypeVar("_Sheet", bound=Sheet)
_Roll = TypeVar("_Roll", bound=Roll)


class Attack(NamedTuple):
    """One way to attack. `said` holds the fields that it sets on a label, and `keeps` its kept facts, by id.

    One that strikes an `area` takes several targets. One that is not a `habit`, such as a grenade, is not
    taken to be its attacker's next. A vehicle's attack names its `gunner`. Among that gunner's own attacks,
    it also names the `vehicle`. One that is not `aimed`, such as a dodge, has no target.
    """

    name: str
    said: Mapping[str, Any]
    keeps: frozenset[str] = frozenset()
    area: bool = False
    habit: bool = True
    gunner: int | None = None
    vehicle: int | None = None
    aimed: bool = True


class KeptFact(NamedTuple, Generic[_Label]):
    """A circumstance that holds from one attack to the next, and how a label says it.

    It `belongs` to the pair who fight, to the target or to the scene. An option whose value is empty is the
    default. With no such option the first value is asked for, and a new pair inherits the latest.
    """

    id: str
    title: str
    belongs: Literal["pair", "target", "scene"]
    options: tuple[Pick, ...]
    read: Callable[[_Label], str]
    write: Callable[[_Label, str], _Label]
    for_players: bool = False


@dataclass(frozen=True, kw_only=True)
class Fighting(Generic[_Label, _Sheet, _Roll]):
    """A game's answers to the fight screen. A roll counts as an action if its tally `takes_action`."""

    attacks: Callable[[_Sheet, Rules], tuple[Attack, ...]]
    """A sheet's attacks, of which there is at least one. The first is its default until it makes another."""
    attack_of: Callable[[_Roll], Attack | None]
    """The attack that a judged roll makes, if it is one."""
    kept: tuple[KeptFact[_Label], ...] = ()
    declared: str | None = None
    """The sheet's field for the actions declared this round, if one can declare several."""
    spare_actions: Callable[[_Sheet], int] = lambda sheet: 0
    """How many actions a sheet has this round beyond those declared. It may be negative."""
    why_unable: Callable[[_Sheet, Rules], str | None] = lambda sheet, rules: None
    """What keeps someone who is not down from acting, in words."""
