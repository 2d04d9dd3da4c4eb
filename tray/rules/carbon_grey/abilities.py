"""Ready-made modifiers: Remarkable Abilities, gear, and the circumstances of a fight. Copy and edit them."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Effect, Modifier, matching
from tray.rules.carbon_grey.sheets import FLUX_SKILLS, Sheet, skill_key
from tray.rules.inputs import need_name, need_number
from tray.rules.prompts import label

_MASTERIES = {
    "acrobatics": "Perfect Balance",
    "melee": "Close-Combat Expert",
    "reflex": "Ready for Action",
    "ride": "Saddle Tramp",
    "sleight_of_hand": "Legerdemain",
    "stealth": "Sneaky",
    "espionage": "Secret Agent",
    "scholar": "Studious",
    "sciences": "Scientific Mind",
    "survival": "Survivalist",
    "technical": "Technician",
    "demolitions": "Demo Expert",
    "drive": "Leadfoot",
    "engineer": "Able Engineer",
    "gunner": "Deft Gunner",
    "pilot": "Sky Captain",
    "repair_disable": "Gearhead",
    "gambling": "High Roller",
    "marksmanship": "Crack Shot",
    "streetwise": "Scrounger",
    "brawl": "The Sweet Science",
    "throwing": "Heck of an Arm",
    "bargain": "Haggler",
    "charm": "Silver Tongue",
    "command": "Natural Leader",
    "con": "Cunning Liar",
    "grit": "True Grit",
    "intimidation": "Death Stare",
}

ABILITIES: Mapping[str, Modifier] = MappingProxyType(
    {
        **{f"{skill}_mastery": Modifier(name, "dice", 2, (skill,)) for skill, name in _MASTERIES.items()},
        "keen_eye": Modifier("Eye for Detail", "dice", 2, ("evaluate", "investigate")),
        "learned": Modifier("Educated", "dice", 1, ("kno",)),
        "strong_willed": Modifier("Force of Personality", "dice", 1, ("wil",)),
        "athletic": Modifier("Athletic", "dice", 1, ("climb_jump", "swimming")),
        "alert": Modifier("Danger Sense", "dice", 1, ("reflex", "instinct")),
        "hardy": Modifier("Strapping", "dice", 1, ("lifting", "stamina")),
        "tough": Modifier("Tough as Nails", "dice", 1, ("soak",)),
        "deadly_blade": Modifier("Brutal", "dice", 1, ("melee_damage",)),
        "deadly_fists": Modifier("Fists of Iron", "dice", 1, ("unarmed_damage",)),
        "deadly_shot": Modifier("Bullseye", "dice", 1, ("ranged_damage",)),
        "lucky": Modifier("Lucky", "lucky", once_per="round"),
        "healer": Modifier("Combat Medic", "dn", -5, ("medical",)),
        "helpful": Modifier("Helpful", "dice", 1, ("assisting",)),
        "steady_mind": Modifier("Sterner Stuff", "flat", 5, ("psyche",)),
        "fearless": Modifier("Hardened", "immune_multiple", 2, ("mental_attack",)),
        "unflinching": Modifier("Rugged", "ignore", on=("stunned",)),
        "unstoppable": Modifier("Thick-Skinned", "ignore", on=("stunned", "wounded")),
        "heroic": Modifier("Heroic Destiny", "hero_point_dice", 1, once_per="session"),
        "quick_repair": Modifier(
            "Quick Fix", "note", 0, ("repair_disable",), "One Repair/Disable roll is a Quick action", "round"
        ),
        "flux_touched": Modifier("Latent Flux Talent", "note", 0, FLUX_SKILLS, "May buy the Flux skills"),
    }
)
"""The Remarkable Abilities."""

_SUPPLIES = "medical supplies"


def _supplies(name: str, effect: Effect, amount: int, on: str, uses: int) -> Modifier:
    """One treatment takes the best supplies that suit it, and no others."""
    return Modifier(
        name, effect, amount, (on,), when=("treating_injury",), switch="on", uses=uses, stack=_SUPPLIES
    )


_GAS_MASK = Modifier("Gas mask", "dice", 2, ("fumes",), stack="gas mask")

GEAR: Mapping[str, Modifier] = MappingProxyType(
    {
        "bandage": _supplies("Field bandage", "flat", 2, "medical", 1),
        "first_aid_kit": _supplies("First-aid kit", "dice", 1, "slow_treatment", 6),
        "medical_kit": _supplies("Medical kit", "dice", 2, "slow_treatment", 12),
        "gas_mask": replace(_GAS_MASK, uses=3),
        "tool_kit": Modifier("Mechanical/technical tool kit", "dice", 1, ("repair_disable",)),
        "binoculars": Modifier("Binoculars", "dice", 1, ("per",), switch="off"),
        "crowbar": Modifier("Crowbar", "dice", 1, ("str",), switch="off"),
        "mine_probe": Modifier("Mine probe", "dice", 1, ("spot_mine",)),
        "divining_aid": Modifier("Thaumatrope", "dn", -5, ("divine",)),
        "second_chance": Modifier("Second chance", "reroll", once_per="round"),
        "nudge": Modifier("Reroll one die", "reroll_die", once_per="round"),
        "last_reprieve": Modifier(
            "Last reprieve", "rescue", source="catastrophic_failure", once_per="session"
        ),
        "trusty_tools": Modifier(
            "Trusty tools", "rescue", 0, ("repair_disable",), "ordinary_failure", "session"
        ),
        "heirloom": Modifier("Heirloom", "hero_points", 1, once_per="session"),
        "flux_fed": Modifier("Flux-fed", "dice_per_surge", 1),
        "thick_hide": Modifier("Thick hide", "multiply", 2, ("soak",)),
        "alien_mind": Modifier("Alien mind", "multiply", 2, ("psyche",)),
        "warded": Modifier("Warded", "immune", 20, ("mental_attack",)),
        "foresight": Modifier("Temporal Awareness", "add_code", on=("initiative",), source="divine"),
        "fire_against_airships": Modifier("Fire against an airship", "multiply", 2, ("damage",)),
        "silver": Modifier("Eldritch Silver Rounds", "flat", 1, ("damage",), switch="off"),
        "scant_supplies": Modifier("Supplies run out", "threshold", 3),
        "grim_resolve": Modifier("The injury's penalty applies", "threshold", 3),
        "misfire": Modifier("Misfire", "trigger", on=("ranged_attack",), source="complication"),
    }
)
DEMOLITIONS_KIT = (
    Modifier("Demolitions tool kit", "dice", 1, ("demolitions",), switch="on"),
    Modifier("Demolitions tool kit", "threshold", 3, ("demolitions",), "it runs out of fuses", switch="on"),
)
BUILT_INTO_ARMOUR: Mapping[str, tuple[Modifier, ...]] = MappingProxyType(
    {
        "heaviest_suit": (_GAS_MASK,),
        "purge_suit": (_GAS_MASK, Modifier("Purge Trooper Armor", "ignore", on=("armour",))),
    }
)


def gas_mask(sheet: Sheet) -> Modifier | None:
    """Whatever the sheet wears against fumes."""
    return next(iter(matching(sheet.modifiers, "dice", ("fumes",))), None)


def circumstances(house: HouseRules = DEFAULT_RULES) -> dict[str, Modifier]:
    """What may help or hinder one attack."""
    attack, ranged, melee = ("attack",), ("ranged_attack",), ("melee_attack",)
    rows = {
        "quarter_cover": (-1, attack),
        "half_cover": (-2, attack),
        "three_quarter_cover": (-3, attack),
        "dim_light": (-1, attack),
        "poor_visibility": (-2, attack),
        "bad_visibility": (-3, attack),
        "no_visibility": (-house.tables.worst_visibility_dice, attack),
        "high_wind": (-1, ranged),
        "aimed": (1, ranged),
        "braced": (1, ("firearm",)),
        "high_vantage": (1, ranged),
        "high_ground": (1, melee),
        "makeshift_rest": (-1, ("bipod",)),
        "unbraced": (-2, ("bipod",)),
    }
    return {name: Modifier(label(name), "dice", dice, on) for name, (dice, on) in rows.items()}


def shard(dice: int, skills: tuple[str, ...] = FLUX_SKILLS) -> Modifier:
    """A held shard lends 1D to 6D to Flux skills."""
    on = tuple(need_name(skill_key(skill), FLUX_SKILLS, "Flux skill") for skill in skills)
    return Modifier("Shard", "dice", need_number(dice, "A shard's dice", 1, 6), on)
