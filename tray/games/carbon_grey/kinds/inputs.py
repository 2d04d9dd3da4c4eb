"""The inputs that several kinds of roll share."""

from collections.abc import Iterable
from contextlib import suppress

from tray.forgiving import slug
from tray.games.carbon_grey.chances import chance_at
from tray.games.carbon_grey.judging.pools import has_skill
from tray.games.carbon_grey.judging.weapons import named_weapon
from tray.games.carbon_grey.kinds.kind import Asking
from tray.games.carbon_grey.model import GreySheet
from tray.games.carbon_grey.sheets.catalogue import power_picks, weapon_damage, weapons
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.memo import by_value
from tray.rules import RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.degrees import DIFFICULTIES
from tray.rules.carbon_grey.explosives import comes_in_sticks
from tray.rules.carbon_grey.flux_powers import powers
from tray.rules.carbon_grey.lookups import MATERIALS, durability
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, SKILLS, skill_title
from tray.rules.carbon_grey.weapons import RANGE_DNS
from tray.table.model.picks import Pick, Picker, numbers, picks

SPEED = Picker("speed_kmh", "Speed in km/h", numbers((10, 20, 50, 100, 200, 300)), typed="number")
OTHER_SPEED = Picker("other_speed_kmh", "The other's speed in km/h", SPEED.options, typed="number")


def skill(asking: Asking) -> Picker:
    """Each skill, with the roller's pool for it."""
    return Picker("skill", "Skill", _skills(asking.roller, asking.house))


def targets(asking: Asking) -> Picker:
    """Anyone in the campaign."""
    return Picker("targets", "Target", asking.others, many=True)


def dn(asking: Asking) -> Picker | None:
    """The standard DNs, with the odds of each until the dice land."""
    roll = asking.roll
    options = (
        Pick(number, str(number), label(name), None if roll.thrown else chance_at(roll, number))
        for name, number in DIFFICULTIES.items()
    )
    return None if roll.rivals else Picker("dn", "DN", tuple(options), typed="number")


def range_band(asking: Asking) -> Picker | None:
    """A step that the rules have called for has no range. A weapon for close combat seldom needs one."""
    held = named_weapon(asking.roll.label, asking.roller, asking.house)
    minor = bool(held and not held.ranged)
    return None if asking.roll.label.task else Picker("range", "Range", picks(RANGE_DNS), minor=minor)


def distance(asking: Asking) -> Picker | None:
    """For a table that measures. The weapon's ranges turn it into a range."""
    return None if asking.roll.label.task else Picker("distance_m", "Distance in metres", typed="number")


def sticks(asking: Asking) -> Picker | None:
    """Only for dynamite and its like."""
    held = named_weapon(asking.roll.label, asking.roller, asking.house)
    offered = held and comes_in_sticks(held)
    return Picker("sticks", "Sticks", numbers(range(1, 7)), typed="number") if offered else None


def barrier(asking: Asking) -> Picker | None:
    """Only for a blast. The durability of each material's wall is on offer."""
    held = named_weapon(asking.roll.label, asking.roller, asking.house)
    if not held or held.blast_m is None:
        return None
    walls = {name: str(durability(name, structure=True, house=asking.house)) for name in MATERIALS}
    options = tuple(Pick(code, label(name), code) for name, code in walls.items())
    return Picker("barrier", "Behind a wall of durability", options, typed="text")


def weapon(asking: Asking) -> Picker | None:
    """The roller's own weapons or, with none, the ready-made ones."""
    return (
        None if asking.roll.label.task else Picker("weapon", "Weapon", _weapons(asking.roller, asking.house))
    )


def power(asking: Asking) -> Picker:
    """The Flux powers that the roller has the skills for or, if that is none, every power."""
    sheet = ruled(asking.roller, asking.house) if asking.roller else cg.Sheet()
    skills = {name for name in FLUX_SKILLS if sheet.code_with_shard(name).dice}
    every, book = power_picks(asking.house), powers(asking.house)
    usable = tuple(each for each in every if {roll.skill for roll in book[str(each.value)].rolls} <= skills)
    return Picker("power", "Power", usable or every)


def resisting_with(asking: Asking) -> Picker | None:
    """One who resists a power adds a Flux skill that they have."""
    sheet = ruled(asking.roller, asking.house) if asking.roller else cg.Sheet()
    codes = {name: sheet.code_with_shard(name) for name in FLUX_SKILLS}
    options = tuple(Pick(name, skill_title(name), str(code)) for name, code in codes.items() if code.dice)
    return Picker("resisting_with", "Resists a power with", options) if options else None


@by_value
def _skills(roller: GreySheet | None, house: cg.HouseRules) -> tuple[Pick, ...]:
    """Trained skills come first."""
    sheet = ruled(roller, house) if roller else cg.Sheet()
    names = dict.fromkeys((*(name for name in sheet.codes if name not in ATTRIBUTES), *ATTRIBUTES))
    names |= dict.fromkeys(sorted({*SKILLS, *sheet.extra_skills} - set(FLUX_SKILLS)))

    def code(skill: str) -> str:
        with suppress(RulesError):
            return str(cg.sheet_pool(sheet, skill, house=house).code) if has_skill(sheet, skill) else ""
        return ""

    return tuple(Pick(name, skill_title(name), code(name)) for name in names)


@by_value
def _weapons(roller: GreySheet | None, house: cg.HouseRules) -> tuple[Pick, ...]:
    own: Iterable[cg.Weapon]
    own = (*roller.weapons, cg.WEAPONS["fist"]) if roller and roller.weapons else weapons(house).values()
    if roller and roller.kind == "vehicle":
        # A vehicle has no hands, and no STR to put behind a blow.
        own = [each for each in own if each in roller.weapons or not each.adds_str]
    return tuple({slug(each.name): Pick(each.name, each.name, weapon_damage(each)) for each in own}.values())
