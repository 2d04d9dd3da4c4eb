"""What a fighter does other than attack: Full Defence, aiming, moving, reloading, driving and the Flux."""

from collections.abc import Iterator

from tray.games.carbon_grey.model import GreyCampaign, GreySheet
from tray.games.carbon_grey.sheets.conditions import is_down
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.findings import setting
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.attacks import aimed_at_a_spot
from tray.rules.carbon_grey.flux_effects import moves_freely
from tray.rules.carbon_grey.sheets import FLUX_SKILLS
from tray.table.model.game import SheetAction


def moves(sheet: GreySheet, campaign: GreyCampaign, house: cg.HouseRules) -> Iterator[SheetAction]:
    """The actions without an attack roll that are open to the sheet now. The fallen have none."""
    if is_down(sheet):
        return
    yield from _reloading(sheet, campaign, house)
    if sheet.kind == "vehicle":
        yield from _driving(sheet, campaign) if campaign.round else ()
        return
    if campaign.round and any(ruled(sheet, house).code_with_shard(each).dice for each in FLUX_SKILLS):
        yield SheetAction("flux", "Flux power", "uses a Flux power", (), rolled_as={"kind": "flux"})
    if sheet.full_defence:
        leaving = setting(sheet, full_defence=False)
        yield SheetAction("full_defence", "Leave Full Defence", "left Full Defence", leaving)
    else:
        defending = setting(sheet, full_defence=True, aiming=False)
        yield SheetAction("full_defence", "Full Defence", "took Full Defence", defending, actions=1)
    if campaign.round:
        yield from _in_a_fight(sheet)
    if sheet.prone:
        rising = SheetAction("prone", "Stand up", "stood up", setting(sheet, prone=False))
        yield _as_movement(rising, sheet) if campaign.round else rising
    else:
        yield SheetAction("prone", "Lie down", "lay down", setting(sheet, prone=True))


def _in_a_fight(sheet: GreySheet) -> Iterator[SheetAction]:
    if not sheet.aiming and any(each.ranged and not aimed_at_a_spot(each) for each in sheet.weapons):
        aiming = setting(sheet, aiming=True, full_defence=False)
        yield SheetAction("take_aim", "Take aim", "took aim", aiming, actions=1)
    if not sheet.moved:
        words = ("Crawl", "crawled") if sheet.prone else ("Run", "ran")
        yield _as_movement(SheetAction("move", *words, ()), sheet)


def _as_movement(move: SheetAction, sheet: GreySheet) -> SheetAction:
    """A Basic move, which a boon of the Flux makes free."""
    move = move._replace(effects=move.effects + setting(sheet, moved=True))
    return move if moves_freely(sheet.modifiers) and not sheet.moved else _as_actions(move, sheet, 1)


def _as_actions(move: SheetAction, sheet: GreySheet, actions: int) -> SheetAction:
    """So many Basic actions more than were declared, since the attack that follows is taken to be meant."""
    price = setting(sheet, actions=sheet.actions + actions, full_defence=False, aiming=False)
    return move._replace(effects=move.effects + price, actions=actions) if actions else move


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
        move = SheetAction(name, words, "reloaded", setting(sheet, ammunition=rounds))
        # A vehicle's guns are loaded by others of its crew.
        return _as_actions(move, sheet, actions) if campaign.round and sheet.kind != "vehicle" else move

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
