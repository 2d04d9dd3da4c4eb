"""After a tap, routes again the throws that came too early for it."""

from msgspec.structs import replace

from tray.table.engine import chains
from tray.table.engine.draft import Draft
from tray.table.engine.fighting.following import settle_and_follow
from tray.table.engine.judging import prospects_of, verdict_of
from tray.table.engine.routing import joining, unnamed, waiting
from tray.table.engine.routing.candidates import as_one_throw, awaited_since, candidates_of
from tray.table.engine.settle import settle
from tray.table.model.rolls import Roll

_MOST_REROUTED = 60


def reroute(draft: Draft, number: int) -> None:
    """Routes again the unnamed throws that landed after the roll `number`, oldest first.

    Secret throws are left alone if that roll is public.
    """
    _give_back_unwanted(draft, number)
    roll = draft.find_roll(number)
    if not roll:
        return
    since = roll.place if roll.thrown else awaited_since(roll, draft.find_roll)
    directly_after = True
    for each in reversed(draft.recent(_MOST_REROUTED, since=since + 1)):
        later = draft.find_roll(each.id)
        if not later or not later.listed or (later.veil == "all" and roll.veil == "open"):
            continue
        family = {each.id for each in chains.family(draft, draft.find_roll(number) or roll)}
        if later.unnamed and (later.held or directly_after):
            directly_after &= _routed(draft, later, None if later.held else family)
        else:
            directly_after &= later.id in family


def _routed(draft: Draft, roll: Roll, among: set[int] | None) -> bool:
    """Routes one throw again, and says whether it has joined a roll. Its secrecy never changes."""
    secret = roll.veil == "all"
    candidates = [
        each
        for each in candidates_of(draft.queued())
        if each.secret == secret and each.roll.id != roll.id and (among is None or each.roll.id in among)
        if awaited_since(each.roll, draft.find_roll) < roll.place
    ]
    found = joining.likeliest_for(draft, candidates, as_one_throw(roll))
    if len(found) == 1:
        joining.join(draft, found[0], replace(roll.handfuls[0], rerouted=True), was=roll)
        settle_and_follow(draft)
    elif found:
        unnamed.hold(draft, roll)
    return len(found) == 1


def _give_back_unwanted(draft: Draft, number: int) -> None:
    """Holds again any throw that was joined while the label was half set, and no longer fits."""
    roll = draft.find_roll(number)
    for each in chains.family(draft, roll) if roll else ():
        while (now := draft.find_roll(each.id)) and now.listed and _last_is_unwanted(draft, now):
            unnamed.hold_one_throw(draft, now, -1)
            waiting.ask(draft, draft.put(now.without_throw(len(now.handfuls) - 1)))
            settle(draft)


def _last_is_unwanted(draft: Draft, roll: Roll) -> bool:
    if len(roll.handfuls) < 2 or not (roll.handfuls[-1].rerouted or roll.handfuls[-1].answers):
        return False
    last, before = roll.handfuls[-1], roll.without_throw(len(roll.handfuls) - 1)
    before = replace(before, verdict=verdict_of(draft, before))
    before = replace(before, prospects=prospects_of(draft, before))
    own = (each for each in candidates_of([before]) if not each.step)
    return not any(each.need.role == last.role and each.could_take(last) for each in own)
