"""Characters, NPCs and vehicles. Everything on a sheet can simply be set."""

import msgspec
from msgspec.structs import replace

from tray.table import commands, effects
from tray.table.changes import Record, counted_up
from tray.table.draft import Did, Draft
from tray.table.errors import Conflict, Forbidden, Invalid
from tray.table.fields import patched, tidy
from tray.table.games import GAMES
from tray.table.handlers.labelling import need_points
from tray.table.handlers.scenes import prompt
from tray.table.sheets import MOST_SHEET_BYTES, MOST_SHEETS, Sheet


def edit(draft: Draft, command: commands.Edit) -> Did:
    campaign = draft.campaign
    game = GAMES[campaign.game]
    if command.sheet is not None:
        old = draft.sheet(command.sheet)
    elif len(draft.sheets()) >= MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets. Remove one first.")
    else:
        old = Sheet(id=draft.new_id("sheet"), campaign=campaign.id)
    sheet = patched(old, game.sheet_fields(command.set, command.sheet is None, campaign.rules))
    sheet = replace(sheet, id=old.id, campaign=old.campaign, name=tidy(sheet.name), side=tidy(sheet.side))
    if not sheet.name:
        raise Invalid("name: a sheet needs a name. Give it one; nothing else is required.")
    if sheet.operator not in (None, old.operator) and draft.sheet(sheet.operator or 0).kind == "vehicle":
        raise Invalid("operator: a vehicle is operated by a character or an NPC. Pick one.")
    if len(msgspec.json.encode(sheet)) > MOST_SHEET_BYTES:
        raise Invalid(f"A sheet holds at most {MOST_SHEET_BYTES // 1000} kB. Remove something from it.")
    draft.put(game.tidy_sheet(sheet))
    return Did(f"{'Added' if command.sheet is None else 'Changed'} {sheet.name}", sheet=sheet.id)


def remove(draft: Draft, command: commands.Remove) -> Did:
    sheet = draft.sheet(command.sheet)
    draft.drop(sheet)
    return Did(f"Removed {sheet.name}", sheet=sheet.id)


def adjust(draft: Draft, command: commands.Adjust) -> Did:
    if not draft.seat.is_gm:
        if not draft.seat.plays(command.sheet) or command.counter != "hero_points" or command.by > 0:
            raise Forbidden("A player may only spend their own Hero Points. Ask the GM.")
        need_points(draft, command.sheet, -command.by)
    sheet = None if command.sheet is None else draft.sheet(command.sheet)
    record: Record = sheet or draft.campaign
    if command.counter not in record.COUNTERS:
        raise Invalid(f"There is no such counter here. Use one of: {', '.join(record.COUNTERS)}.")
    before = draft.campaign
    draft.put(counted_up(record, command.counter, command.by))
    prompt(draft, GAMES[before.game].scene_prompts(before, draft.campaign))
    text = f"{command.counter.replace('_', ' ').capitalize()} {command.by:+}"
    return Did(f"{sheet.name}: {text}" if sheet else text, sheet=command.sheet)


def calm(draft: Draft, command: commands.Calm) -> Did:
    if not draft.seat.plays(command.sheet):
        raise Forbidden("A player may only spend their own Hero Points. Ask the GM.")
    sheet, campaign = draft.sheet(command.sheet), draft.campaign
    calming = GAMES[campaign.game].calm(sheet, campaign)
    if not calming:
        raise Conflict("Only a character without Flux skills can lower the Surge Count, and not below 1.")
    need_points(draft, sheet.id, 1)
    for effect in calming:
        effects.affect(draft, effect)
    return Did(f"{sheet.name} lowered the Surge Count", sheet=sheet.id)
