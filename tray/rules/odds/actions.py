"""Carbon's odds, and where to put the points."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from tray.rules.carbon.actions import RESULTS, Result, action
from tray.rules.carbon.combat import Catalyst
from tray.rules.carbon.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon.tracks import TRACK_END, Split, split
from tray.rules.inputs import FACES, need_number

_DEGREE_ALONE = Catalyst("Degree", 0)


@dataclass(frozen=True, slots=True)
class ActionOdds:
    """`mean_amount` is the catalyst's mean amount, or without one the mean degree; a failure counts as 0."""

    outcomes: Mapping[Result, Fraction]
    success: Fraction
    mean_amount: Fraction


@dataclass(frozen=True, slots=True)
class SplitOdds:
    """One way to place the points, and the odds that it gives."""

    split: Split
    odds: ActionOdds


def action_odds(
    floor: int,
    success_mod: int = 0,
    degree_mod: int = 0,
    *,
    catalyst: Catalyst | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> ActionOdds:
    """The chance of each result, counted over all 36 throws of the two dice."""
    need_number(floor, "The floor")
    throws = [action(s, d, floor, success_mod, degree_mod, house=house) for s, d in product(FACES, FACES)]
    amounts = [(catalyst or _DEGREE_ALONE).amount(each.degree_total, each.succeeded) for each in throws]
    return ActionOdds(
        {result: Fraction(sum(each.outcome == result for each in throws), len(throws)) for result in RESULTS},
        Fraction(sum(bool(each.succeeded) for each in throws), len(throws)),
        Fraction(sum(amounts), len(throws)),
    )


def split_odds(
    points: int,
    floor: int,
    success_mod: int = 0,
    degree_mod: int = 0,
    *,
    catalyst: Catalyst | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> tuple[SplitOdds, ...]:
    """Every way to place all the points that fit on the tracks. The modifiers are the target's own."""
    points = min(max(need_number(points, "The points"), 0), 2 * TRACK_END)
    splits = [split(n, points - n) for n in range(max(points - TRACK_END, 0), min(points, TRACK_END) + 1)]
    return tuple(
        SplitOdds(
            each,
            action_odds(
                floor,
                each.success_mod + success_mod,
                each.degree_mod + degree_mod,
                catalyst=catalyst,
                house=house,
            ),
        )
        for each in splits
    )


def best_split(
    points: int,
    floor: int,
    success_mod: int = 0,
    degree_mod: int = 0,
    *,
    catalyst: Catalyst | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> SplitOdds:
    """The likeliest success, then the best degree. With a catalyst, the highest mean amount comes first."""

    def merit(each: SplitOdds) -> tuple[Fraction, Fraction, int]:
        success, amount = each.odds.success, each.odds.mean_amount
        return (
            (amount, success, each.split.degree_mod) if catalyst else (success, amount, each.split.degree_mod)
        )

    return max(split_odds(points, floor, success_mod, degree_mod, catalyst=catalyst, house=house), key=merit)
