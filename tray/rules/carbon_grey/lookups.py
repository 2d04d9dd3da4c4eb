"""Figures that are looked up: Quirks, availability, durability, creation and advancement."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.scales import SCALES, Scale
from tray.rules.carbon_grey.sheets import ATTRIBUTES
from tray.rules.codes import (
    PIPS_PER_DIE,
    Code,
    CodeLike,
    add_codes,
    multiply_code,
    need_pool_size,
    parse_code,
)
from tray.rules.inputs import RulesError, look_up, need_face, need_name, need_number

MATERIALS: Mapping[str, Code] = MappingProxyType(
    {
        "glass": Code(1),
        "leather": Code(2),
        "wood": Code(3),
        "brick": Code(4),
        "stone": Code(5),
        "steel": Code(6),
    }
)
REINFORCEMENTS: Mapping[str, int] = MappingProxyType({"light": 1, "medium": 2, "heavy": 3})
"""The dice that each adds to a durability."""
# Dice of attributes, and the least and most dice of skills.
NPC_BUDGETS: Mapping[str, tuple[int, int, int]] = MappingProxyType(
    {
        "rival": (18, 12, 18),
        "ally": (16, 6, 12),
        "foe": (12, 6, 12),
        "cannon_fodder": (12, 4, 6),
        "extra": (12, 4, 6),
    }
)

# In the order of a D66, from 11 to 66.
QUIRKS = (
    *("Impulsive", "Restless", "Sticky Fingers", "Egotistical", "Cruel", "Wallflower"),
    *("Absent-Minded", "Paranoid", "Gruesome", "Sheltered", "Claustrophobic", "Forward-Looking"),
    *("Rigid Thinker", "Firebug", "Reckless", "Tinkerer", "Boisterous", "Know-It-All"),
    *("Nosy", "Suspicious", "Greedy", "Judgmental", "Hothead", "Altruistic"),
    *("Aggressive", "Adventurous", "Competitive", "Gullible", "Stubborn", "Distant"),
    *("Devout", "Talkative", "Compulsive Liar", "Stoic", "Vain", "Vindictive"),
)
OBLIGATIONS = ("Family", "Military", "Regime", "Debt", "Honor", "Law")

_SPECIAL_GOODS_DN = 10
_STRUCTURE = Code(2)
SKILL_DICE = 7
MOST_IN_A_SKILL = Code(2)
_ATTRIBUTE_COST = 6
_ABILITY_COST = 10


def quirk(d66: int) -> str:
    """The Quirk in that row of the table."""
    tens, ones = map(need_face, divmod(d66, 10))
    return QUIRKS[6 * (tens - 1) + ones - 1]


def availability(dn: int, *, special: bool = False) -> int:
    """`special` is silver or anti-tank ammunition."""
    return need_number(dn, "The DN", least=1) + _SPECIAL_GOODS_DN * special


def durability(
    material: CodeLike,
    *,
    structure: bool = False,
    scale: Scale = "character",
    reinforcement: CodeLike = "0D",
    house: HouseRules = DEFAULT_RULES,
) -> Code:
    """`material` is a code, or a name from `MATERIALS`."""
    base = MATERIALS.get(material.strip().lower(), material) if isinstance(material, str) else material
    code = add_codes(base, _STRUCTURE if structure else Code(), carry=house.carry_pips)
    code = multiply_code(code, SCALES.index(need_name(scale, SCALES, "scale")) + 1, carry=house.carry_pips)
    return add_codes(code, reinforcement, carry=house.carry_pips)


def is_starting_attribute(code: Code, *, house: HouseRules = DEFAULT_RULES) -> bool:
    """Whether a new PC may have so much in one attribute."""
    return Code(1).in_pips <= code.in_pips <= Code(house.tables.attribute_most_dice).in_pips


def is_starting_skill(code: Code) -> bool:
    """A new PC's skills are in whole dice, and low."""
    return not code.pips and code.dice <= MOST_IN_A_SKILL.dice


def creation_warnings(
    attributes: Sequence[CodeLike],
    skills: Sequence[CodeLike],
    flux_skills: Sequence[CodeLike] = (),
    *,
    house: HouseRules = DEFAULT_RULES,
) -> tuple[str, ...]:
    """How a new PC departs from the limits. These are warnings: printed characters break them too."""
    least, most, budget = Code(1), Code(house.tables.attribute_most_dice), Code(house.tables.attribute_dice)
    warnings = []
    if len(attributes) != len(ATTRIBUTES):
        warnings.append(f"A character has {len(ATTRIBUTES)} attributes, not {len(attributes)}.")
    if (total := add_codes(*attributes, *flux_skills)).in_pips != budget.in_pips:
        warnings.append(f"Attributes and Flux skills total {total}, not {budget}.")
    for code in map(parse_code, attributes):
        if not is_starting_attribute(code, house=house):
            warnings.append(f"An attribute of {code} is outside {least} to {most}.")
    if (total := add_codes(*skills)).in_pips != Code(SKILL_DICE).in_pips:
        warnings.append(f"Skills total {total}, not {SKILL_DICE}D.")
    for code in map(parse_code, skills):
        if not is_starting_skill(code):
            warnings.append(f"A skill of {code} is not in whole dice up to {MOST_IN_A_SKILL}.")
    return tuple(dict.fromkeys(warnings))


def npc_warnings(kind: str, attributes: Sequence[CodeLike], skills: Sequence[CodeLike]) -> tuple[str, ...]:
    """How an NPC's codes depart from the budget for its `kind`. Empty if they keep to it."""
    budget, least, most = look_up(NPC_BUDGETS, kind, "kind of NPC")
    warnings = []
    if (total := add_codes(*attributes)).in_pips != Code(budget).in_pips:
        warnings.append(f"Attributes total {total}, not {budget}D.")
    if not Code(least).in_pips <= (total := add_codes(*skills)).in_pips <= Code(most).in_pips:
        warnings.append(f"Skills total {total}, outside {least}D to {most}D.")
    return tuple(warnings)


def advance_cost(
    kind: Literal["skill", "attribute"],
    start: CodeLike,
    end: CodeLike,
    *,
    at_creation: CodeLike | None = None,
) -> int:
    """Skill Points for a skill, Hero Points for an attribute, which may rise 1D above `at_creation`."""
    each = look_up({"skill": 1, "attribute": _ATTRIBUTE_COST}, kind, "kind of advance")
    start, end = parse_code(start), parse_code(end)
    if not 0 <= start.in_pips <= end.in_pips:
        raise RulesError(f"An advance goes up from 0D or more, not from {start} to {end}.")
    need_pool_size(end.in_pips // PIPS_PER_DIE)
    if kind == "attribute" and at_creation is not None:
        cap = add_codes(at_creation, Code(1))
        if end.in_pips > cap.in_pips:
            raise RulesError(f"An attribute rises at most 1D above its start, here to {cap}.")
    return each * sum(max(pips // PIPS_PER_DIE, 1) for pips in range(start.in_pips, end.in_pips))


def ability_cost(held: int) -> int:
    """Skill Points for one more Remarkable Ability."""
    return _ABILITY_COST * max(need_number(held, "The number of abilities held", least=0), 1)
