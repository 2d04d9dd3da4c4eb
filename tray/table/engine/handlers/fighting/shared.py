"""What the commands of a fight share: finding the sheets and rolls that a seat may change."""

from tray.table.engine.draft import Draft
from tray.table.engine.fighting.attacks import (
    fight_in,
    waiting_attacks,
)
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.handlers.labelling import (
    JUDGED,
    NOT_YOURS,
    check_nobody_waits,
    relabelled,
)
from tray.table.model.errors import Conflict, Forbidden
from tray.table.model.fighting import Attack
from tray.table.model.labels import Label
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet


def current_fight(draft: Draft) -> Fight:
    """The fight as the seat may know it. Raises Conflict if there is none."""
    if fight := fight_in(draft, public=not draft.seat.is_gm):
        return fight
    raise Conflict("No fight is going on. Start one first, or set the roll up by hand.")


def own_sheet(draft: Draft, number: int) -> Sheet:
    """A sheet that a command names. Raises Forbidden unless the seat plays it."""
    if not draft.seat.plays(number):
        raise Forbidden("A player may only act for their own character. Ask the GM.")
    return draft.sheet(number)


def own_roll(draft: Draft, number: int) -> Roll:
    """A roll that the seat may still change. Raises for a reroll, or for a step of another roll.

    A player may change their own roll until it is judged, and may claim a throw that is nobody's.
    """
    roll = draft.roll(number)
    if not roll.live or roll.attempt or roll.prompted:
        raise Conflict("That roll follows from another. Change that one, or undo it.")
    if draft.seat.is_gm:
        return roll
    if roll.rollers and draft.seat.sheet not in roll.rollers:
        raise Forbidden(NOT_YOURS)
    if roll.thrown and roll.verdict.dn is not None:
        raise Forbidden(JUDGED)
    if roll.unnamed and roll.label.who is None:
        check_nobody_waits(draft, roll)
    return roll


def own_attack(draft: Draft, fight: Fight, number: int) -> tuple[Roll, Attack]:
    """As `own_roll`, with the attack that the roll makes. Raises Conflict if it makes none."""
    roll = own_roll(draft, number)
    attack = fight.attack_of(roll)
    if not attack:
        raise Conflict("That roll is no attack in this fight. Tap the attacker's name first.")
    return roll, attack


def waiting_for_seat(draft: Draft, fight: Fight) -> list[Roll]:
    """The prepared attacks, in the queue's order, that the seat may know of and throw."""
    seat = draft.seat
    rolls = waiting_attacks(fight, draft.queued())
    return [each for each in rolls if any(map(seat.plays, each.rollers)) and each.veil in seat.veils]


def set_label(draft: Draft, roll: Roll, label: Label) -> Roll:
    """Stores a new label. Unlike the `label` command, it leaves a waiting attack's place in the queue."""
    if roll.thrown:
        return relabelled(draft, roll, label, looks_again=True)
    return draft.put(roll, label=label)


def attacker_name(fight: Fight, rolls: list[Roll]) -> str:
    """The name of whoever makes these attacks: the group's, if there are several."""
    first = fight.sheets[rolls[0].label.who or 0]
    return (rolls[1:] and first.group_name) or first.name
