"""What Skill Points and Hero Points buy between sessions."""

from collections.abc import Iterator
from contextlib import suppress

from tray.games.carbon_grey.model import GreySheet
from tray.games.carbon_grey.sheets.catalogue import MODIFIERS
from tray.rules import Code, RulesError, parse_code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.abilities import ABILITIES
from tray.rules.carbon_grey.lookups import ability_cost, advance_cost
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, SKILLS, skill_title
from tray.rules.carbon_grey.wording import modifier_words
from tray.table.model.campaign import Rules
from tray.table.model.game import Purchase
from tray.table.model.house import house_of
from tray.table.model.sheets import Cost
from tray.table.model.values import plain

BOUGHT_ABILITIES = "remarkable abilities"
"""The key in a sheet's `bought` that counts abilities. It has a space, which no skill's key has."""


def purchases(sheet: GreySheet, rules: Rules) -> Iterator[Purchase]:
    """A pip of each skill, then of each attribute, and then abilities where the house rules allow it."""
    if sheet.kind != "character":
        return
    gifted = "flux_touched" in remarkable_abilities(sheet)
    skills = (*SKILLS, *sheet.extra_skills)
    open_to_it = {each for each in skills if each not in FLUX_SKILLS or gifted or each in sheet.codes}
    # The order never changes, so that a second tap lands on the same skill.
    for name in (*sorted(open_to_it), *(each for each in ATTRIBUTES if each in sheet.codes)):
        # An attribute that has reached its limit is simply not on offer.
        with suppress(RulesError):
            yield _one_pip(sheet, name)
    if house_of(cg.HouseRules, rules).buy_abilities:
        yield from _abilities(sheet)


def remarkable_abilities(sheet: GreySheet) -> set[str]:
    """The ids of the sheet's Remarkable Abilities, whether it has them under today's names or older ones."""
    return {key for each in sheet.modifiers if (key := MODIFIERS.key_of(each.name)) and key in ABILITIES}


def at_creation(sheet: GreySheet, name: str) -> Code:
    """A code without the pips that have been bought for it."""
    return Code.from_pips(max(parse_code(sheet.codes.get(name, "0D")).in_pips - sheet.bought.get(name, 0), 0))


def _one_pip(sheet: GreySheet, name: str) -> Purchase:
    now = parse_code(sheet.codes.get(name, "0D"))
    raised = Code.from_pips(max(now.in_pips, 0) + 1)
    if name in ATTRIBUTES:
        cost = Cost(
            "hero_points", advance_cost("attribute", now, raised, at_creation=at_creation(sheet, name))
        )
    else:
        cost = Cost("skill_points", advance_cost("skill", now, raised))
    fields = {"codes": {name: str(raised)}, "bought": {name: sheet.bought.get(name, 0) + 1}}
    return Purchase(f"{name} {raised}", skill_title(name), f"{now} to {raised}", cost, fields)


def _abilities(sheet: GreySheet) -> Iterator[Purchase]:
    held = remarkable_abilities(sheet)
    cost = Cost("skill_points", ability_cost(len(held)))
    bought = {BOUGHT_ABILITIES: sheet.bought.get(BOUGHT_ABILITIES, 0) + 1}
    modifiers = plain(sheet.modifiers)
    for key, ability in sorted(ABILITIES.items(), key=lambda each: each[1].name):
        if key not in held:
            fields = {"modifiers": [*modifiers, key], "bought": bought}
            yield Purchase(key, ability.name, modifier_words(ability), cost, fields)
