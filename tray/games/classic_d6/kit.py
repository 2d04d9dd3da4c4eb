"""A character's pools, weapons and armour, as their player's phone lists them."""

from typing import Any

from tray.games.classic_d6.judging.kinds import judge
from tray.games.classic_d6.model import ClassicCampaign, ClassicLabel, ClassicRoll, ClassicSheet, ClassicTally
from tray.games.memo import by_value
from tray.table.model.game import RollToJudge
from tray.table.model.picks import Kit, KitItem
from tray.table.model.rolls import Facts
from tray.table.model.verdicts import Verdict

# A second tap replaces what the first has prepared, rather than mixing with it.
_AFRESH = dict.fromkeys(("kind", "skill", "weapon", "full"))


@by_value
def kit(sheet: ClassicSheet, facts: Facts[ClassicSheet, ClassicCampaign]) -> Kit:
    """Each pool is the one that the roll would ask for now, with wounds and further actions."""

    def tally(**fields: Any) -> ClassicTally:
        said = ClassicLabel(who=sheet.id, **fields)
        return judge(RollToJudge(ClassicRoll(label=said, facts=facts, verdict=Verdict(ClassicTally())))).tally

    def pool(skill: str) -> KitItem:
        found, rolled_as = tally(skill=skill), _AFRESH | {"skill": skill, "range": None, "targets": None}
        parts = " · ".join(found.parts) if found.parts[1:] else ""
        return KitItem(skill, found.code or "", parts, rolled_as=rolled_as)

    def weapon(name: str) -> KitItem:
        damage = f"Damage {tally(kind='damage', weapon=name).code or 'not known'}"
        rolled_as = _AFRESH | {"weapon": name}
        return KitItem(name, tally(weapon=name).code or "", damage, rolled_as=rolled_as, attacks=True)

    armour = {"Armour": sheet.physical_armour, "Against energy": sheet.energy_armour}
    return (
        ("Weapons", tuple(weapon(each.name) for each in sheet.weapons)),
        ("Skills", tuple(pool(each.name) for each in sheet.skills)),
        ("Attributes", tuple(pool(each.name) for each in sheet.attributes if each.code)),
        ("Armour", tuple(KitItem(name, code) for name, code in armour.items() if code)),
    )
