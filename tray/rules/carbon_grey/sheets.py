"""What the rules need to know of a character, and what follows from it without a throw."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import prod
from types import MappingProxyType
from typing import Literal, get_args

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier, amount_of, matching
from tray.rules.codes import PIPS_PER_DIE, Code, CodeLike, add_codes, parse_code
from tray.rules.inputs import need_name, need_number
from tray.rules.prompts import label

Injury = Literal["none", "stunned", "wounded", "incapacitated", "mortally_wounded", "dead"]
Trauma = Literal["none", "stunned", "shaken", "traumatized", "severely_traumatized"]
INJURIES: tuple[Injury, ...] = get_args(Injury)
TRAUMAS: tuple[Trauma, ...] = get_args(Trauma)

ATTRIBUTES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "dex": ("acrobatics", "melee", "reflex", "ride", "sleight_of_hand", "stealth"),
        "kno": ("espionage", "medical", "scholar", "sciences", "survival", "technical"),
        "mec": ("demolitions", "drive", "engineer", "gunner", "pilot", "repair_disable"),
        "per": ("evaluate", "gambling", "instinct", "investigate", "marksmanship", "streetwise"),
        "str": ("brawl", "climb_jump", "lifting", "stamina", "swimming", "throwing"),
        "wil": ("bargain", "charm", "command", "con", "grit", "intimidation"),
    }
)
FLUX_SKILLS = ("divine", "manipulate", "transmogrify")
SKILLS: Mapping[str, str | None] = MappingProxyType(
    {skill: attribute for attribute, skills in ATTRIBUTES.items() for skill in skills}
    | dict.fromkeys(FLUX_SKILLS)
)
ARMOUR_PIECES: Mapping[str, Code] = MappingProxyType(
    {
        "clothing": Code(0, 1),
        "helmet": Code(0, 1),
        "harness": Code(0, 2),
        "coat": Code(0, 2),
        "vest": Code(1),
        "heavy_suit": Code(2),
        "heaviest_suit": Code(3),
        "purge_suit": Code(2),
    }
)
ARMOUR_TITLES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "clothing": ("Uniform or Heavy Clothing", "Uniform", "Basic Uniform", "Heavy Clothing"),
        "helmet": ("Helmet",),
        "harness": ("Combat Harness",),
        "coat": ("Ballistic Long Coat",),
        "vest": ("Battle Vest or Jacket", "Battle Vest", "Battle Jacket", "Flight Jacket"),
        "heavy_suit": ("Trench Armor", "Trench Armour"),
        "heaviest_suit": ("Juggernaut Armor", "Juggernaut Armour"),
        "purge_suit": ("Purge Trooper Armor", "Purge Trooper Armour"),
    }
)
"""Each piece's name in the book, and then its other names."""
ATTRIBUTE_TITLES: Mapping[str, str] = MappingProxyType(
    {
        "dex": "Dexterity",
        "kno": "Knowledge",
        "mec": "Mechanical",
        "per": "Perception",
        "str": "Strength",
        "wil": "Willpower",
    }
)
HINDERED_BY_ARMOUR = frozenset(
    {
        "dex",
        "brawl",
        "climb_jump",
        "drive",
        "gunner",
        "marksmanship",
        "pilot",
        "repair_disable",
        "swimming",
        "throwing",
    }
)

_SKILL_TITLES = {
    "sleight_of_hand": "Sleight of Hand",
    "repair_disable": "Repair/Disable",
    "climb_jump": "Climb/Jump",
}
# Every other way in which the book prints an attribute or a skill, misprints included.
OTHER_SPELLINGS: Mapping[str, str] = MappingProxyType(
    {
        **{title.casefold(): key for key, title in ATTRIBUTE_TITLES.items()},
        "de": "dex",
        "mech": "mec",
        "div": "divine",
        "man": "manipulate",
        "manipulation": "manipulate",
        "tra": "transmogrify",
        "intimidate": "intimidation",
        "comand": "command",
        "disable_repair": "repair_disable",
        "gunnery": "gunner",
        "medicine": "medical",
        "investigation": "investigate",
        "lift": "lifting",
    }
)
_OTHER_DEFENCES = {"readied": "ready", "suprised": "surprised"}
DEFENCE_ATTRIBUTES = {"surprised": "per", "ready": "dex", "psyche": "wil"}
_DEFENCE_PER_DIE = 3
_WORST_ARMOUR_PENALTY = 3


def skill_key(name: str) -> str:
    """'Climb/Jump' and 'climb jump' are both 'climb_jump', and 'Strength' is 'str'."""
    key = re.sub(r"[\W_]+", "_", name.casefold()).strip("_")
    return OTHER_SPELLINGS.get(key, key)


def skill_title(key: str) -> str:
    """An attribute or a skill as the book prints it."""
    return key.upper() if key in ATTRIBUTES else _SKILL_TITLES.get(key) or label(key)


def defence_key(name: str) -> str:
    """The rules say Ready, and the stat blocks Readied."""
    key = name.strip().casefold()
    return _OTHER_DEFENCES.get(key, key)


