"""How a sheet stands against what a new character, or an NPC, is built from. Nothing is enforced."""

from collections.abc import Iterator

from tray.games.carbon_grey.growth.advances import BOUGHT_ABILITIES, at_creation, remarkable_abilities
from tray.games.carbon_grey.model import GreySheet
from tray.rules import Code, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.lookups import (
    MOST_IN_A_SKILL,
    NPC_BUDGETS,
    SKILL_DICE,
    is_starting_attribute,
    is_starting_skill,
    npc_warnings,
)
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, skill_title
from tray.rules.codes import add_codes
from tray.table.model.campaign import Rules
from tray.table.model.game import Allowance
from tray.table.model.house import house_of


def budget(sheet: GreySheet, rules: Rules) -> Iterator[Allowance]:
    """What has been bought in play is left out, so a budget that was kept stays kept."""
    codes = {name: at_creation(sheet, name) for name in (*ATTRIBUTES, *sheet.codes)}
    innate = {name: code for name, code in codes.items() if name in (*ATTRIBUTES, *FLUX_SKILLS)}
    skills = {name: code for name, code in codes.items() if name not in innate}
    if sheet.kind == "character":
        yield from _codes(innate, skills, house_of(cg.HouseRules, rules))
        yield from _persona(sheet)
    elif sheet.kind == "npc":
        attributes, learned = [innate[name] for name in ATTRIBUTES], list(skills.values())
        ranks = [label(rank) for rank in NPC_BUDGETS if not npc_warnings(rank, attributes, learned)]
        yield Allowance("Attributes", str(add_codes(*attributes)), kept=True)
        yield Allowance("Skills", str(add_codes(*learned)), kept=True)
        yield Allowance("Built as", " or ".join(ranks) or "None of the book’s ranks", bool(ranks))


def _codes(innate: dict[str, Code], skills: dict[str, Code], house: cg.HouseRules) -> Iterator[Allowance]:
    least, most = Code(1), Code(house.tables.attribute_most_dice)
    yield _spent("Attributes", add_codes(*innate.values()), Code(house.tables.attribute_dice))
    yield _spent("Skills", add_codes(*skills.values()), Code(SKILL_DICE))
    if outside := [name for name in ATTRIBUTES if not is_starting_attribute(innate[name], house=house)]:
        yield Allowance(f"Not {least} to {most}", ", ".join(map(skill_title, outside)), kept=False)
    if uneven := [name for name, code in skills.items() if not is_starting_skill(code)]:
        yield Allowance(
            f"Not whole dice up to {MOST_IN_A_SKILL}", ", ".join(map(skill_title, uneven)), kept=False
        )


def _spent(what: str, spent: Code, allowed: Code) -> Allowance:
    left = allowed.in_pips - spent.in_pips
    rest = f", {Code.from_pips(abs(left))} {'left' if left > 0 else 'over'}" if left else ""
    return Allowance(what, f"{spent} of {allowed}{rest}", not left)


def _persona(sheet: GreySheet) -> Iterator[Allowance]:
    """A Quirk brings one Remarkable Ability."""
    held = max(len(remarkable_abilities(sheet)) - sheet.bought.get(BOUGHT_ABILITIES, 0), 0)
    allowed = int(bool(sheet.quirk))
    words = f"{held} of {allowed}" + ("" if sheet.quirk else ", with no Quirk")
    yield Allowance("Remarkable Abilities", words, held == allowed)
    yield Allowance(
        "Obligations", str(len(sheet.obligations) or "Choose one or more"), bool(sheet.obligations)
    )
