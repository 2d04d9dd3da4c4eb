"""Catalysts, turn order and life points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from tray.rules.carbon.house import DEFAULT_RULES, HouseRules
from tray.rules.inputs import RulesError, need_faces, need_number, shown

LifeState = Literal["conscious", "stable", "unstable", "dead"]

TIMER_MINUTES = 10
_RELOADS = "Takes a turn to reload"


@dataclass(frozen=True, slots=True)
class Catalyst:
    """A weapon, spell or technique. On a success it deals, or `heals`, base + factor × degree.

    One that `reloads` needs a turn between two uses. Unless that is said, a crossbow's note says it.
    """

    name: str
    floor: int
    base: int = 0
    factor: int = 1
    heals: bool = False
    note: str = ""
    reloads: bool | None = None

    def __post_init__(self) -> None:
        if self.reloads is None:
            object.__setattr__(self, "reloads", self.note == _RELOADS)
        for number in (self.floor, self.base, self.factor):
            need_number(number, "A catalyst's floor, base or factor")

    def amount(self, degree: int, succeeded: bool | None = True) -> int:
        """The damage or healing at that final degree. It is 0 unless the action has succeeded."""
        need_number(degree, "The final degree", least=1)
        return max(self.base + self.factor * degree, 0) if succeeded else 0


CATALYSTS: Mapping[str, Catalyst] = MappingProxyType(
    {
        "dagger": Catalyst("Dagger", 4, 2),
        "thrown_dagger": Catalyst("Thrown dagger", 5),
        "crossbow": Catalyst("Crossbow", 4, 3, note=_RELOADS),
        "fireball": Catalyst("Fireball", 4, factor=2, note="2 m radius"),
        "healing_touch": Catalyst("Healing touch", 3, 1, heals=True),
    }
)


@dataclass(frozen=True, slots=True)
class Life:
    """`timer_restarts` says that the state changed, so the ten minutes of `after_timer` begin again."""

    lp: int
    state: LifeState
    timer_restarts: bool = False


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Names from first to last. Each group in `tied` agrees an order, or throws one more die each."""

    order: tuple[str, ...]
    tied: tuple[tuple[str, ...], ...] = ()


def life_state(lp: int, most: int | None = None, *, house: HouseRules = DEFAULT_RULES) -> LifeState:
    """The state at `lp` life points. `most` is the character's maximum, if not the standard one."""
    most = _maximum(most, house)
    if need_number(lp, "Life points") > 0:
        return "conscious"
    if 2 * lp >= -most:
        return "stable"
    return "unstable" if lp >= -most else "dead"


def change_life(lp: int, change: int, most: int | None = None, *, house: HouseRules = DEFAULT_RULES) -> Life:
    """Damage is negative. Healing stops at the maximum, and does not raise the dead."""
    most = _maximum(most, house)
    before = life_state(lp, most)
    if need_number(change, "The change in life points") > 0:
        change = 0 if before == "dead" else min(change, max(most - lp, 0))
    state = life_state(lp + change, most)
    return Life(lp + change, state, state != before and state in ("stable", "unstable"))


def after_timer(lp: int, most: int | None = None, *, house: HouseRules = DEFAULT_RULES) -> Life:
    """Ten game minutes on, the stable wake with 1 and the unstable die."""
    most = _maximum(most, house)
    lp = {"stable": 1, "unstable": -most - 1}.get(life_state(lp, most), lp)
    return Life(lp, life_state(lp, most))


def initiative_score(faces: Sequence[int], level: int) -> tuple[int, ...]:
    """The initiative die with a talent's level, then each tie-break. The higher acts first."""
    first, *tie_breaks = need_faces(faces)
    return first + level, *tie_breaks


def is_tied(score: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Whether `score` needs one more tie-break to be told from `other`."""
    return other[: len(score)] == score


def initiative(faces: Mapping[str, Sequence[int]], talents: Mapping[str, int] | None = None) -> TurnOrder:
    """The turn order. `faces` has each name's initiative die and then any tie-breaks.

    A talent's level is added to the first die.
    """
    scores = {}
    for name, thrown in faces.items():
        if not thrown:
            raise RulesError(f"{shown(name)} has not thrown for initiative.")
        scores[name] = initiative_score(
            thrown, need_number((talents or {}).get(name, 0), "A talent's level", 0)
        )
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    # Sorted upwards, a score that lacks a tie-break comes just before all those that begin with it.
    groups: list[list[str]] = []
    for name in sorted(scores, key=scores.__getitem__):
        shortest = scores[groups[-1][0]] if groups else None
        if shortest and is_tied(shortest, scores[name]):
            groups[-1].append(name)
        else:
            groups.append([name])
    return TurnOrder(tuple(order), tuple(tuple(group) for group in reversed(groups) if len(group) > 1))


def _maximum(most: int | None, house: HouseRules) -> int:
    return house.default_lp if most is None else need_number(most, "The maximum of life points", least=1)
