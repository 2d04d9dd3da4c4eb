"""Throws in which the Wild Die is only a number: luck, D66, tables and amounts."""

from collections.abc import Sequence
from dataclasses import dataclass

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.steps import Step, amount_step
from tray.rules.codes import CodeLike, add_codes
from tray.rules.inputs import RulesError, count, look_up, need_face, need_faces, need_number

WITH_THE_TURN = -1
"""The `rounds_to_come` of a Flux effect that ends with this turn."""
_FLUX_DURATIONS: dict[str, tuple[str, Step | None, int | None]] = {
    "minor": ("this turn", None, WITH_THE_TURN),
    "lesser": ("until the next initiative", None, 0),
    "greater": ("3D rounds", amount_step("flux_duration", "3D", "rounds"), None),
    "major": ("6D rounds", amount_step("flux_duration", "6D", "rounds"), None),
    "cluster": ("the episode", None, None),
}


@dataclass(frozen=True, slots=True)
class Luck:
    """A luck roll's result. Only its sixes count."""

    dice: int
    sixes: int
    succeeded: bool
    working: str


@dataclass(frozen=True, slots=True)
class FluxDuration:
    """It lasts the rounds that `step` gives, or for `rounds_to_come` after this one, or else the episode."""

    strength: str
    lasts: str
    step: Step | None
    rounds_to_come: int | None


def luck_dice(gambling: CodeLike, per: CodeLike = "0D", *, house: HouseRules = DEFAULT_RULES) -> int:
    """How many dice a luck roll throws: the Gambling dice, and at least one. A house rule adds PER."""
    codes = (gambling, per) if house.luck_adds_per else (gambling,)
    return max(add_codes(*codes, carry=house.carry_pips).dice, 1)


def luck(
    gambling: CodeLike,
    faces: Sequence[int],
    *,
    needed: int = 1,
    per: CodeLike = "0D",
    house: HouseRules = DEFAULT_RULES,
) -> Luck:
    """Succeeds with `needed` sixes. Raises unless there are as many faces as `luck_dice` gives."""
    dice = luck_dice(gambling, per, house=house)
    if len(faces) != dice:
        raise RulesError(
            f"This luck roll is {count(dice, 'die', 'dice')}, not {len(faces)}. Correct the faces."
        )
    return luck_of(dice, sixes_among(faces), needed)


def sixes_among(faces: Sequence[int]) -> int:
    """What a luck roll counts."""
    return need_faces(faces).count(6)


def luck_of(dice: int, sixes: int, needed: int) -> Luck:
    """The result of a luck roll whose sixes have been counted."""
    need_number(needed, "The number of sixes needed", least=1)
    return Luck(dice, sixes, sixes >= needed, f"{count(sixes, 'six', 'sixes')} of {needed} needed")


def d66(tens: int, ones: int) -> int:
    """A number from 11 to 66. At the table, the Wild Die gives the tens."""
    return 10 * need_face(tens) + need_face(ones)


def d3(face: int) -> int:
    """A number from 1 to 3: half the face, rounded up."""
    return (need_face(face) + 1) // 2


def table_row(rows: Sequence[tuple[int, str]], face: int, mod: int = 0) -> str:
    """`rows` pair each row's lowest total with its text. The first and last rows are open-ended."""
    if not rows:
        raise RulesError("A table needs at least one row.")
    total = need_face(face) + need_number(mod, "The modifier")
    return max((row for row in rows if row[0] <= total), default=min(rows))[1]


def tables(house: HouseRules = DEFAULT_RULES) -> dict[str, tuple[tuple[int, str], ...]]:
    """The book's one-die tables by name, each as `table_row` takes it."""
    cluster = house.tables.cluster_from
    return {
        "build": ((1, "slight"), (2, "lean"), (3, "average"), (5, "burly"), (6, "bulky")),
        "flux_strength": ((1, "minor"), (4, "lesser"), (5, "greater"), (6, "major"), (cluster, "cluster")),
    }


def table(name: str, face: int, mod: int = 0, *, house: HouseRules = DEFAULT_RULES) -> str:
    """The row of one of `tables` for that face plus `mod`."""
    return table_row(look_up(tables(house), name, "table"), face, mod)


def flux_duration(face: int, surge_count: int, *, house: HouseRules = DEFAULT_RULES) -> FluxDuration:
    """`surge_count` is the count before the effect changes it."""
    strength = table("flux_strength", face, surge_count, house=house)
    return FluxDuration(strength, *_FLUX_DURATIONS[strength])


def threshold(modifier: Modifier, face: int) -> bool:
    """Whether the thing that a "threshold" modifier names happens."""
    return need_face(face) <= modifier.amount
