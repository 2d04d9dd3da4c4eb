"""Classic D6 on the fight screen: each weapon is an attack, and a dodge or a parry can take its place."""

from msgspec.structs import replace

from tray.games.classic_d6.judging.attacks import weapon_used
from tray.games.classic_d6.labelling import COVER
from tray.games.classic_d6.model import ClassicLabel, ClassicRoll, ClassicSheet, ClassicWeapon
from tray.games.classic_d6.sheets import reading
from tray.games.classic_d6.sheets.conditions import why_unable
from tray.games.d6.ranges import kept_range
from tray.games.memo import by_value
from tray.rules.classic_d6.combat import RANGE_MODIFIERS
from tray.rules.classic_d6.house import ClassicRules
from tray.table.model.campaign import Rules
from tray.table.model.fighting import Attack, Fighting, KeptFact
from tray.table.model.house import house_of
from tray.table.model.picks import Pick


def _attack(weapon: ClassicWeapon) -> Attack:
    keeps, thrown = frozenset(() if weapon.melee else ("range", "cover")), reading.is_grenade(weapon)
    return Attack(weapon.name, {"kind": "attack", "weapon": weapon.name}, keeps, thrown, habit=not thrown)


def _defence(kind: str, full: bool) -> Attack:
    name = f"Full {kind}" if full else kind.capitalize()
    return Attack(name, {"kind": kind, "full": full}, habit=False, aimed=False)


@by_value
def _attacks(sheet: ClassicSheet, rules: Rules) -> tuple[Attack, ...]:
    """Bare hands are offered to a brawler, and to whoever has nothing else. Only they and fencers parry."""
    trained = [each.name for each in sheet.skills]
    brawls = any(reading.is_among(each, reading.BRAWLING) for each in trained)
    bare = brawls or all(map(reading.is_grenade, sheet.weapons))
    weapons = (*sheet.weapons, *[reading.UNARMED] * bare)
    parries = any(each.melee for each in weapons) or any(
        reading.is_among(e, reading.PARRIES) for e in trained
    )
    kinds = () if house_of(ClassicRules, rules).static else ("dodge", *["parry"] * parries)
    attacks = (*map(_attack, weapons), *(_defence(kind, full) for kind in kinds for full in (False, True)))
    return tuple({each.name: each for each in attacks}.values())


def _attack_of(roll: ClassicRoll) -> Attack | None:
    said, kind = roll.label, roll.verdict.tally.kind
    if kind in ("dodge", "parry"):
        return _defence(kind, said.full)
    house = house_of(ClassicRules, roll.facts.scene.rules)
    return _attack(weapon_used(said, roll.facts.sheet(said.who), house)) if kind == "attack" else None


_COVER: KeptFact[ClassicLabel] = KeptFact(
    "cover",
    "Cover",
    "target",
    (Pick("", "None"), *(Pick(str(each.value), each.label, each.detail) for each in COVER)),
    lambda said: str(said.cover or ""),
    lambda said, value: replace(said, cover=int(value) if value else None),
)

FIGHTING: Fighting[ClassicLabel, ClassicSheet, ClassicRoll] = Fighting(
    attacks=_attacks,
    attack_of=_attack_of,
    kept=(kept_range(RANGE_MODIFIERS), _COVER),
    declared="actions",
    why_unable=lambda sheet, rules: why_unable(sheet),
)
