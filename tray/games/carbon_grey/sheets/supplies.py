"""The buttons that refill a sheet's gear, or empty its weapons."""

from collections.abc import Iterator

from tray.forgiving import slug
from tray.games.carbon_grey.model import GreySheet
from tray.rules import carbon_grey as cg
from tray.table.model.game import Shortcut


def restocking(sheet: GreySheet, house: cg.HouseRules) -> Iterator[Shortcut]:
    """Reloading is among the moves, since a player does it too."""
    held = sheet.ammunition
    if sheet.spent:
        yield Shortcut("resupply", "Resupply", {"spent": None})
    if sheet.kind == "character" and house.ammo_mode == "unlimited":
        for gun in (
            each for each in sheet.weapons if "firearm" in each.properties and held.get(each.name) != 0
        ):
            fields = {"ammunition": {gun.name: 0}, "hero_points": sheet.hero_points + 1}
            yield Shortcut(f"run_dry_{slug(gun.name)}", f"{gun.name} runs dry: +1 Hero Point", fields)
