"""Falls, crashes, fire from above, and mines."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import ceil

from tray.rules.carbon_grey.abilities import circumstances
from tray.rules.carbon_grey.degrees import DEGREES, SUCCESSES, Degree
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.steps import Consequence, Step, check_step, damage_step, hurt, table_step
from tray.rules.codes import Code
from tray.rules.inputs import MAX_NUMBER, RulesError, look_up, need_face, need_name
from tray.rules.prompts import label

_CRASH_FROM_KMH = (5, 11, 21, 51, 101, 201)
_CRASH_SPEEDS: dict[str, Callable[[float, float], float]] = {
    "head_on": lambda a, b: a + b,
    "t_bone": max,
    "sideswipe": lambda a, b: (a + b) / 2,
    "rear_end": lambda a, b: abs(a - b),
}
COLLISIONS = tuple(_CRASH_SPEEDS)
COVER = ("quarter_cover", "half_cover", "three_quarter_cover")
VISIBILITY = ("dim_light", "poor_visibility", "bad_visibility", "no_visibility")
_SPOT_MINE_DNS = {"crawling": 15, "quick": 20}
_UNHARMED = Consequence("unharmed", "Comes through unharmed")


@dataclass(frozen=True, slots=True)
class AreaHazard:
    """`columns` holds a DN and dice of damage for each face of the density die; None is no danger.

    One that is faced `each_round` calls for the roll again while the character stays in it.
    """

    skills: tuple[str, ...]
    columns: tuple[tuple[int, int] | None, ...]
    doubles_on_catastrophe: bool = False
    occupant_dice: int = 0
    each_round: bool = True


def fall_damage(metres: float, *, house: HouseRules = DEFAULT_RULES) -> Code:
    """0D for a fall of under 3 m."""
    book = house.tables
    return _impact(metres, (3, book.second_fall_from_m, 13, book.fourth_fall_from_m, 31, 51), house)


def crash_damage(kind: str, a_kmh: float, b_kmh: float = 0, *, house: HouseRules = DEFAULT_RULES) -> Code:
    """`kind` is head_on, t_bone, sideswipe or rear_end. Pass the code through `scaled` if scales differ."""
    speed = look_up(_CRASH_SPEEDS, kind, "crash")(_measure(a_kmh), _measure(b_kmh))
    return _impact(min(speed, MAX_NUMBER), _CRASH_FROM_KMH, house)


def area_hazards(house: HouseRules = DEFAULT_RULES) -> dict[str, AreaHazard]:
    """Shelling, flak and gunfire by name, with the dice that the house rules supply."""
    flak, gunfire = house.tables.flak_dice, house.tables.gunfire_dice
    return {
        "shelling": AreaHazard(
            ("reflex", "drive"),
            tuple((dn, 10) for dn in (30, 20, 15, 15, 10, 5)),
            occupant_dice=5,
            each_round=False,
        ),
        "flak": AreaHazard(("pilot",), ((30, 6), (20, 5), (15, flak), (15, flak), (10, 3), None), True),
        "gunfire": AreaHazard(("reflex",), ((20, 6), (15, 5), (15, 5), (15, 5), (10, gunfire), (5, 3))),
    }


def shelter(
    name: str, situation: Collection[str], *, prone: bool, house: HouseRules = DEFAULT_RULES
) -> list[Modifier]:
    """What would hinder an attack helps the dodge: cover against shells, and against bullets all of it."""
    hindrances = circumstances(house)
    kinds = {"shelling": COVER, "gunfire": (*COVER, *VISIBILITY)}.get(name, ())
    helps = [(label(each), -hindrances[each].amount) for each in kinds if each in situation]
    helps += [("Crawling", 1)] * (prone and name == "gunfire")
    return [Modifier(title, "dice", dice, ("reflex",)) for title, dice in helps]


def hazard_step(name: str, column: int, *, house: HouseRules = DEFAULT_RULES) -> Step | None:
    """The roll to come through; None if this column is safe. `column` is picked, or thrown on 1D."""
    hazard = look_up(area_hazards(house), name, "hazard")
    cell = hazard.columns[need_face(column) - 1]
    return (
        None
        if cell is None
        else check_step(name, hazard.skills, cell[0], hurt(name, Code(cell[1])), _UNHARMED)
    )


def after_hazard(
    name: str, column: int, degree: Degree, *, in_vehicle: bool = False, house: HouseRules = DEFAULT_RULES
) -> Consequence:
    """What comes of a roll of that degree against an area hazard. Any success is unharmed."""
    hazard = look_up(area_hazards(house), name, "hazard")
    cell = hazard.columns[need_face(column) - 1]
    if need_name(degree, DEGREES, "degree") in SUCCESSES or cell is None:
        return _UNHARMED
    code = Code(cell[1] * (2 if hazard.doubles_on_catastrophe and degree == "catastrophic_failure" else 1))
    if in_vehicle and hazard.occupant_dice:
        inside = Code(hazard.occupant_dice)
        steps = (damage_step(name, code), damage_step("occupants", inside))
        return Consequence("damage", f"The vehicle takes {code} damage, and its occupants {inside}", steps)
    return hurt(name, code)


def spot_mine_step(pace: str) -> Step:
    """`pace` is crawling or quick: at a Basic pace there is no roll. Tag the pool "spot_mine"."""
    return check_step("spot_mine", ("investigate",), look_up(_SPOT_MINE_DNS, pace, "pace"))


def disarm_mine_step(*, loaded: bool) -> Step:
    """A mine is `loaded` while someone stands on it."""
    return check_step("disarm_mine", ("demolitions",), 20 if loaded else 10)


def keep_still_step(*, house: HouseRules = DEFAULT_RULES) -> Step:
    """The roll for each round that is spent standing on a mine."""
    return check_step("keep_still", ("acrobatics",), 10, mine_blast(house=house))


def after_mine_search(degree: Degree, *, house: HouseRules = DEFAULT_RULES) -> Consequence:
    """What comes of looking for mines."""
    if need_name(degree, DEGREES, "degree") in SUCCESSES:
        return Consequence("spotted", "The mine is spotted", (disarm_mine_step(loaded=False),))
    if degree == "ordinary_failure":
        step = table_step("mine_triggers", "Each round in the minefield, throw 1D")
        return Consequence("unspotted", "Nothing is spotted", (step,))
    if degree == "exceptional_failure":
        steps = (keep_still_step(house=house), disarm_mine_step(loaded=True))
        return Consequence(
            "standing_on_mine", "Standing on a mine: keep still each round until it is disarmed", steps
        )
    return mine_blast(house=house)


def mine_triggers(
    face: int, *, heavy: bool, vehicle: bool = False, house: HouseRules = DEFAULT_RULES
) -> bool:
    """Whether this round's die sets off a mine. A vehicle, or a heavy minefield, makes it likelier."""
    on_foot, driving = (house.tables.heavy_minefield_face, 6) if heavy else (3, 5)
    return need_face(face) <= (driving if vehicle else on_foot)


def mine_blast(*, house: HouseRules = DEFAULT_RULES) -> Consequence:
    """Damage for whoever set the mine off, and a Reflex roll for everyone nearby."""
    nearby = check_step(
        "mine_nearby", ("reflex",), 15, hurt("mine", Code(house.tables.mine_nearby_dice)), hurt("mine", "2D")
    )
    steps = (damage_step("mine", Code(house.tables.mine_dice)), nearby)
    return Consequence("mine", "The mine fires; others within 10 m must dodge", steps)


def _measure(value: float) -> float:
    if not 0 <= value <= MAX_NUMBER:
        raise RulesError(f"A height or speed must be from 0 to {MAX_NUMBER:,}.")
    return value


def _impact(value: float, band_starts: tuple[int, ...], house: HouseRules) -> Code:
    if _measure(value) < band_starts[0]:
        return Code()
    dice = (3, house.tables.second_fall_dice, 5, 6, house.tables.fifth_fall_dice, 10)
    # The bands are printed in whole units, so anything past the end of one is in the next.
    return Code(dice[sum(ceil(value) >= start for start in band_starts) - 1])
