"""Grapples and disarms."""

from dataclasses import replace

from tray.rules.carbon_grey.checks import Outcome
from tray.rules.carbon_grey.sheets import Sheet
from tray.rules.carbon_grey.steps import Consequence, Step, check_step, damage_step
from tray.rules.inputs import look_up
from tray.rules.prompts import Choice, Option, label

BREAKING_MOVES = ("release", "throw")
"""These moves end a grapple. After any other, the two roll again at the start of the next round."""
_THROW_DN_PER_DIE = 3


def grapple_choice(winner: Sheet, victim: Sheet) -> Choice:
    """What the winner of an opposed Brawl roll may do."""
    options = tuple(Option(move, label(move), what.text) for move, what in _moves(winner, victim).items())
    return Choice("grapple", "gm" if winner.npc else "player", "Grapple: choose one", options)


def grapple(winner: Sheet, victim: Sheet, move: str) -> Consequence:
    """What comes of the winner's move. Raises if it is not open: only the stronger may throw."""
    return look_up(_moves(winner, victim), move, "grappling move open")


def thrown_metres(thrower: Sheet, lifting: Outcome) -> int:
    """How far the victim flies."""
    if not lifting.succeeded:
        return 0
    return thrower.code("str").dice * (2 if lifting.degree == "exceptional_success" else 1)


def disarming(attacker: Sheet) -> Sheet:
    """The disarm and its attack are a Basic action each."""
    return replace(attacker, actions=max(attacker.actions, 2))


def disarm(attack_total: int) -> Step:
    """The target's roll after a disarming hit, which does no damage."""
    return check_step(
        "keep_hold", ("reflex", "stamina"), attack_total, Consequence("disarmed", "Drops the item")
    )


def _moves(winner: Sheet, victim: Sheet) -> dict[str, Consequence]:
    strength = winner.code("str")
    moves = {
        "floor": Consequence("prone", "The victim falls prone"),
        "drop": Consequence("prone", "Both drop prone"),
        "pin": Consequence("pinned", "The victim can do nothing until the next Brawl roll"),
        "shove": Consequence("shoved", "The victim is pushed up to 5 m"),
        "release": Consequence("released", "The victim is let go"),
        "squeeze": Consequence("damage", f"{strength} damage", (damage_step("squeeze", strength),)),
    }
    if strength.in_pips > victim.code("str").in_pips:
        lift = check_step("throw", ("lifting",), _THROW_DN_PER_DIE * victim.code("str").dice)
        moves["throw"] = Consequence("throw", f"Lifting against DN {lift.dn}", (lift,))
    return moves
