"""Carbon on the fight screen: each catalyst is an attack, and everyone has one action a turn."""

from tray.games.carbon.action import catalyst_of
from tray.games.carbon.model import CarbonLabel, CarbonRoll, CarbonSheet
from tray.rules import carbon
from tray.table.model.campaign import Rules
from tray.table.model.fighting import Attack, Fighting

_BARE = Attack("Action", {"kind": "action", "catalyst": None})


def _attack(catalyst: carbon.Catalyst) -> Attack:
    """A radius in the catalyst's note makes it an area attack. Healing never becomes the default."""
    said, area = {"kind": "action", "catalyst": catalyst.name}, "radius" in catalyst.note.casefold()
    return Attack(catalyst.name, said, area=area, habit=not catalyst.heals)


def _attacks(sheet: CarbonSheet, rules: Rules) -> tuple[Attack, ...]:
    attacks = tuple({each.name: _attack(each) for each in sheet.catalysts}.values())
    return attacks if any(each.habit for each in attacks) else (_BARE, *attacks)


def _attack_of(roll: CarbonRoll) -> Attack | None:
    said = roll.label
    if said.kind == "initiative":
        return None
    catalyst = catalyst_of(said, roll.facts.sheet(said.who))
    return _attack(catalyst) if catalyst else _BARE if said.targets or said.kind else None


FIGHTING: Fighting[CarbonLabel, CarbonSheet, CarbonRoll] = Fighting(attacks=_attacks, attack_of=_attack_of)
