"""The GM's prepared encounters, and the taps that start them."""

from tray.table.engine.commands import StartEncounter
from tray.table.model.campaign import Encounter
from tray.table.model.sheets import fighters_of
from tray.table.model.values import plain
from tray.table.view.state import State
from tray.table.view.views import Action, EncounterView


def encounter_views(state: State) -> tuple[EncounterView, ...]:
    """The campaign's encounters, in the order in which they were prepared."""
    return tuple(
        EncounterView(
            each.id,
            each.name,
            tuple(dict.fromkeys(sheet.unit for sheet in fighters_of(each, state.cast))),
            each.played,
        )
        for each in state.campaign.encounters
    )


def starts(state: State) -> list[Action]:
    """A button for each encounter that has someone to bring in. Those not yet played come first."""
    encounters = sorted(state.campaign.encounters, key=lambda each: each.played)
    return [action for each in encounters if (action := _start(each, state))]


def _start(encounter: Encounter, state: State) -> Action | None:
    fighting = state.campaign.round > 0
    arriving = [each for each in fighters_of(encounter, state.cast) if each.away or not fighting]
    if not arriving:
        return None
    heads = {each.unit: each for each in arriving}
    numbers = {head: sum(each.group == head for each in arriving) for head in heads}
    who = (f"{each.group_name} ×{numbers[head]}" if each.group else each.name for head, each in heads.items())
    label = f"{'Bring in' if fighting else 'Start'} {encounter.name}"
    return Action(f"encounter:{encounter.id}", label, plain(StartEncounter(encounter.id)), ", ".join(who))
