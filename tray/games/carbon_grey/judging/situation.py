"""Which modifiers bear on one roll: the roller's own, those of allies, and the help of assistants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tray.games.carbon_grey.model import GreyLabel, GreyRoll, GreySheet
from tray.games.carbon_grey.sheets.conditions import is_down
from tray.games.carbon_grey.sheets.reading import ruled
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.casting import resisting
from tray.rules.carbon_grey.modifiers import Switch

_OTHER_WAY: dict[Switch | None, Switch] = {"on": "off", "off": "on"}


class OwnedModifier(NamedTuple):
    """A modifier as it stands for this roll, and the sheet whose uses of it are spent."""

    modifier: cg.Modifier
    owner: GreySheet


def bearing_on(roll: GreyRoll, roller: GreySheet, house: cg.HouseRules) -> list[OwnedModifier]:
    """The modifiers of the roller, of allies and of assistants, each recast as one of the roller's own.

    Their switches and conditions are resolved as the label has them.
    """
    said, sheets = roll.label, roll.facts.sheets
    found = [OwnedModifier(each, roller) for each in ruled(roller, house).modifiers if each.reach == "self"]
    for ally in (each for each in sheets if each.lends_to(roller) and not is_down(each)):
        found += (OwnedModifier(each, ally) for each in _lent(ruled(ally, house)))
    for helper in assistants(roll, house):
        gifts = (each for each in ruled(helper, house).modifiers if "assisting" in each.on)
        found += (OwnedModifier(replace(each, on=("all",)), helper) for each in gifts)
    if (commander := roll.facts.sheet(said.commander)) and commander.id != roller.id:
        found += (OwnedModifier(each, commander) for each in _lent(_commanding(commander, house)))
    if said.resisting_with:
        found.append(OwnedModifier(resisting(said.resisting_with), roller))
    return [OwnedModifier(_for_this_roll(each, owner, said), owner) for each, owner in _once_each(found)]


def assistants(roll: GreyRoll, house: cg.HouseRules) -> list[GreySheet]:
    """The assistants whom the label names, up to the number that the house rules allow."""
    named = (roll.facts.sheet(number) for number in roll.label.assistants if number != roll.label.who)
    return [each for each in named if each][: house.max_assists]


def _commanding(commander: GreySheet, house: cg.HouseRules) -> cg.Sheet:
    orders = cg.Modifier("Command", "add_code", source="command", reach="allies")
    return replace(ruled(commander, house), modifiers=(orders,))


def _lent(ally: cg.Sheet) -> Iterator[cg.Modifier]:
    """A code that is lent is the lender's, so it becomes so many dice and pips."""
    for each in ally.modifiers:
        if each.reach == "allies" and each.effect == "add_code":
            code = ally.code(each.source)
            yield replace(each, reach="self", effect="dice", amount=code.dice)
            yield from [replace(each, reach="self", effect="pips", amount=code.pips)] * bool(code.pips)
        elif each.reach == "allies":
            yield replace(each, reach="self")


def _once_each(found: list[OwnedModifier]) -> Iterator[OwnedModifier]:
    """Drops a second leader's copy of the same aura. Only modifiers with a switch count as auras."""
    owners: dict[str, int] = {}
    for each in found:
        if not each.modifier.switch or owners.setdefault(each.modifier.name, each.owner.id) == each.owner.id:
            yield each


def _for_this_roll(modifier: cg.Modifier, owner: GreySheet, said: GreyLabel) -> cg.Modifier:
    if not (modifier.when or modifier.switch or modifier.per_ally):
        return modifier
    holding = {
        *said.tags,
        *(["unhurt"] if owner.injury in ("none", "stunned") else []),
        *["aimed"] * owner.aiming,
    }
    turned = modifier.name in said.switched
    return replace(
        modifier,
        when=tuple(tag for tag in modifier.when if tag not in holding),
        switch=_OTHER_WAY.get(modifier.switch) if turned else modifier.switch,
        amount=max(min(modifier.amount * said.allies_close, 1000), -1000)
        if modifier.per_ally
        else modifier.amount,
        per_ally=modifier.per_ally and not said.allies_close,
    )


def circumstances_that_last(tags: tuple[str, ...], roller: GreySheet | None) -> tuple[str, ...]:
    """The circumstances of an attack that its damage roll needs too, since an ability depends on them."""
    needed = {tag for each in (roller.modifiers if roller else ()) for tag in each.when}
    return tuple(tag for tag in tags if tag in needed)
