"""What follows from a command: each touched roll is judged, and its effects and next steps are put right.

Throwing, labelling, choosing and correcting all end here, which is why any of them can come in any order.
"""

from collections import deque

from msgspec.structs import asdict, replace

from tray.table.engine import chains, effects, reports
from tray.table.engine.draft import Draft
from tray.table.model import dice
from tray.table.model.game import RollToJudge
from tray.table.model.labels import Secrecy
from tray.table.model.rolls import Facts, Roll
from tray.table.model.verdicts import RIVAL, Need, Verdict
from tray.vision.reading import Doubt

_MOST_QUEUED = 60
_MOST_STEPS = 20_000


def settle(draft: Draft) -> None:
    touched = [roll for roll in draft.touched_rolls() if roll.campaign == draft.campaign_id]
    todo = deque(each.id for roll in touched for each in (roll, *chains.neighbours(draft, roll)))
    asking: list[int] = []
    _work_through(draft, todo, asking)
    # A pool that is not yet thrown follows the sheets, which may just have changed.
    _work_through(draft, deque((*asking, *draft.campaign.queue)), asking)
    _line_up(draft, asking)
    for roll in draft.touched_rolls():
        if roll != draft.journal.get("roll", roll.id):
            draft.put(roll, entry=draft.head.entry)


def _work_through(draft: Draft, todo: deque[int], asking: list[int]) -> None:
    for _ in range(_MOST_STEPS):
        if not todo:
            return
        old = draft.find_roll(todo.popleft())
        new = old and _settled(draft, old)
        if not old:
            continue
        if new and new != old:
            draft.put(new)
            was, need = old.verdict.need, new.verdict.need
            if need and (not was or (new.thrown and need != was)):
                asking.append(new.id)
        if new != old:
            todo.extend(each.id for each in chains.neighbours(draft, new or old) if each.id not in todo)
        if hearer := reports.deliver(draft, new or replace(old, discarded=True)):
            todo.append(hearer)
    raise RuntimeError("linked rolls do not come to rest")


def _settled(draft: Draft, roll: Roll) -> Roll | None:
    parent = chains.parent_of(draft, roll)
    roll = _following(roll, parent)
    if roll.parent and not roll.called_as and not roll.thrown:
        effects.brought_up_to_date(draft, replace(roll, discarded=True))
        draft.drop(roll)
        return None
    rivals = chains.rivals_of(draft, roll)
    roll = replace(roll, facts=_facts(draft, roll))
    roll = replace(roll, verdict=_verdict(draft, roll, rivals))
    above = [parent] if parent and roll.step != RIVAL else []
    roll = replace(
        roll,
        struck=any(not each.discarded for each in chains.attempts(draft, draft.find_roll(roll.reroll))),
        veil=_veil(roll, [*above, draft.find_roll(roll.origin)], rivals),
        doubtful=bool(roll.doubts) or any(each.doubtful for each in above) or any(r.doubts for r in rivals),
    )
    _introduce(draft, roll)
    return _calling_for_steps(draft, effects.brought_up_to_date(draft, roll))


def _introduce(draft: Draft, roll: Roll) -> None:
    """Players meet an NPC when dice land in the open for it or against it. A tap alone may be a slip."""
    if roll.listed and roll.veil != "all" and not roll.due:
        for sheet in map(draft.find_sheet, roll.label.named):
            if sheet and not sheet.known:
                draft.put(sheet, seen=True)


def _following(roll: Roll, parent: Roll | None) -> Roll:
    """A step takes over what has changed in the roll that called for it, and keeps what was set by hand."""
    if not roll.parent:
        return roll
    follow_up = chains.follow_ups_of(parent).get(roll.step)
    if not follow_up:
        return replace(roll, called_as=None, orphan=True) if roll.called_as else roll
    before = asdict(roll.called_as or type(roll.label)())
    news = {name: value for name, value in asdict(follow_up.label).items() if value != before[name]}
    return replace(roll, label=replace(roll.label, **news), called_as=follow_up.label, orphan=False)


def _facts(draft: Draft, roll: Roll) -> Facts:
    facts = roll.facts if roll.thrown or roll.attempt else draft.facts()
    sheets = {}
    numbers = [*roll.label.named, *_lenders(draft, roll.label.who, facts)]
    if roll.label.reaches_everyone:
        known = (each for each in draft.sheets() if each.public or (each.known and not each.away))
        numbers += [each.id for each in facts.sheets or known]
    for number in numbers:
        live = draft.find_sheet(number)
        sheet = facts.sheet(number) or (live and live.snapshot())
        if sheet and sheet.id not in sheets:
            sheets[sheet.id] = sheet
            numbers += sheet.crew
    return replace(facts, sheets=tuple(sheets.values()))


def _lenders(draft: Draft, who: int | None, facts: Facts) -> list[int]:
    """Those who bear on the roller unasked. They are taken with the roller's own sheet, and never later."""
    kept = facts.sheet(who)
    roller = kept or draft.find_sheet(who)
    return (
        [each.id for each in (facts.sheets if kept else draft.sheets()) if each.lends_to(roller)]
        if roller
        else []
    )


def _verdict(draft: Draft, roll: Roll, rivals: tuple[Roll, ...]) -> Verdict:
    party = tuple(each for each in draft.sheets() if each.kind == "character")
    verdict = draft.games[roll.game].judge(RollToJudge(roll, rivals, party))
    cocked = [each for each in dice.counted(roll.handfuls) if each.die.doubt is Doubt.COCKED]
    if not cocked:
        return verdict
    addresses = tuple(each.address for each in cocked if each.role == cocked[0].role)
    prompt = "Throw the cocked die again" if len(addresses) == 1 else "Throw the cocked dice again"
    need = Need(
        prompt,
        len(addresses),
        cocked[0].role,
        exact=True,
        wilds=sum(each.wild for each in cocked),
        replaces=addresses,
    )
    rival = tuple(each for each in verdict.follow_ups if each.step == RIVAL)
    return replace(verdict, need=need, follow_ups=rival)


def _veil(roll: Roll, causes: list[Roll | None], rivals: tuple[Roll, ...]) -> Secrecy:
    """That a step or a reroll happens at all would betray a hidden result, and so would beating a rival."""
    if any(cause and cause.veil != "open" for cause in causes):
        return "all"
    if roll.label.secrecy == "open" and any(rival.label.secrecy != "open" for rival in rivals):
        return "dn"
    return roll.label.secrecy


def _calling_for_steps(draft: Draft, roll: Roll) -> Roll:
    children = {step: number for step, number in roll.children.items() if draft.find_roll(number)}
    for step, follow_up in chains.follow_ups_of(roll).items():
        if step not in children:
            secret = roll.veil != "open" and step != RIVAL
            links = {"parent": roll.id, "step": step, "called_as": follow_up.label, "session": roll.session}
            children[step] = draft.new_roll(follow_up.label, secret=secret, prepared=True, **links).id
    return replace(roll, children=children)


def _line_up(draft: Draft, asking: list[int]) -> None:
    """What has just been asked for goes first, but for a secret roll that the GM has set up."""
    queue = draft.campaign.queue
    rolls = (draft.find_roll(number) for number in dict.fromkeys((*asking, *queue)))
    waiting = [roll for roll in rolls if roll and roll.live and roll.verdict.need]
    if not draft.seat.is_gm:
        waiting.sort(key=lambda roll: not (roll.id in queue[:1] and roll.veil == "all"))
    draft.put(draft.campaign, queue=tuple(roll.id for roll in waiting[:_MOST_QUEUED]))
