"""Dice that a player types or photographs. They are that player's, so nobody else's roll is looked at."""

from collections.abc import Iterable

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.engine.fighting.attacks import assumed_attack
from tray.table.engine.routing import joining
from tray.table.engine.routing.candidates import Candidate, candidates_of
from tray.table.model.campaign import Campaign
from tray.table.model.dice import Handful
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.rolls import Roll
from tray.table.seat import Seat


def check_allowed(campaign: Campaign, seat: Seat) -> None:
    """Raises unless this seat may give the table dice."""
    if not seat.is_gm and not (seat.role == "player" and campaign.own_dice):
        raise Forbidden("At this table players throw into the tray. Ask the GM to allow your own dice.")


def awaited_from(sheet: int | None, rolls: Iterable[Roll]) -> list[Candidate]:
    """What waits for that player's dice, as far as the player may know."""
    return [each for each in candidates_of(rolls) if sheet in each.rollers and not each.secret]


def place(draft: Draft, handful: Handful, number: int | None) -> Roll:
    """Joins the player's roll `number`, or else one of theirs that waits, or else begins a roll of theirs.

    On their turn in a fight that is their usual attack, as with taught dice. A secret that waits makes no
    difference, for holding the dice would tell the player of it.
    """
    check_allowed(draft.campaign, draft.seat)
    sheet = draft.seat.sheet
    handful = replace(handful, sent_by=sheet, owner=None)
    if number is None:
        found = joining.likeliest_for(draft, awaited_from(sheet, draft.queued()), handful)
    else:
        found = [_meant(draft.roll(number), handful)]
    if sum(die.wild for die in handful.thrown) > max([1, *(each.need.wilds for each in found[:1])]):
        raise Invalid("That roll has fewer Wild Dice. Give the others as plain dice.")
    if not found:
        assumed = assumed_attack(draft, handful, sheet)
        return assumed or draft.new_roll(draft.game.label(who=sheet), handfuls=(handful,))
    # An unnamed roll could yet be routed to someone else, and these dice with it.
    named = replace(found[0].roll, unnamed=False, held=False)
    return joining.join(draft, found[0]._replace(roll=named), handful)


def _meant(roll: Roll, handful: Handful) -> Candidate:
    """The candidate in the roll that a player has named. Raises unless it waits for just such dice."""
    own = [each for each in awaited_from(handful.sent_by, [roll]) if not each.step]
    if not own:
        raise Conflict("That roll waits for no dice of yours. Send them for a new roll, or ask the GM.")
    if own[0].need.exact and own[0].need.dice != len(handful.thrown):
        raise Invalid(f"That roll waits for other dice ({own[0].need.prompt.lower()}). Send those.")
    return own[0]
