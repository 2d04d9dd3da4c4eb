"""Fights that are prepared ahead, and started with a tap."""

from collections.abc import Iterable

from msgspec.structs import replace

from tray.table.engine import chains, commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.handlers import scenes
from tray.table.model.campaign import MOST_ENCOUNTERS, Encounter
from tray.table.model.errors import Conflict, Invalid, NotFound
from tray.table.model.fields import tidy
from tray.table.model.sheets import Sheet, fighters_of, members_of


def edit_encounter(draft: Draft, command: commands.EditEncounter) -> Handled:
    """Makes an encounter, renames it, or changes who is in it. A vehicle brings the NPCs of its crew."""
    encounters = draft.campaign.encounters
    if command.encounter is not None:
        old = _encounter(draft, command.encounter)
    elif len(encounters) >= MOST_ENCOUNTERS:
        raise Invalid(f"A campaign holds at most {MOST_ENCOUNTERS} encounters. Remove one first.")
    else:
        old = Encounter(id=draft.head.entry)
    name = old.name if command.name is None else tidy(command.name)
    if not name:
        raise Invalid("An encounter needs a name. Give it one, such as The gatehouse.")
    cast, added = draft.sheets(), [draft.sheet(number) for number in command.add]
    if hero := next((each for each in added if each.kind == "character"), None):
        raise Invalid(f"{hero.name} is a player's character, and so in every fight. Add NPCs and vehicles.")
    crews = {number for sheet in added for each in members_of(sheet, cast) for number in each.crew}
    added += [each for each in cast if each.id in crews and each.kind == "npc"]
    before = fighters_of(old, cast)
    under_way = bool(draft.campaign.round) and old.played and not all(each.away for each in before)
    for member in (each for sheet in added for each in members_of(sheet, cast) if each not in before):
        draft.put(member, away=not under_way)
    dropped = {sheet.unit for number in command.drop if (sheet := draft.find_sheet(number))}
    listed = dict.fromkeys([*old.members, *(each.unit for each in added)])
    members = tuple(number for number in listed if number not in dropped and draft.find_sheet(number))
    _put(draft, replace(old, name=name, members=members))
    return Handled(f"{'Prepared' if command.encounter is None else 'Changed'} {name}")


def remove_encounter(draft: Draft, command: commands.RemoveEncounter) -> Handled:
    """Takes the encounter off the list. Its sheets stay in the cast."""
    encounter = _encounter(draft, command.encounter)
    draft.put(draft.campaign, encounters=tuple(e for e in draft.campaign.encounters if e != encounter))
    return Handled(f"Removed {encounter.name}")


def start_encounter(draft: Draft, command: commands.StartEncounter) -> Handled:
    """Begins a fight with its members or, if one is running, brings in those who are away."""
    encounter, campaign, cast = _encounter(draft, command.encounter), draft.campaign, draft.sheets()
    fighters = fighters_of(encounter, cast)
    if not fighters:
        raise Conflict(f"Nobody is in {encounter.name}. Add NPCs to it under Encounters.")
    arriving = [each for each in fighters if each.away or not campaign.round]
    if not arriving:
        raise Conflict(f"Everyone in {encounter.name} is in this fight. End it to start them afresh.")
    for sheet in arriving:
        # One who fell in another encounter would otherwise arrive lying down.
        used = encounter.played or draft.game.summary(sheet, campaign.rules).down
        draft.put(sheet.fresh() if used else sheet, away=False, seen=True)
    _put(draft, replace(encounter, played=True))
    if campaign.round:
        _join_the_order(draft, arriving)
        return Handled(f"Brought in {encounter.name}")
    for other in campaign.encounters:
        for sheet in fighters_of(other, cast):
            if sheet not in fighters and not sheet.public:
                draft.put(sheet, away=True)
    scenes.advance(draft, commands.Advance("next_round"))
    return Handled(f"Started {encounter.name}")


def _join_the_order(draft: Draft, arriving: Iterable[Sheet]) -> None:
    """Prompts initiative for newcomers, if each fighter throws their own. A side waits for next round."""
    campaign, present = draft.campaign, [draft.sheet(each.id) for each in arriving]
    order = [roll for number in campaign.initiative if (roll := chains.standing(draft, number))]
    placed = {sheet.unit for roll in order if (sheet := draft.find_sheet(roll.label.who))}
    unplaced = [each for each in present if each.unit not in placed]
    labels = draft.game.upkeep("next_round", replace(campaign, round=0), unplaced).initiative
    new = [draft.new_roll(label, prepared=True, due=True) for label in labels if not label.side]
    initiative = (*campaign.initiative, *(roll.id for roll in new))
    for roll in order if new else ():
        draft.put(roll, rivals=(*roll.rivals, *(each.id for each in new)))
    for roll in new:
        draft.put(roll, rivals=tuple(number for number in initiative if number != roll.id))
    draft.put(draft.campaign, initiative=initiative)


def _encounter(draft: Draft, number: int) -> Encounter:
    encounter = next((each for each in draft.campaign.encounters if each.id == number), None)
    if not encounter:
        raise NotFound(f"This campaign has no encounter {number}. Pick one from the list.")
    return encounter


def _put(draft: Draft, encounter: Encounter) -> None:
    encounters = {each.id: each for each in (*draft.campaign.encounters, encounter)}
    draft.put(draft.campaign, encounters=tuple(encounters.values()))
