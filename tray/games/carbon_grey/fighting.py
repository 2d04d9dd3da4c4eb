"""Carbon Grey on the fight screen: each weapon is an attack, with its range, cover and visibility."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from tray.games.carbon_grey.judging.weapons import UNNAMED, named_weapon
from tray.games.carbon_grey.kinds.fighting.circumstances import COVER, VISIBILITY
from tray.games.carbon_grey.model import GreyLabel, GreyRoll, GreySheet
from tray.games.carbon_grey.sheets.conditions import broken_weapons, why_unable
from tray.games.d6.ranges import kept_range
from tray.games.memo import by_value
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.attacks import aimed_at_a_spot
from tray.rules.carbon_grey.weapons import RANGE_DNS
from tray.table.model.campaign import Rules
from tray.table.model.fighting import Attack, Fighting, KeptFact
from tray.table.model.house import house_of
from tray.table.model.picks import Pick


def _attack(weapon: cg.Weapon, tags: tuple[str, ...] = ()) -> Attack:
    """Cover is no help against a blade, or against what is aimed at the ground."""
    keeps = {"visibility", *["range"] * weapon.ranged}
    keeps |= {"cover"} if weapon.ranged and not aimed_at_a_spot(weapon) else set()
    return Attack(
        weapon.name,
        {"kind": "attack", "weapon": weapon.name},
        frozenset(keeps),
        area=weapon.blast_m is not None or aimed_at_a_spot(weapon) or "sweep" in tags or "spray" in tags,
        habit="grenade" not in weapon.properties,
    )


def _last_resort(sheet: GreySheet | None) -> cg.Weapon:
    """A person has bare hands. A vehicle has only a gun that its sheet does not list."""
    return cg.Weapon(UNNAMED, "0D", "gunner") if sheet and sheet.kind == "vehicle" else cg.WEAPONS["fist"]


@by_value
def _attacks(sheet: GreySheet, rules: Rules) -> tuple[Attack, ...]:
    """Its weapons, the broken ones last. Whoever has none that can be used again gets a last resort."""
    out = broken_weapons(sheet)
    weapons = {each.name: each for each in sorted(sheet.weapons, key=lambda each: each.name in out)}
    gunners = {name: sheet.gunners.get(name, sheet.operator) for name in weapons if name not in out}
    attacks = tuple(_attack(each)._replace(gunner=gunners.get(name)) for name, each in weapons.items())
    return attacks if any(each.habit for each in attacks) else (_attack(_last_resort(sheet)), *attacks)


def _attack_of(roll: GreyRoll) -> Attack | None:
    if roll.verdict.tally.kind != "attack":
        return None
    said, house = roll.label, house_of(cg.HouseRules, roll.facts.scene.rules)
    attacker = roll.facts.sheet(said.who)
    weapon = named_weapon(said, attacker, house)
    if not weapon and (said.range or said.weapon or said.skill not in (None, "brawl")):
        weapon = cg.Weapon(said.weapon or UNNAMED, "0D", said.skill or "marksmanship")
    return _attack(weapon or _last_resort(attacker), said.tags)


def _one_of(
    name: str, title: str, belongs: Literal["target", "scene"], tags: Mapping[str, str]
) -> KeptFact[GreyLabel]:
    """A fact that is said by at most one of these circumstances. The empty one is the default."""

    def write(said: GreyLabel, value: str) -> GreyLabel:
        kept = tuple(tag for tag in said.tags if tag not in tags or tag == value)
        return replace(said, tags=kept if not value or value in kept else (*kept, value))

    options = tuple(Pick(tag, words) for tag, words in tags.items())
    return KeptFact(
        name, title, belongs, options, lambda said: next((t for t in said.tags if t in tags), ""), write
    )


FIGHTING: Fighting[GreyLabel, GreySheet, GreyRoll] = Fighting(
    attacks=_attacks,
    attack_of=_attack_of,
    kept=(
        kept_range(RANGE_DNS),
        _one_of("cover", "Cover", "target", {"": "None", **COVER}),
        _one_of("visibility", "Sight", "scene", {"": "Clear", **VISIBILITY}),
    ),
    declared="actions",
    spare_actions=lambda sheet: sheet.spare_actions,
    why_unable=lambda sheet, rules: why_unable(sheet, house_of(cg.HouseRules, rules)),
)
