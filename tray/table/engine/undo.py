"""Undo is one more entry, which reverses the changes of the one that it names."""

from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from tray.table.engine import commands, effects
from tray.table.engine.draft import Draft, Handled
from tray.table.model.errors import Conflict
from tray.table.model.rolls import Roll
from tray.table.store.entries import UNDO_DEPTH, Entry, JournalHead
from tray.table.store.journal import Journal

_OVERTAKEN = "That has been changed again since. Undo the later change first, or correct the roll itself."
_KEPT_BY_A_LATE_UNDO = (("queue",), ("memory",), ("facts",), ("announced",), ("place",))
"""Fields that later play has changed anyway, so that undoing an earlier entry leaves them alone."""


def undo(draft: Draft, command: commands.Undo) -> Handled:
    """Reverses the latest entry exactly. For an earlier one, the rules work out afresh what follows."""
    undoable = draft.head.undoable
    if not undoable or command.entry not in (None, *undoable):
        raise Conflict("That is already undone, or too far back. Correct the roll or the sheet instead.")
    entry = _entry(draft, command.entry or undoable[-1])
    if not command.entry and entry.follows in undoable:
        entry = _entry(draft, entry.follows)
    if not is_latest(draft, entry):
        return _undo_earlier(draft, entry)
    undone = take_back_latest(draft, entry)
    numbers = tuple(each.id for each in undone)
    return Handled(f"Undid: {entry.text}", undone[-1].roll, undone[-1].sheet, numbers, settled=True)


def is_latest(draft: Draft, entry: Entry) -> bool:
    """Whether it is the last entry that can be undone, not counting throws that the tray made for it."""
    undoable = draft.head.undoable
    return entry.id in undoable and entry.id in (undoable[-1], _entry(draft, undoable[-1]).follows)


def take_back_latest(draft: Draft, entry: Entry) -> list[Entry]:
    """Reverses the latest entry exactly, and returns those that went with it, newest first."""
    undone: list[Entry] = []
    for number in reversed(draft.head.undoable):
        if number < entry.id:
            # A throw that the camera read twice was one throw to the players, so both entries are undone.
            before = draft.journal.entry(number) if entry.amends else None
            if not before or entry.amends not in (before.id, before.follows):
                break
            entry = _entry(draft, before.follows or before.id)
        undone.append(_entry(draft, number))
    for each in undone:
        effects.take_back(draft, (*each.changes, *each.effects))
    return undone


def redo(draft: Draft, command: commands.Redo) -> Handled:
    """Reverses the latest undo. Any other command in between has emptied the redo stack."""
    if not draft.head.redoable:
        raise Conflict("There is nothing to redo. Redo only follows an undo.")
    entry = _entry(draft, draft.head.redoable[-1])
    effects.take_back(draft, entry.changes)
    return Handled(
        entry.text.replace("Undid", "Redid", 1), entry.roll, entry.sheet, (entry.id,), settled=True
    )


def _entry(draft: Draft, number: int) -> Entry:
    if entry := draft.journal.entry(number):
        return entry
    raise Conflict("That entry cannot be read from the journal. Correct the roll or the sheet instead.")


def can_be_undone_later(entry: Entry, campaign: int) -> bool:
    """Whether it can still be undone, in the campaign in play, once it is not the latest."""
    return entry.campaign == campaign and not entry.undoes and entry.command["do"] != "switch"


def _undo_earlier(draft: Draft, entry: Entry) -> Handled:
    """Takes back only what the command did itself, and lets the rules work out the rest afresh."""
    if not can_be_undone_later(entry, draft.campaign_id):
        raise Conflict("That can only be undone while it is the latest entry. Undo the later ones first.")
    later = (_entry(draft, number) for number in draft.head.undoable if number > entry.id)
    followers = list(takewhile(lambda each: each.follows == entry.id, later))
    for each in reversed(followers):
        with suppress(Conflict):
            _take_out_throw(draft, each)
    if entry.command["do"] in ("throw", "generate", "landed"):
        _take_out_throw(draft, entry)
    else:
        _take_back_changes(draft, entry)
    numbers = (entry.id, *(each.id for each in followers))
    return Handled(f"Undid: {entry.text}", entry.roll, entry.sheet, numbers, reroutes=True)


def _take_out_throw(draft: Draft, entry: Entry) -> None:
    roll = draft.find_roll(entry.roll)
    if not roll or all(handful.throw != entry.id for handful in roll.handfuls):
        raise Conflict(_OVERTAKEN)
    roll = roll.without_throw([handful.throw for handful in roll.handfuls].index(entry.id))
    began = any(change.shelf == "roll" and not change.path for change in entry.changes)
    draft.put(roll, discarded=roll.discarded or (began and not roll.handfuls))


def _take_back_changes(draft: Draft, entry: Entry) -> None:
    changes = []
    for change in entry.changes:
        made = draft.get(change.shelf, change.id) if change.after and not change.path else None
        if isinstance(made, Roll) and made.thrown and entry.command["do"] not in ("move", "assign", "reroll"):
            draft.put(made, flag="The step that set this roll up was undone. Check it, or discard it.")
        elif isinstance(made, Roll):
            draft.put(made, discarded=True)
        elif change.path[:1] not in _KEPT_BY_A_LATE_UNDO:
            changes.append(change)
    for deed in (each for each in draft.deeds() if each.place == entry.id):
        draft.drop(deed)
    stuck = effects.take_back(draft, tuple(changes), since=entry.id)
    if stuck and (len(stuck) == len(changes) or any(change.shelf == "roll" for change in stuck)):
        raise Conflict(_OVERTAKEN)


def with_stacks_updated(journal: Journal, head: JournalHead, entry: Entry, handled: Handled) -> JournalHead:
    """The head's undo and redo stacks once `entry` is in the journal."""
    undoable = set(head.undoable)

    def turn(numbers: tuple[int, ...], *, off: bool) -> None:
        for number in numbers:
            if off:
                undoable.discard(number)
            else:
                undoable.add(number)
            if named := journal.entry(number):
                turn(named.undoes, off=not off)

    turn(entry.undoes, off=True)
    if entry.command["do"] == "redo":
        redoable = head.redoable[:-1]
    elif handled.settled:
        redoable = (*head.redoable, entry.id)
    elif entry.changes or entry.effects or entry.undoes:
        undoable.add(entry.id)
        redoable = ()
    else:
        return head
    return replace(head, undoable=tuple(sorted(undoable)[-UNDO_DEPTH:]), redoable=redoable)