@dataclass(frozen=True, slots=True)
class Sheet:
    """`codes` holds attributes, and skills without their attribute; whatever is missing is 0D.

    `extra_skills` gives the attribute of each skill that the table has added. `exempt_armour` protects
    without a penalty. `printed_defences` overrides the formula. `actions` counts the Basic actions declared
    this round.
    """

    codes: Mapping[str, CodeLike] = field(default_factory=dict)
    extra_skills: Mapping[str, str] = field(default_factory=dict)
    armour: tuple[CodeLike, ...] = ()
    exempt_armour: tuple[CodeLike, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    printed_defences: Mapping[str, int] = field(default_factory=dict)
    injury: Injury = "none"
    trauma: Trauma = "none"
    fatigue: int = 0
    actions: int = 1
    prone: bool = False
    full_defence: bool = False
    npc: bool = False
    cannon_fodder: bool = False

    def __post_init__(self) -> None:
        need_name(self.injury, INJURIES, "injury")
        need_name(self.trauma, TRAUMAS, "trauma")
        need_number(self.fatigue, "Fatigue", least=0)
        need_number(self.actions, "The number of actions", least=0)
        for code in (*self.codes.values(), *self.armour, *self.exempt_armour):
            parse_code(code)
        for attribute in self.extra_skills.values():
            need_name(skill_key(attribute), ATTRIBUTES, "attribute")
        # A misspelt name would otherwise count as 0D without a word.
        known = self._attributes()
        for name in self.codes:
            need_name(skill_key(name), known, "skill or attribute")
        for name, value in self.printed_defences.items():
            need_number(value, f"The {need_name(name, DEFENCE_ATTRIBUTES, 'defence')} defence")

    def code(self, name: str) -> Code:
        """An attribute's code, or a skill's own."""
        key = skill_key(name)
        return next((parse_code(code) for each, code in self.codes.items() if skill_key(each) == key), Code())

    def code_with_shard(self, name: str) -> Code:
        """As `code`, but a Flux skill has the dice that a shard lends it."""
        key, code = skill_key(name), self.code(name)
        lending = matching(self.modifiers, "dice", (key,)) if key in FLUX_SKILLS else ()
        return Code(code.dice + sum(max(each.amount, 0) for each in lending), code.pips)

    def attribute_of(self, skill: str) -> str | None:
        """None for an attribute itself and for a Flux skill."""
        known = self._attributes()
        return known[need_name(skill_key(skill), known, "skill or attribute")]

    def ignores(self, condition: str) -> bool:
        """Whether an ability lifts the penalty of "stunned", "wounded" or "armour"."""
        return bool(matching(self.modifiers, "ignore", (condition,)))

    def _attributes(self) -> dict[str, str | None]:
        extra = {skill_key(name): skill_key(attribute) for name, attribute in self.extra_skills.items()}
        return {**dict.fromkeys(ATTRIBUTES), **SKILLS, **extra}


@dataclass(frozen=True, slots=True)
class Defences:
    """The static numbers that attacks are rolled against."""

    surprised: int
    ready: int
    psyche: int


@dataclass(frozen=True, slots=True)
class Armour:
    """`penalty` is the dice lost on rolls that armour hinders."""

    code: Code
    penalty: int


def defences(sheet: Sheet) -> Defences:
    """Each is 3 for every die of PER, DEX or WIL, unless the sheet prints it. Modifiers then apply."""

    def defence(name: str) -> int:
        base = sheet.printed_defences.get(name, sheet.code(DEFENCE_ATTRIBUTES[name]).dice * _DEFENCE_PER_DIE)
        base += sum(sheet.code(each.source).dice for each in matching(sheet.modifiers, "add_code", (name,)))
        factor = prod(each.amount for each in matching(sheet.modifiers, "multiply", (name,)))
        return base * factor + amount_of(sheet.modifiers, "flat", (name,))

    return Defences(**{name: defence(name) for name in DEFENCE_ATTRIBUTES})


def armour(pieces: Iterable[CodeLike], *, house: HouseRules = DEFAULT_RULES) -> Armour:
    """The sum of the pieces. Each die begun after the first costs 1D on hindered rolls, up to 3D."""
    code = add_codes(*pieces, carry=house.carry_pips)
    dice_begun = -(-code.in_pips // PIPS_PER_DIE)
    return Armour(code, min(max(dice_begun - 1, 0), _WORST_ARMOUR_PENALTY))


def standing_penalties(sheet: Sheet) -> dict[str, int]:
    """Dice lost on every attribute and skill roll, by cause."""
    wounded = INJURIES.index(sheet.injury) >= INJURIES.index("wounded") and not sheet.ignores("wounded")
    shaken = TRAUMAS.index(sheet.trauma) >= TRAUMAS.index("shaken")
    penalties = {"wounded": int(wounded), "trauma": int(shaken), "fatigue": sheet.fatigue}
    return {cause: dice for cause, dice in penalties.items() if dice}
