"""What a verdict does to sheets and scene, one effect at a time."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.model.changes import Change, taken_back
from tray.table.model.fields import patched
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, counted_up
from tray.table.model.verdicts import Applied, Effect
from tray.table.store.rows import Key

_SEARCHED_FOR_DEPENDANTS = 50
STUCK = "The sheet has changed again since this roll, so it could not follow. Check it by hand."
OUTDATED = "A sheet that this roll used has been corrected since. Check the roll."


def due(roll: Roll) -> list[Effect]:
    """The effects that apply now. A secret roll's wait for it to be revealed, so no sheet can betray it."""
    if roll.discarded or roll.held or (roll.veil == "all" and not roll.released):
        return []
    waiting = (
        roll.struck or roll.doubtful or roll.orphan or roll.early or (roll.veil == "dn" and not roll.released)
    )
    return [effect for effect in roll.verdict.effects if effect.price or not waiting]


def is_payment(effect: Effect) -> bool:
    """Whether it spends points. Payments come to the same in any order, so they are never replayed."""
    return effect.price and effect.do == "add"


def update_effects(draft: Draft, roll: Roll, concerns: Callable[[Effect], bool]) -> Roll:
    """Takes back the roll's effects that are no longer due, and applies the new ones to today's sheets.

    Only effects for which `concerns` is true are looked at. The roll is flagged if one cannot be taken back.
    """
    wanted, flag = list(filter(concerns, due(roll))), roll.flag
    applied: list[Applied] = []
    blocked = set()
    for old in reversed(roll.applied):
        if old.effect in wanted:
            wanted.remove(old.effect)
        elif concerns(old.effect):
            if take_back(draft, old.changes, since=roll.place):
                blocked.add((old.effect.sheet, old.effect.do))
                flag = STUCK
            continue
        applied.insert(0, old)
    for effect in wanted:
        mark = draft.mark()
        if (effect.sheet, effect.do) not in blocked:
            affect(draft, effect)
        applied.append(Applied(effect, draft.since(mark)))
    return replace(roll, applied=tuple(applied), flag=flag)


def target_of(draft: Draft, effect: Effect) -> Key:
    """The record that an effect changes."""
    return ("campaign", draft.campaign_id) if effect.sheet is None else ("sheet", effect.sheet)


def affected(draft: Draft, record: Record, effect: Effect) -> Record:
    """`record` after the effect."""
    if effect.do == "add":
        return counted_up(record, effect.field, effect.value)
    if effect.do == "set":
        return patched(record, {effect.field: effect.value})
    changed: Record = draft.game.affect(record, effect, draft.campaign.rules) if effect.sheet else record
    return changed


def affect(draft: Draft, effect: Effect) -> None:
    """Applies an effect now, unless its sheet is gone."""
    if record := draft.get(*target_of(draft, effect)):
        draft.put(affected(draft, record, effect))


def take_back(draft: Draft, changes: tuple[Change, ...], *, since: int | None = None) -> list[Change]:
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
                _flag_dependants(draft, number, since)
    return stuck


def _flag_dependants(draft: Draft, sheet: int, since: int) -> None:
    now = draft.find_sheet(sheet)
    for roll in draft.recent(_SEARCHED_FOR_DEPENDANTS, since=since + 1):
        then = roll.facts.sheet(sheet)
        if then and now and then != now.snapshot():
            draft.put(roll, flag=OUTDATED)
