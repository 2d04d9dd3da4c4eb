"""The buttons that refill or empty a sheet's weapons and gear."""

from collections.abc import Iterator

from tray.forgiving import slug
from tray.games.carbon_grey.model import GreySheet
from tray.rules import carbon_grey as cg
from tray.table.model.game import Shortcut


def restocking(sheet: GreySheet, house: cg.HouseRules) -> Iterator[Shortcut]:
    """Reload fills every weapon. Without a speed loader, a revolver takes one round for each action."""
    held = sheet.ammunition
    low = [each for each in sheet.weapons if each.name in held and held[each.name] < (each.capacity or 1)]
    if wanting := [*(name for name, left in held.items() if not left), *(each.name for each in low)]:
        yield Shortcut("reload", "Reload", {"ammunition": dict.fromkeys(wanting)})
    singly = next((each.name for each in low if each.feed == "singly"), None)
    if singly and house.ammo_mode == "counted":
        yield Shortcut("load_one", "Load one round", {"ammunition": {singly: held[singly] + 1}})
    if sheet.spent:
        yield Shortcut("resupply", "Resupply", {"spent": None})
    if sheet.kind == "character" and house.ammo_mode == "unlimited":
        for gun in (
            each for each in sheet.weapons if "firearm" in each.properties and held.get(each.name) != 0
        ):
            fields = {"ammunition": {gun.name: 0}, "hero_points": sheet.hero_points + 1}
            yield Shortcut(f"run_dry_{slug(gun.name)}", f"{gun.name} runs dry: +1 Hero Point", fields)
