"""Makes sheets and scene agree with a roll's verdict, whichever way it has just changed."""

from itertools import groupby

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.model.changes import Change, taken_back
from tray.table.model.fields import patched
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, counted_up
from tray.table.model.verdicts import Applied, Effect

_SEARCHED_FOR_DEPENDANTS = 50


def due(roll: Roll) -> list[Effect]:
    """The effects that apply now. A secret roll's wait for it to be revealed, so no sheet can betray it."""
    if roll.discarded or (roll.veil == "all" and not roll.released):
        return []
    held = roll.struck or roll.doubtful or roll.orphan or (roll.veil == "dn" and not roll.released)
    return [effect for effect in roll.verdict.effects if effect.price or not held]


def brought_up_to_date(draft: Draft, roll: Roll) -> Roll:
    wanted, kept, flag = due(roll), [], roll.flag
    blocked = set()
    for old in reversed(roll.applied):
        if old.effect in wanted:
            wanted.remove(old.effect)
            kept.append(old)
        elif take_back(draft, old.changes, since=roll.place, sparing=roll):
            blocked.add((old.effect.sheet, old.effect.do))
            flag = "The sheet has changed again since this roll, so it could not follow. Check it by hand."
    kept.reverse()
    for effect in wanted:
        mark = draft.mark()
        if (effect.sheet, effect.do) not in blocked:
            affect(draft, effect)
        kept.append(Applied(effect, draft.since(mark)))
    return replace(roll, applied=tuple(kept), flag=flag)


def affect(draft: Draft, effect: Effect) -> None:
    campaign = draft.campaign
    record: Record | None = campaign if effect.sheet is None else draft.find_sheet(effect.sheet)
    if record is None:
        return
    if effect.do == "add":
        draft.put(counted_up(record, effect.field, effect.value))
    elif effect.do == "set":
        draft.put(patched(record, {effect.field: effect.value}))
    elif sheet := draft.find_sheet(effect.sheet):
        draft.put(draft.game.affect(sheet, effect, campaign.rules))


def take_back(
    draft: Draft, changes: tuple[Change, ...], *, since: int | None = None, sparing: Roll | None = None
) -> list[Change]:
    """Reverses `changes`, and returns those that stay because their field has changed again.

    With `since`, later rolls that were made with a sheet as it wrongly stood are flagged.
    """
    stuck: list[Change] = []
    for (shelf, number, whole), group in groupby(reversed(changes), lambda c: (c.shelf, c.id, not c.path)):
        mine = list(group)[::-1]
        record = draft.get(shelf, number)
        if whole:
            draft.restore(mine[0])
        elif record:
            record, left = taken_back(record, mine)
            draft.put(record)
            stuck += left
            if since is not None and shelf == "sheet" and any(not c.delta and c not in left for c in mine):
                _flag_dependants(draft, number, since, sparing)
    return stuck


def _flag_dependants(draft: Draft, sheet: int, since: int, sparing: Roll | None) -> None:
    now = draft.find_sheet(sheet)
    for roll in draft.recent(_SEARCHED_FOR_DEPENDANTS):
        then = roll.facts.sheet(sheet)
        spared = sparing and roll.id == sparing.id
        if roll.place > since and then and now and then != now.snapshot() and not spared:
            draft.put(roll, flag="A sheet that this roll used has been corrected since. Check the roll.")
