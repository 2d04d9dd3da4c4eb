"""Whether a pool has all its dice, however many handfuls they came in."""

from typing import Any, NamedTuple

from tray.games.d6.ruling import PoolRuling
from tray.rules import Code, NextThrow
from tray.rules.d6 import more_dice
from tray.table.model.dice import Role
from tray.table.model.verdicts import Answer, Need, Question


class Shortfall(NamedTuple):
    """The dice that a pool still lacks, and the query if their number is not the pool's."""

    need: Need | None = None
    query: Question | None = None


def shortfall(ruling: PoolRuling[Any, Any], code: Code, wanted: int, wilds: int, what: str) -> Shortfall:
    """Compares the dice that have landed with the `wanted` number, of which `wilds` are wild.

    If `code` has no dice, whatever lands is the pool. `what` names the roll in the prompt.
    """
    thrown = len(ruling.dice)
    if ruling.label.total is not None:
        return Shortfall()
    if not thrown:
        prompt = f"Throw {what}: {code}" if code.dice else f"Throw {what}"
        prompt += ", with two Wild Dice" if wilds == 2 else ""
        return Shortfall(Need(prompt, wanted if code.dice else None, wilds=wilds))
    # The count is in the id, so that one more handful is queried afresh.
    query = f"count_{thrown}"
    answer = ruling.answers.get(query)
    if not code.dice or thrown == wanted or answer == "as_is":
        return Shortfall()
    as_is = Answer("as_is", "Count as is")
    if thrown > wanted:
        prompt = f"{thrown} dice for {code}: leave {thrown - wanted} out, or count them all"
        return Shortfall(None, Question(query, "gm", prompt, (as_is,), about_dice=True))
    more = more_dice(thrown, wanted)
    need = Need(more.prompt, more.dice, wilds=max(wilds - sum(each.wild for each in ruling.dice), 0))
    options = (Answer("more", "Throw more"), as_is)
    too_few = Question(query, ruling.chooser, f"Too few dice for {code}", options, about_dice=True)
    return Shortfall(need, None if answer else too_few)


def wild_die_again(throw: NextThrow | None, role: Role) -> Need | None:
    """The Wild Die alone, for an explosion or a reroll of it."""
    return Need(throw.prompt, 1, role, exact=True) if throw else None
