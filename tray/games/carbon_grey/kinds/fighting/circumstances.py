"""An attack's circumstances in groups, and which of them could matter with the weapon in hand."""

from collections.abc import Iterable

from tray.games.carbon_grey.judging.weapons import AMMUNITION, MODES, named_weapon
from tray.games.carbon_grey.kinds.kind import Asking
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import abilities
from tray.rules.carbon_grey.weapons import SPECIAL_AMMUNITION
from tray.table.model.picks import Pick

COVER = {"quarter_cover": "¼", "half_cover": "½", "three_quarter_cover": "¾"}
VISIBILITY = {
    "dim_light": "Dim",
    "poor_visibility": "Poor",
    "bad_visibility": "Bad",
    "no_visibility": "Blind",
}
_BLAST = ("indirect", "too_close", "enclosed", "openings")
_GROUPS = {
    "The target": ("surprised", "stationary", *COVER),
    "Sight and weather": (*VISIBILITY, "smoke", "high_wind"),
    "Full Auto": MODES,
    "The blast": _BLAST,
    "Ammunition": tuple(AMMUNITION),
}
_OTHERS = "The attacker"
_TITLES = {
    "sweep": "Mow Down",
    "focus": "Focus Fire",
    "spray": "Spray & Pray",
    **{tag: SPECIAL_AMMUNITION[name].title for tag, name in AMMUNITION.items()},
}
"""Where the book's name is not ours."""


def grouped(names: Iterable[str], asking: Asking) -> tuple[Pick, ...]:
    """With no weapon known all are offered, as is always one that has been said."""
    said = asking.roll.label
    weapon = named_weapon(said, asking.roller, asking.house)
    offered = [name for name in names if not weapon or name in said.tags or _applies(name, weapon, asking)]
    others = tuple(name for name in offered if not any(name in tags for tags in _GROUPS.values()))
    return tuple(
        Pick(name, _TITLES.get(name) or label(name), group=group)
        for group, tags in {_OTHERS: others, **_GROUPS}.items()
        for name in tags
        if name in offered
    )


def _applies(name: str, weapon: cg.Weapon, asking: Asking) -> bool:
    roll, traits = asking.roll, weapon.properties
    if any(name in each.when for each in (asking.roller.modifiers if asking.roller else ())):
        return True
    if modifier := abilities.circumstances(asking.house).get(name):
        return bool(
            {"attack", "ranged_attack" if weapon.ranged else "melee_attack", *traits} & {*modifier.on}
        )
    targets = [roll.facts.sheet(each) for each in roll.label.targets]
    return {
        **dict.fromkeys(MODES, "full_auto" in traits),
        **dict.fromkeys(_BLAST, weapon.blast_m is not None),
        **dict.fromkeys(AMMUNITION, "firearm" in traits),
        "too_close": weapon.blast_m is not None or bool(weapon.backblast_m),
        "pulled": not weapon.ranged,
        "stationary": not targets or any(each and each.kind == "vehicle" for each in targets),
    }.get(name, True)
