"""Characters, NPCs and vehicles. Everything on a sheet can simply be set."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tray.table.engine import commands, effects, groups, naming
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.fighting.following import count_actions
from tray.table.engine.handlers.fighting.preparing import prepare_instead
from tray.table.engine.handlers.scenes import prompt
from tray.table.model.campaign import Rules
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.fields import LONGEST_NAME, merged, tidy
from tray.table.model.forms import Form
from tray.table.model.game import AnyGame
from tray.table.model.sheets import MOST_SHEET_BYTES, MOST_SHEETS, Cost, Sheet, members_of
from tray.table.model.verdicts import Effect

_NOT_YOUR_POINTS = "A player may only spend their own points. Ask the GM."
_ITEM_HAS_GONE = "That is no longer on the sheet. Look at the list again."


def edited(
    game: AnyGame, form: Form, rules: Rules, old: Sheet, fields: Mapping[str, Any], *, new: bool
) -> Sheet:
    """`old` with typed fields set, in the game's own spelling. Raises if something is wrong with them."""
    sheet = form.changed(old, game.sheet_fields(fields, new, rules))
    sheet = replace(sheet, id=old.id, campaign=old.campaign, name=tidy(sheet.name), side=tidy(sheet.side))
    if not sheet.name:
        raise Invalid("A sheet needs a name. Give it one; nothing else is required.")
    if len(msgspec.json.encode(sheet)) > MOST_SHEET_BYTES:
        raise Invalid(f"A sheet holds at most {MOST_SHEET_BYTES // 1000} kB. Remove something from it.")
    tidied: Sheet = game.tidy_sheet(sheet.following(old))
    return tidied


def edit(draft: Draft, command: commands.Edit) -> Handled:
    """Sets fields of a sheet, or makes one."""
    campaign, game = draft.campaign, draft.game
    _check_may_edit(draft, command.sheet, command.set)
    if command.sheet is not None:
        old = draft.sheet(command.sheet)
    elif len(draft.sheets()) >= MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets. Remove one first.")
    else:
        old = game.sheet(id=draft.new_id("sheet"), campaign=campaign.id)
    sheet = edited(game, draft.form, campaign.rules, old, command.set, new=command.sheet is None)
    if any(draft.sheet(number).kind == "vehicle" for number in set(sheet.crew) - set(old.crew)):
        raise Invalid("Only a character or an NPC can operate a vehicle, fire its guns or ride in it.")
    name = groups.put_edited(draft, old, sheet, command.set)
    return Handled(f"{'Added' if command.sheet is None else 'Changed'} {name}", sheet=sheet.id)


def _check_may_edit(draft: Draft, number: int | None, fields: Iterable[str]) -> None:
    if draft.seat.is_gm:
        return
    if number is None or not draft.seat.plays(number):
        raise Forbidden("A player may only change their own sheet. Ask the GM.")
    if not draft.game.sheet.open_to_player(draft.campaign.players_may).issuperset(fields):
        raise Forbidden("Only the GM can change that part of a sheet. Ask the GM.")


def add_sheets(draft: Draft, command: commands.AddSheets) -> Handled:
    """Makes each sheet. A refusal says which one it is about."""
    if not command.sheets:
        raise Invalid("There is nothing to add. Keep at least one sheet.")
    added = []
    for place, fields in enumerate(command.sheets, 1):
        try:
            added.append(edit(draft, commands.Edit(fields)))
        except Invalid as error:
            which = tidy(str(fields.get("name") or ""))[:LONGEST_NAME] or f"Sheet {place}"
            raise Invalid(f"{which}: {error}") from error
    more = f" and {len(added) - 1} more" if added[1:] else ""
    return added[0]._replace(text=added[0].text + more)


def add_item(draft: Draft, command: commands.AddItem) -> Handled:
    """Adds to a list as it now stands, so that no other change to it is lost."""
    items = _items(draft, command.sheet, command.field)
    return edit(draft, commands.Edit({command.field: [*items, command.item]}, command.sheet))


def edit_item(draft: Draft, command: commands.EditItem) -> Handled:
    """Changes one item of a list as it now stands."""
    items = _items(draft, command.sheet, command.field)
    if command.index >= len(items) or not isinstance(items[command.index], dict):
        raise Conflict(_ITEM_HAS_GONE)
    items[command.index] = merged(items[command.index], command.set)
    return edit(draft, commands.Edit({command.field: items}, command.sheet))


def remove_item(draft: Draft, command: commands.RemoveItem) -> Handled:
    """Finds the item by its name, so that a double tap never removes the next item too."""
    items = _items(draft, command.sheet, command.field)
    names = [each.get("name") if isinstance(each, dict) else each for each in items]
    places = [place for place, name in enumerate(names) if name == command.name]
    if not places:
        raise Conflict(_ITEM_HAS_GONE)
    del items[min(places, key=lambda place: abs(place - command.index))]
    return edit(draft, commands.Edit({command.field: items}, command.sheet))


def _items(draft: Draft, number: int, field: str) -> list[Any]:
    _check_may_edit(draft, number, [field])
    items = draft.form.written(draft.sheet(number)).get(field)
    if not isinstance(items, list):
        raise Invalid(f"A sheet has no list called {field!r}. Name one, such as weapons.")
    return [*items]


def remove(draft: Draft, command: commands.Remove) -> Handled:
    """Removes a sheet, or the whole of its group."""
    sheet = draft.sheet(command.sheet)
    for member in members_of(sheet, draft.sheets()):
        draft.drop(member)
    return Handled(f"Removed {sheet.group_name or sheet.name}", sheet=sheet.id)


def duplicate(draft: Draft, command: commands.Duplicate) -> Handled:
    """Adds an unharmed copy of a sheet or of a group, whom the players have not met."""
    sheet, cast = draft.sheet(command.sheet), draft.sheets()
    if len(cast) + sheet.count > MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets. Remove some first.")
    original = sheet.group_name or sheet.name
    taken = {name for each in cast for name in (each.name, each.group_name)}
    name = naming.copy_name(original, taken, lettered=bool(sheet.group))
    blank = draft.game.sheet(id=draft.new_id("sheet"), campaign=sheet.campaign)
    away = all(each.away for each in members_of(sheet, cast))
    copy = replace(sheet.fresh().unattached(), id=blank.id, name=name, dice="", seen=False, away=away)
    groups.put_edited(draft, blank, copy, ())
    return Handled(f"Added {name}, a copy of {original}", sheet=copy.id)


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
    found = draft.find_sheet(command.sheet)
    offered = draft.game.sheet_actions(found, draft.campaign) if found else ()
    action = next((each for each in offered if each.id == command.action), None)
    if not draft.seat.plays((action and action.by) or command.sheet):
        raise Forbidden("A player may only act for their own character. Ask the GM.")
    sheet = draft.sheet(command.sheet)
    if not action:
        raise Conflict(f"{sheet.name} cannot do that now. The sheet shows what is on offer.")
    if action.rolled_as:
        roll = prepare_instead(draft, draft.game.label(who=sheet.id, **action.rolled_as))
        return Handled(f"{sheet.name} {action.told}", roll.id)
    if action.cost:
        draft.need_points(sheet.id, action.cost)
        effects.affect(draft, Effect(sheet.id, "add", action.cost.purse, -action.cost.points))
    for effect in action.effects:
        effects.affect(draft, effect)
    count_actions(draft, sheet, action.actions)
    return Handled(f"{sheet.name} {action.told}", sheet=sheet.id)
