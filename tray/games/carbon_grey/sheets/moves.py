"""What a fighter does other than attack: Full Defence, lying down, reloading, driving and the Flux."""

from collections.abc import Iterator

from tray.games.carbon_grey.model import GreyCampaign, GreySheet
from tray.games.carbon_grey.sheets.conditions import is_down
from tray.games.carbon_grey.sheets.reading import ruled
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.sheets import FLUX_SKILLS
from tray.table.model.game import SheetAction
from tray.table.model.verdicts import Effect


def moves(sheet: GreySheet, campaign: GreyCampaign, house: cg.HouseRules) -> Iterator[SheetAction]:
    """None for the fallen."""
    if is_down(sheet):
        return
    yield from _reloading(sheet, campaign, house)
    if sheet.kind == "vehicle":
        yield from _driving(sheet, campaign) if campaign.round else ()
        return
    if campaign.round and any(ruled(sheet, house).code_with_shard(each).dice for each in FLUX_SKILLS):
        yield SheetAction("flux", "Flux power", "uses a Flux power", (), rolled_as={"kind": "flux"})
    defending = (Effect(sheet.id, "set", "full_defence", not sheet.full_defence),)
    if sheet.full_defence:
        yield SheetAction("full_defence", "Leave Full Defence", "left Full Defence", defending)
    else:
        yield SheetAction("full_defence", "Full Defence", "took Full Defence", defending, actions=1)
    words = ("Stand up", "stood up") if sheet.prone else ("Lie down", "lay down")
    yield SheetAction("prone", *words, (Effect(sheet.id, "set", "prone", not sheet.prone),))


def _driving(sheet: GreySheet, campaign: GreyCampaign) -> Iterator[SheetAction]:
    """In a chase that is going on, the other vehicle need not be named."""
    flees = campaign.gap is not None and campaign.quarry == sheet.id
    other = None if campaign.gap is None else campaign.pursuer if flees else campaign.quarry
    aimed = {"targets": (other,) if other else ()}
    words, by = ("Flee", "flees") if flees else ("Pursue", "pursues"), sheet.operator
    yield SheetAction("chase", *words, (), rolled_as={"kind": "pursuit", **aimed}, by=by)
    yield SheetAction("ram", "Ram", "rams", (), rolled_as={"kind": "ram", **aimed}, by=by)


def _reloading(sheet: GreySheet, campaign: GreyCampaign, house: cg.HouseRules) -> Iterator[SheetAction]:
    """Reload fills every weapon. Without a speed loader, a revolver takes one round for each action."""

    def loading(name: str, words: str, rounds: dict[str, int | None], actions: int) -> SheetAction:
        # The shot that follows is taken to be meant too. A vehicle's guns are loaded by others of its crew.
        actions = actions if campaign.round and sheet.kind != "vehicle" else 0
        effects = (Effect(sheet.id, "set", "ammunition", rounds),)
        more = (Effect(sheet.id, "set", "actions", sheet.actions + actions),) if actions else ()
        return SheetAction(name, words, "reloaded", effects + more, actions=actions)

    held = sheet.ammunition
    low = [each for each in sheet.weapons if each.name in held and held[each.name] < (each.capacity or 1)]
    if wanting := [*(name for name, left in held.items() if not left), *(each.name for each in low)]:
        actions = max((each.reload_actions for each in low), default=1)
        yield loading("reload", "Reload", dict.fromkeys(wanting), actions)
    singly = next((each for each in low if each.feed == "singly"), None)
    if singly and house.ammo_mode == "counted":
        yield loading(
            "load_one", "Load one round", {singly.name: held[singly.name] + 1}, singly.reload_actions
        )
