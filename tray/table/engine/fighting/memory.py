"""What a fight remembers, so that nothing is said twice. Each fact stays with whatever it belongs to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tray.table.model.fighting import Attack, KeptFact
from tray.table.model.labels import Label
from tray.table.model.sheets import Sheet


class Memory(NamedTuple):
    """The members of a group share a weapon, their cover and their ranges, but each has its own target."""

    facts: Mapping[str, str]

    def attack(self, attacker: Sheet) -> str | None:
        """The name of the attack that it made last."""
        return self.facts.get(f"attack {attacker.unit}")

    def target(self, attacker: Sheet) -> int | None:
        """The id of the sheet that it attacked last, if any."""
        return int(self.facts.get(f"target {attacker.id}", 0)) or None

    def value(self, kept: KeptFact[Any], attacker: Sheet, target: Sheet | None) -> str:
        """The value kept for this attacker and target, or else the latest one. Empty if none is known."""
        inherited = self.facts.get(kept.id, "") if kept.belongs != "target" else ""
        return self.facts.get(_key(kept, attacker, target), inherited)

    def after(
        self, label: Label, attack: Attack, kept: list[KeptFact[Any]], attacker: Sheet, target: Sheet | None
    ) -> "Memory":
        """The memory with the weapon, target and facts of this attack added."""
        facts = dict(self.facts)
        if attack.habit:
            facts[f"attack {attacker.unit}"] = attack.name
            facts |= {f"target {attacker.id}": str(target.id)} if target else {}
        for each in kept:
            value = each.read(label)
            if each.belongs == "scene" or (each.belongs == "target" and target):
                facts[_key(each, attacker, target)] = value
            elif each.belongs == "pair" and value:
                facts |= {each.id: value, _key(each, attacker, target): value}
        return Memory(facts)


def _key(kept: KeptFact[Any], attacker: Sheet, target: Sheet | None) -> str:
    if kept.belongs == "scene" or not target:
        return kept.id
    units = sorted((attacker.unit, target.unit)) if kept.belongs == "pair" else [target.unit]
    return " ".join(map(str, (kept.id, *units)))
