"""What rolls do to a sheet, where that is more than to set a field or add to a counter."""

import dataclasses

from tray.games.carbon_grey.model import GreySheet
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import injuries
from tray.rules.carbon_grey.sheets import INJURIES, TRAUMAS
from tray.table.model.campaign import Rules
from tray.table.model.fields import patched
from tray.table.model.values import plain
from tray.table.model.verdicts import Effect


def affect(sheet: GreySheet, effect: Effect, rules: Rules) -> GreySheet:
    """The effects that depend on how the sheet stands by the time that they apply."""
    value = effect.value
    fields: dict[str, object] = {}
    if effect.do == "injure":
        injury = injuries.stack(sheet.injury, value)
        hurt, down = (INJURIES.index(each) for each in (value, injury))
        fields = {
            "injury": injury,
            "prone": sheet.prone or down >= INJURIES.index("incapacitated"),
            "powers": sheet.powers if hurt < INJURIES.index("wounded") else (),
            "death_checks": sheet.death_checks if sheet.injury == "mortally_wounded" else 0,
        }
    elif effect.do == "shock":
        fields = {"trauma": TRAUMAS[max(TRAUMAS.index(sheet.trauma), TRAUMAS.index(value))]}
    elif effect.do == "include":
        held = plain(getattr(sheet, effect.field))
        fields = {effect.field: held if value in held else [*held, value]}
    return patched(sheet, fields)


def vehicle_changes(old: cg.Vehicle, new: cg.Vehicle) -> dict[str, object]:
    """Only the fields that differ, so that an effect leaves later damage alone."""
    return {name: value for name, value in dataclasses.asdict(new).items() if value != getattr(old, name)}
