"""What a new character is built from, and what Character Points buy between sessions."""

from collections.abc import Iterator

from msgspec.structs import replace

from tray.games.classic_d6.model import ClassicSheet, Trait
from tray.games.classic_d6.sheets import reading
from tray.games.classic_d6.sheets.editing import attribute_of
from tray.rules import Code
from tray.rules.classic_d6.advancement import (
    SPECIALISATIONS_A_DIE,
    STARTING_SKILL_DICE,
    Advanced,
    pip_cost,
    raised,
)
from tray.rules.classic_d6.house import ClassicRules
from tray.table.model.campaign import Rules
from tray.table.model.game import Allowance, Growth, Merit, Purchase
from tray.table.model.house import house_of
from tray.table.model.sheets import Cost
from tray.table.model.values import plain


def _sort_of(skill: Trait) -> Advanced:
    if ":" in skill.name:
        return "specialisation"
    return "advanced_skill" if skill.name.upper().startswith("(A)") else "skill"


def _untrained(sheet: ClassicSheet, skill: Trait, house: ClassicRules) -> Code | None:
    """The code that a skill builds on, if the sheet says. An advanced skill builds on nothing."""
    if _sort_of(skill) == "advanced_skill":
        return Code()
    general = reading.base_skill(skill.name) if _sort_of(skill) == "specialisation" else ""
    return reading.code_of(
        reading.named(sheet.skills, general)
        or reading.named(sheet.attributes, attribute_of(sheet, skill, house))
    )


def _purchases(sheet: ClassicSheet, rules: Rules) -> Iterator[Purchase]:
    """A pip of each skill and then of each attribute, but of none twice between the same two sessions."""
    house = house_of(ClassicRules, rules)
    if sheet.kind != "character":
        return
    for skill in sheet.skills:
        now = reading.code_of(skill) or _untrained(sheet, skill, house)
        if now is not None and skill.name not in sheet.raised:
            yield _one_pip(sheet, skill, now, _sort_of(skill), house)
    for attribute in sheet.attributes:
        if (now := reading.code_of(attribute)) and attribute.name not in sheet.raised:
            yield _one_pip(sheet, attribute, now, "attribute", house)


def _one_pip(sheet: ClassicSheet, trait: Trait, now: Code, what: Advanced, house: ClassicRules) -> Purchase:
    def rises_too(skill: Trait) -> bool:
        """A skill's code includes its attribute. Only Star Wars parts a specialisation from its skill."""
        if what == "attribute":
            return _sort_of(skill) != "advanced_skill" and attribute_of(sheet, skill, house) == trait.name
        of_it = _sort_of(skill) == "specialisation" and reading.is_among(skill.name, [trait.name])
        return what == "skill" and of_it and house.preset != "star-wars"

    def afterwards(each: Trait, rises: bool) -> Trait:
        code = now if each is trait else reading.code_of(each) if rises else None
        return each if code is None else replace(each, code=str(raised(code)))

    cost = pip_cost(now, what)
    fields = {
        "attributes": plain([afterwards(each, False) for each in sheet.attributes]),
        "skills": plain([afterwards(each, rises_too(each)) for each in sheet.skills]),
        "raised": [*sheet.raised, trait.name],
        "advanced": True,
    }
    detail = f"{now} to {raised(now)}"
    if what == "attribute" and house.preset != "mini-six":
        detail += ", if it passes the roll against the species' maximum"
    return Purchase(f"{trait.name} {raised(now)}", trait.name, detail, Cost("character_points", cost), fields)


def _budget(sheet: ClassicSheet, rules: Rules) -> Iterator[Allowance]:
    """For a player's character until its first advance."""
    house = house_of(ClassicRules, rules)
    edition = house.edition
    if sheet.kind != "character" or sheet.advanced:
        return
    pips = [(reading.code_of(each) or Code()).in_pips for each in sheet.attributes]
    yield _spent("Attributes", sum(pips), edition.attribute_dice)
    least, most = map(Code, edition.attribute_range)
    within = all(least.in_pips <= each <= most.in_pips for each in pips)
    yield Allowance("Each attribute", f"{least} to {most}", within)

    added: dict[bool, list[int]] = {False: [], True: []}
    for skill in sheet.skills:
        code, base = reading.code_of(skill), _untrained(sheet, skill, house)
        if code and base is not None:
            added[_sort_of(skill) == "specialisation"].append(code.in_pips - base.in_pips)
    special = -(-sum(added[True]) // SPECIALISATIONS_A_DIE)
    yield _spent("Skills", sum(added[False]) + special, STARTING_SKILL_DICE)
    cap = Code(edition.most_skill_dice)
    yield Allowance("Each skill", f"up to {cap} more", all(0 <= e <= cap.in_pips for e in added[False]))
    if house.preset == "mini-six" and any(
        ":" in e.name and reading.is_among(e.name, reading.COMBAT_SKILLS) for e in sheet.skills
    ):
        yield Allowance("Specialisations", "none of a combat skill", False)


def _spent(label: str, pips: int, dice: int) -> Allowance:
    return Allowance(label, f"{Code.from_pips(max(pips, 0))} of {dice}D", pips == Code(dice).in_pips)


def _merits(sheet: ClassicSheet) -> Iterator[Merit]:
    if sheet.wound != "dead":
        yield Merit("For the adventure", most=20, shared=True)
        yield Merit("For their own part", most=10)


GROWTH: Growth[ClassicSheet] = Growth(
    purse="character_points",
    advice="Leave these at 0 if the adventure goes on next time.",
    merits=_merits,
    purchases=_purchases,
    budget=_budget,
)
