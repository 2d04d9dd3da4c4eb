"""Finds and prepares the attacks of the fight in a draft."""

from collections.abc import Sequence

from msgspec.structs import replace

from tray.table.engine import chains
from tray.table.engine.draft import Draft
from tray.table.engine.fighting.fight import MOST_ROLLS_IN_A_ROUND, Fight, in_order
from tray.table.model.dice import Handful
from tray.table.model.labels import Label
from tray.table.model.rolls import Roll
from tray.table.seat import Seat


def fight_in(draft: Draft, *, public: bool = False) -> Fight | None:
    """The fight that is going on, or None.

    With `public` it leaves out secret rolls and unknown NPCs. Use that for any decision that the players will
    see.
    """
    campaign = draft.campaign
    if not campaign.round or not draft.game.fighting:
        return None
    rolls = draft.recent(MOST_ROLLS_IN_A_ROUND, since=campaign.round_began)
    initiative = filter(None, (chains.standing(draft, number) for number in campaign.initiative))
    return Fight(
        draft.game,
        campaign,
        (each for each in draft.sheets() if each.known or not public),
        (each for each in rolls if each.veil != "all" or not public),
        in_order((each for each in initiative if each.veil != "all" or not public), draft.sheets()),
    )


def waiting_attacks(fight: Fight, queue: Sequence[Roll]) -> list[Roll]:
    """The attacks in `queue` that have been prepared and have no dice. Rerolls are left out."""
    return [
        roll for roll in queue if roll.live and roll.tapped and not roll.attempt and fight.attack_of(roll)
    ]


def other_roll_in_hand(fight: Fight, queue: Sequence[Roll], seat: Seat) -> Roll | None:
    """What this seat would throw next, if it has been prepared and is no attack: a ram, say, or a power."""
    prepared = (each for each in queue if each.live and each.tapped and not each.attempt)
    own = (each for each in prepared if each.veil in seat.veils and any(map(seat.plays, each.rollers)))
    roll = next(own, None)
    return None if not roll or fight.attack_of(roll) else roll


def volley_of(roll: Roll, fight: Fight, queue: Sequence[Roll]) -> list[Roll]:
    """The roll, with the shots of its attacker's group that wait beside it."""

    def units(shot: Roll) -> set[int]:
        return {fight.sheets[shot.label.who or 0].unit, fight.attacker_of(shot).unit}

    others = (
        each for each in waiting_attacks(fight, queue) if each.id != roll.id and each.batch == roll.batch
    )
    return [roll, *(each for each in others if units(each) & units(roll))]


def prepared_after(draft: Draft, first: Roll, label: Label) -> Roll:
    """Queues an attack behind `first`. It shares that roll's place, so it may take throws held since."""
    roll = draft.new_roll(
        replace(label, secrecy=first.label.secrecy),
        prepared=True,
        remembered=True,
        batch=first.batch,
        place=first.place,
        ordered_by=first.ordered_by,
    )
    draft.put(draft.campaign, queue=(*draft.campaign.queue, roll.id))
    return roll


def assumed_attack(draft: Draft, handful: Handful, owner: int | None) -> Roll | None:
    """Taught dice begin their owner's usual attack, if they fit it and it is that person's turn."""
    fight = fight_in(draft, public=True)
    sheet = fight and fight.sheets.get(owner or 0)
    if not fight or not sheet or sheet.unit not in fight.turn or not fight.may_act(sheet):
        return None
    label = fight.usual_plan(sheet)
    need = fight.tried(label).need if label.targets else None
    if not need or need.dice != len(handful.thrown):
        return None
    return draft.new_roll(label, handfuls=(handful,), remembered=True, assumed=True)
