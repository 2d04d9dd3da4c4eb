"""The odds and the DN strip, from a verdict alone, so that they show no more than the verdict does."""

from functools import lru_cache

from tray.games.carbon_grey.model import GreyRoll
from tray.rules import RulesError, label, parse_code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.degrees import DIFFICULTIES, SUCCESSES, degree_strip
from tray.rules.odds import check_odds, explode_odds
from tray.table.model.house import house_of
from tray.table.model.picks import Rung


def odds(roll: GreyRoll, option: str | None) -> float | None:
    """The chance of success before the throw, on a reroll, or on exploding. None for any other option."""
    verdict = roll.verdict
    if verdict.goal is None:
        return None
    if option == "explode" and verdict.tally.times == 1:
        try:
            return float(explode_odds(verdict.total, verdict.goal).success)
        except RulesError:
            return None
    return chance_at(roll, verdict.goal) if option in (None, "reroll") else None


def chance_at(roll: GreyRoll, goal: int) -> float | None:
    """The chance that the roll's pool, thrown afresh, comes to `goal`."""
    tally = roll.verdict.tally
    if not tally.code:
        return None
    extra_die = tally.wilds == 2 and house_of(cg.HouseRules, roll.facts.scene.rules).two_wild == "drop_lower"
    return _chance(tally.code, tally.bonus, tally.times, tally.wilds, extra_die, tally.lucky, goal)


@lru_cache(maxsize=1024)
def _chance(
    code: str, bonus: int, times: int, wilds: int, extra_die: bool, lucky: bool, goal: int
) -> float | None:
    try:
        parsed = parse_code(code)
        pool = cg.Pool(
            parsed, (), bonus, times, 0, min(wilds, parsed.dice), extra_die and parsed.dice > 1, lucky
        )
        return float(check_odds(pool, goal).success)
    except RulesError:
        return None


def strip(roll: GreyRoll) -> tuple[Rung, ...]:
    """For each standard DN, the odds before the throw, and the degree once all the dice have landed."""
    verdict = roll.verdict
    if not verdict.graded or (roll.thrown and verdict.need):
        return ()
    if not roll.thrown:
        return tuple(Rung(dn, odds=chance_at(roll, dn)) for dn in DIFFICULTIES.values())
    rungs = degree_strip(verdict.total)
    return tuple(Rung(dn, degree, label(degree), degree in SUCCESSES) for dn, degree in rungs)
