"""Characters, NPCs and vehicles. Everything on a sheet can simply be set."""

import msgspec
from msgspec.structs import replace

from tray.table.engine import commands, effects
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.handlers.scenes import prompt
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.fields import tidy
from tray.table.model.sheets import MOST_SHEET_BYTES, MOST_SHEETS, Cost
from tray.table.model.verdicts import Effect

_NOT_YOUR_POINTS = "A player may only spend their own points. Ask the GM."


def edit(draft: Draft, command: commands.Edit) -> Handled:
    campaign, game = draft.campaign, draft.game
    if command.sheet is not None:
        old = draft.sheet(command.sheet)
    elif len(draft.sheets()) >= MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets. Remove one first.")
    else:
        old = game.sheet(id=draft.new_id("sheet"), campaign=campaign.id)
    sheet = draft.form.changed(old, game.sheet_fields(command.set, command.sheet is None, campaign.rules))
    sheet = replace(sheet, id=old.id, campaign=old.campaign, name=tidy(sheet.name), side=tidy(sheet.side))
    if not sheet.name:
        raise Invalid("name: a sheet needs a name. Give it one; nothing else is required.")
    if any(draft.sheet(number).kind == "vehicle" for number in set(sheet.crew) - set(old.crew)):
        raise Invalid("operator: a vehicle is operated by a character or an NPC. Pick one.")
    if len(msgspec.json.encode(sheet)) > MOST_SHEET_BYTES:
        raise Invalid(f"A sheet holds at most {MOST_SHEET_BYTES // 1000} kB. Remove something from it.")
    draft.put(game.tidy_sheet(sheet))
    return Handled(f"{'Added' if command.sheet is None else 'Changed'} {sheet.name}", sheet=sheet.id)


def remove(draft: Draft, command: commands.Remove) -> Handled:
    sheet = draft.sheet(command.sheet)
    draft.drop(sheet)
    return Handled(f"Removed {sheet.name}", sheet=sheet.id)


def adjust(draft: Draft, command: commands.Adjust) -> Handled:
    """Adds to a counter of a sheet or of the scene."""
    if not draft.seat.is_gm:
        spending = command.counter in draft.game.sheet.PURSES and command.by <= 0
        if not draft.seat.plays(command.sheet) or not spending:
            raise Forbidden(_NOT_YOUR_POINTS)
        draft.need_points(command.sheet, Cost(command.counter, -command.by))
    sheet = None if command.sheet is None else draft.sheet(command.sheet)
    before = draft.campaign
    draft.put(draft.form.adjusted(sheet or before, command.counter, command.by))
    prompt(draft, draft.game.scene_prompts(before, draft.campaign))
    text = f"{command.counter.replace('_', ' ').capitalize()} {command.by:+}"
    return Handled(f"{sheet.name}: {text}" if sheet else text, sheet=command.sheet)


def act(draft: Draft, command: commands.Act) -> Handled:
    """Does one of the things that the game offers on a sheet."""
    if not draft.seat.plays(command.sheet):
        raise Forbidden("A player may only act for their own character. Ask the GM.")
    sheet = draft.sheet(command.sheet)
    offered = draft.game.sheet_actions(sheet, draft.campaign)
    action = next((each for each in offered if each.id == command.action), None)
    if not action:
        raise Conflict(f"{sheet.name} cannot do that now. The sheet shows what is on offer.")
    if action.cost:
        draft.need_points(sheet.id, action.cost)
        effects.affect(draft, Effect(sheet.id, "add", action.cost.purse, -action.cost.points))
    for effect in action.effects:
        effects.affect(draft, effect)
    return Handled(f"{sheet.name} {action.told}", sheet=sheet.id)
