"""Records a command's direct changes to sheets and scene, to be replayed after a correction."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from tray.table.engine import commands
from tray.table.engine.draft import Draft, Handled
from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, Deed
from tray.table.model.values import plain

TIMELINE_ENTRIES = 1000
"""A correction within so many entries is replayed through later play. That is two or three evenings."""


def start_of_timeline(draft: Draft) -> int:
    """The oldest entry from which play can be replayed, since every deed after it is still kept."""
    return max(draft.head.deeds_since, draft.head.entry - TIMELINE_ENTRIES)


def note_deed(draft: Draft, command: commands.Command, handled: Handled, changes: tuple[Change, ...]) -> None:
    """Stores the command's own `changes` as a deed, and drops the deeds that have grown too old."""
    scene = draft.campaign.SCENE
    mine = tuple(
        each
        for each in changes
        if each.path and (each.shelf == "sheet" or (each.shelf == "campaign" and each.path[0] in scene))
    )
    deed = Deed(campaign=draft.campaign_id, place=draft.head.entry, changes=mine, intent=mine)
    before = draft.journal.get("campaign", draft.campaign_id)
    round_before = before.round if isinstance(before, Campaign) else 0
    if isinstance(command, commands.Advance):
        deed = replace(deed, intent=(), upkeep=command.to, round=round_before)
    elif isinstance(command, commands.Award) and command.ends_session and draft.game.growth:
        awards = tuple(each for each in mine if each.path[0] == draft.game.growth.purse)
        deed = replace(deed, intent=awards, upkeep="end_of_session", round=round_before)
    elif isinstance(command, commands.StartEncounter):
        deed = replace(deed, intent=_arrivals(draft, mine), upkeep="" if round_before else "next_round")
    elif not mine or handled.undoes:
        return
    elif isinstance(command, commands.Edit | commands.SetScene):
        deed = replace(deed, intent=_typed(draft, mine, command.set, handled.sheet), by_hand=True)
    elif isinstance(command, commands.Declare):
        deed = replace(deed, by_hand=True)
    draft.put(deed, id=draft.new_id("deed"))
    for old in draft.deeds():
        if old.place < start_of_timeline(draft):
            draft.drop(old)


def _by_record(changes: tuple[Change, ...]) -> list[tuple[Change, ...]]:
    return [tuple(theirs) for _, theirs in groupby(changes, lambda each: (each.shelf, each.id))]


def _typed(
    draft: Draft, changes: tuple[Change, ...], given: Iterable[str], sheet: int | None
) -> tuple[Change, ...]:
    """What an edit does again on replay. For the rest of `sheet`'s group, only what it changed counts."""
    intent: list[Change] = []
    for theirs in _by_record(changes):
        intent += _set_outright(draft, theirs, given if sheet in (None, theirs[0].id) else ())
    return tuple(intent)


def _arrivals(draft: Draft, changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """What starting an encounter does again on replay. An NPC who arrived unharmed does so again."""
    intent: list[Change] = []
    for theirs in _by_record(changes):
        sheet = draft.find_sheet(theirs[0].id) if theirs[0].shelf == "sheet" else None
        if sheet and sheet.kind != "character" and not sheet.away and sheet == sheet.fresh():
            intent += _set_outright(draft, theirs, ("away", *sorted(sheet.CONDITION)))
        else:
            intent += (each for each in theirs if each.path[0] in ("away", "seen"))
    return tuple(intent)


def _set_outright(draft: Draft, changes: tuple[Change, ...], given: Iterable[str]) -> tuple[Change, ...]:
    """The changes as absolute values, with each `given` field among them even if it did not change."""
    key = changes[0].shelf, changes[0].id
    record, keyed = draft.get(*key), {each.path[0] for each in changes if len(each.path) > 1}
    values = {
        name: plain(getattr(record, name, None)) for name in (*given, *(each.path[0] for each in changes))
    }
    whole = (
        Change(*key, (name,), after=value)
        for name, value in values.items()
        if hasattr(record, name) and name not in keyed and not isinstance(value, dict)
    )
    return (*whole, *(each for each in changes if len(each.path) > 1 or isinstance(each.after, dict)))
