"""Notes what a command does to sheets and scene by itself, so that a correction can be played past it."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from tray.table.engine import commands
from tray.table.engine.draft import Draft, Handled
from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, Deed
from tray.table.model.values import plain

TIMELINE_ENTRIES = 1000
"""How far back a correction flows forwards: two or three evenings."""


def start_of_timeline(draft: Draft) -> int:
    """The place from which every deed is known."""
    return max(draft.head.deeds_since, draft.head.entry - TIMELINE_ENTRIES)


def note_deed(draft: Draft, command: commands.Command, handled: Handled, changes: tuple[Change, ...]) -> None:
    """`changes` are the command's own."""
    scene = draft.campaign.SCENE
    mine = tuple(
        each
        for each in changes
        if each.path and (each.shelf == "sheet" or (each.shelf == "campaign" and each.path[0] in scene))
    )
    deed = Deed(campaign=draft.campaign_id, place=draft.head.entry, changes=mine, intent=mine)
    if isinstance(command, commands.Advance):
        before = draft.journal.get("campaign", draft.campaign_id)
        assert isinstance(before, Campaign)
        deed = replace(deed, intent=(), upkeep=command.to, round=before.round)
    elif not mine or handled.undoes:
        return
    elif isinstance(command, commands.Edit | commands.SetScene):
        intent: list[Change] = []
        for (shelf, number), theirs in groupby(mine, lambda each: (each.shelf, each.id)):
            # The rest of a group follows the edited sheet only in what has changed for them.
            given = command.set if shelf == "campaign" or number == handled.sheet else {}
            intent += _outright(draft, tuple(theirs), given)
        deed = replace(deed, intent=tuple(intent), by_hand=True)
    draft.put(deed, id=draft.new_id("deed"))
    for old in draft.deeds():
        if old.place < start_of_timeline(draft):
            draft.drop(old)


def _outright(draft: Draft, changes: tuple[Change, ...], given: Mapping[str, Any]) -> tuple[Change, ...]:
    """A value that the GM types holds whatever it was before, even if it was that already."""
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
