"""Carries a roll's report to the earlier roll whose result hangs on it."""

from tray.table.engine.draft import Draft
from tray.table.model.rolls import Roll

_SEARCHED_FOR_A_CAUSE = 30


def deliver(draft: Draft, roll: Roll) -> int | None:
    """Gives a roll's report to the roll that awaits it, or withdraws one that no longer holds.

    Returns that roll's id if anything has changed for it, since it must then be judged again.
    """
    report = roll.verdict.report
    if not report and roll.told is None:
        return None
    reacting = report and report.reaction
    recipient = draft.find_roll(roll.told or (_cause(draft, roll) if reacting else roll.parent))
    if not recipient:
        return None
    # A public result that changed would betray a secret roll.
    betrays = roll.veil != "open" and not roll.released and recipient.veil == "open"
    if not roll.live or roll.doubtful or roll.orphan or betrays:
        report = None
    key = str(roll.id)
    if report == recipient.heard.get(key):
        return None
    heard = {number: each for number, each in recipient.heard.items() if number != key}
    draft.put(recipient, heard=heard | ({key: report} if report else {}))
    if draft.find_roll(roll.id):
        draft.put(roll, told=recipient.id if report else None)
    return recipient.id


def _cause(draft: Draft, reaction: Roll) -> int | None:
    """The last roll aimed at the one who reacts, unless they have thrown since or the round is over."""
    who = reaction.label.who
    for roll in draft.recent(_SEARCHED_FOR_A_CAUSE):
        if roll.place >= reaction.place or roll.id == reaction.origin or not roll.live:
            continue
        if roll.label.who == who or roll.facts.scene.round != reaction.facts.scene.round:
            return None
        if who in roll.label.targets and not roll.parent:
            return roll.id
    return None
