"""The odds and the DN strip, from a verdict alone, so that they show no more than the verdict does."""

from functools import lru_cache

from tray.games.classic_d6.judging.throwing import BUY_A_DIE
from tray.games.classic_d6.model import ClassicRoll
from tray.rules import RulesError, parse_code
from tray.rules.classic_d6.totals import WildRule
from tray.rules.odds.classic import chance_to_reach
from tray.rules.odds.pools import MAX_DN
from tray.rules.odds.totals import explosion_at_least
from tray.table.model.picks import Rung

STANDARD_DNS = (5, 10, 15, 20, 25, 30)
_MOST_DICE = 60
"""The odds of a larger pool would hold up the table. `tray odds` gives them."""


def odds(roll: ClassicRoll, option: str | None) -> float | None:
    """Before the throw, or with the one more die that a Character Point buys."""
    verdict = roll.verdict
    if verdict.goal is None:
        return None
    if option == BUY_A_DIE and verdict.goal - verdict.total <= MAX_DN:
        return float(explosion_at_least(verdict.goal - verdict.total))
    return None if option else chance_at(roll, verdict.goal)


def chance_at(roll: ClassicRoll, goal: int) -> float | None:
    """The chance that the roll's pool, thrown afresh, comes to `goal`."""
    tally = roll.verdict.tally
    return (
        _chance(tally.code, goal - tally.bonus, WildRule(tally.explodes, tally.on_one))
        if tally.code
        else None
    )


@lru_cache(maxsize=1024)
def _chance(code: str, goal: int, rule: WildRule) -> float | None:
    try:
        pool = parse_code(code)
        return float(chance_to_reach(pool, goal, rule)) if pool.dice <= _MOST_DICE else None
    except RulesError:
        return None


def strip(roll: ClassicRoll) -> tuple[Rung, ...]:
    """The result at each standard DN or, before the throw, the odds."""
    verdict = roll.verdict
    if not verdict.graded or (roll.thrown and verdict.need):
        return ()
    if not roll.thrown:
        return tuple(Rung(dn, odds=chance_at(roll, dn)) for dn in STANDARD_DNS)
    met = {dn: verdict.total >= dn for dn in STANDARD_DNS}
    return tuple(Rung(dn, None, "Success" if each else "Failure", each) for dn, each in met.items())
