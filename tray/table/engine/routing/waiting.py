"""The queue of rolls that may catch a throw, and how long each stays in it."""

from collections.abc import Callable, Iterable

from tray.table.engine.draft import Draft
from tray.table.model.game import AnyGame
from tray.table.model.rolls import Roll

_MOST_QUEUED = 60


def keeps_a_secret(game: AnyGame, roll: Roll) -> bool:
    """Whether the next throw might be a step of this roll, whose DN is hidden.

    It must be so after a miss as after a hit, and for as long, or the players could tell them apart.
    """
    return roll.veil == "dn" and roll.listed and not roll.released and game.may_lead_on(roll)


def may_explode_in_secret(roll: Roll) -> bool:
    """A secret Wild 6 cannot explode until it has a DN, and whoever threw it may not wait for that."""
    verdict = roll.verdict
    unjudged = (
        verdict.tally.event == "advantage" and verdict.dn is None and verdict.choice and not verdict.need
    )
    return bool(unjudged and roll.veil == "all" and roll.live and not roll.held and not roll.prospects)


def newly_asks(old: Roll, new: Roll) -> bool:
    """Whether judging a roll has made it wait for dice, or for others than before."""
    was, need = old.verdict.need, new.verdict.need
    if need:
        return not was or (new.thrown and need != was)
    return bool(new.prospects) and not old.prospects


def ask(draft: Draft, roll: Roll) -> None:
    """Expects this roll's dice next, if it turns out to want any. A player's tap displaces nobody."""
    draft.put(draft.campaign, queue=_with(draft, [roll.id]))


def announce(draft: Draft, roll: Roll) -> None:
    """After the GM's tap, the roll takes the next throw even if its count is wrong."""
    ask(draft, draft.put(roll, announced=True) if draft.seat.is_gm else roll)


def _with(draft: Draft, asking: Iterable[int]) -> tuple[int, ...]:
    queue = draft.campaign.queue
    return tuple(dict.fromkeys((*asking, *queue) if draft.seat.is_gm else (*queue, *asking)))


def line_up(draft: Draft, asking: list[int]) -> None:
    """Adds the rolls that have begun to wait, and drops those that no longer do."""
    rolls = filter(None, map(draft.find_roll, _with(draft, asking)))
    queue = [
        roll.id
        for roll in rolls
        if (roll.live and (roll.verdict.need or roll.prospects))
        or keeps_a_secret(draft.game, roll)
        or may_explode_in_secret(roll)
    ]
    held = (
        roll.id
        for number in draft.campaign.held
        if (roll := draft.find_roll(number)) and roll.live and roll.held
    )
    draft.put(draft.campaign, queue=tuple(queue[:_MOST_QUEUED]), held=tuple(held))


def keep_only(draft: Draft, stays: Callable[[Roll], object]) -> None:
    """The other rolls stay open, but catch nothing unasked."""
    draft.put(draft.campaign, queue=tuple(roll.id for roll in draft.queued() if stays(roll)))


def move_on(draft: Draft, roll: Roll) -> None:
    """Outside a fight, a new roll ends the wait for the steps of others.

    A secret one must leave no such trace.
    """
    if not draft.campaign.round and roll.veil != "all":
        keep_only(draft, lambda each: each.batch == roll.batch or each.tapped)
