"""Asks the game for a roll's verdict, and for what each answer to its open question could lead to."""

from collections import Counter
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from tray.table.engine import chains
from tray.table.engine.draft import Draft
from tray.table.model import dice
from tray.table.model.game import RollToJudge
from tray.table.model.labels import Label
from tray.table.model.rolls import Facts, Roll
from tray.table.model.sheets import Sheet
from tray.table.model.verdicts import RIVAL, FollowUpRoll, Need, Prospect, Verdict
from tray.vision.reading import Doubt


def facts_of(draft: Draft, roll: Roll, sheet: Callable[[int], Sheet | None]) -> Facts:
    """The scene and sheets by which a roll is judged.

    A thrown roll keeps those that it has, and `sheet` supplies any that it lacks.
    """
    facts = roll.facts if roll.thrown or roll.attempt else draft.facts()
    sheets = {}
    numbers = [*roll.label.named, *_lenders(draft, roll.label.who, facts)]
    if roll.label.reaches_everyone:
        present = (each for each in draft.sheets() if each.public or (each.known and not each.away))
        numbers += [each.id for each in facts.sheets or present]
    for number in numbers:
        known = facts.sheet(number) or ((found := sheet(number)) and found.snapshot())
        if known and known.id not in sheets:
            sheets[known.id] = known
            numbers += known.crew
    return replace(facts, sheets=tuple(sheets.values()))


def _lenders(draft: Draft, who: int | None, facts: Facts) -> list[int]:
    """The allies whose abilities help the roller. They are fixed when the roller's own sheet is taken."""
    kept = facts.sheet(who)
    roller = kept or draft.find_sheet(who)
    return (
        [each.id for each in (facts.sheets if kept else draft.sheets()) if each.lends_to(roller)]
        if roller
        else []
    )


def verdict_of(draft: Draft, roll: Roll) -> Verdict:
    """The game's verdict. If a die is cocked, it asks for that die again and calls for no further step."""
    party = tuple(each for each in draft.sheets() if each.kind == "character")
    verdict = draft.games[roll.game].judge(RollToJudge(roll, chains.rivals_of(draft, roll), party))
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


def roller_of(draft: Draft, label: Label) -> int | None:
    """Who would throw such a roll, and pay for it: for a vehicle, one of its crew."""
    roll = draft.game.blank_roll(draft.campaign, label)
    return verdict_of(draft, replace(roll, facts=facts_of(draft, roll, draft.find_sheet))).tally.roller


def prospects_of(draft: Draft, roll: Roll) -> tuple[Prospect, ...]:
    """The dice that each answer to the roll's open question would call for.

    Players often throw before anyone has answered, and such a throw must still find its roll.
    """
    question = roll.verdict.choice
    if not question or question.about_dice or roll.verdict.need or not roll.live or roll.orphan:
        return ()
    prospects, steps = [], []
    certain = {each.step for each in roll.verdict.follow_ups}
    for option in question.options:
        verdict = verdict_of(draft, replace(roll, answers=question.answered(roll.answers, option.id)))
        if verdict.need and verdict.need.role == "explode" and not option.cost:
            prospects.append(Prospect(option.id, roll.title, verdict.need))
        steps += [(option.id, each) for each in verdict.follow_ups if each.step not in certain]
    # Where several options lead to one step with the same dice, keep the version that most of them share.
    agreeing = Counter(msgspec.json.encode(step) for _, step in steps)
    steps.sort(key=lambda each: -agreeing[msgspec.json.encode(each[1])])
    for option_id, step in steps:
        if all(step != each.step for each in prospects):
            prospects += _new_prospect(draft, option_id, step, prospects)
    return tuple(prospects)


def _new_prospect(draft: Draft, option: str, step: FollowUpRoll, known: list[Prospect]) -> list[Prospect]:
    roll = draft.game.blank_roll(draft.campaign, step.label)
    verdict = verdict_of(draft, replace(roll, facts=facts_of(draft, roll, draft.find_sheet)))
    need = verdict.need
    counts = [each.need.dice for each in known if each.step and each.step.step == step.step]
    return [Prospect(option, verdict.tally.title, need, step)] if need and need.dice not in counts else []
