"""Classic D6's odds, with a Wild Die that explodes without limit.

An exploding 6 adds 6, then 6 for each further 6, and at last 1 to 5. The number of further sixes is
geometric, so it is summed in closed form and the rest is finite.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import icepool  # type: ignore[import-untyped, unused-ignore]

from tray.rules.classic_d6.harm import Wound, least_margins
from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.totals import WildRule, wild_rule
from tray.rules.codes import Code
from tray.rules.inputs import FACES, RulesError
from tray.rules.odds.pools import MAX_DN
from tray.rules.odds.totals import dice_sum


class _Branch(NamedTuple):
    """One way in which the Wild Die can fall. If it is `endless`, further sixes add to its `totals`."""

    chance: Fraction
    totals: icepool.Die[int]
    endless: bool = False


def chance_to_reach(code: Code, dn: int, rule: WildRule) -> Fraction:
    """The chance that a roll comes to `dn` or more."""
    return chance_to_lead(code, Code(), dn, rule)


def chance_to_lead(ours: Code, theirs: Code, lead: int, rule: WildRule) -> Fraction:
    """The chance that one roll exceeds another by `lead` or more. A code with no dice is a fixed total."""
    needed = lead - ours.pips + theirs.pips
    if abs(needed) > MAX_DN:
        raise RulesError(f"Odds are worked out for DNs up to {MAX_DN:,}. Use a lower one.")
    chance = Fraction()
    for a, b, differences in _differences(ours.dice, theirs.dice, rule):
        ways_by_sixes: Counter[int] = Counter()
        for difference, ways in differences.items():
            ways_by_sixes[-((difference - needed) // 6)] += ways
        reached = sum(ways * _sixes_ahead(sixes, a, b) for sixes, ways in ways_by_sixes.items())
        chance += a.chance * b.chance * reached / differences.denominator()
    return chance


def wound_odds(damage: Code, resistance: Code, house: ClassicRules) -> dict[Wound, Fraction]:
    """The chance of each wound level from one hit, with both sides' dice still to be thrown."""
    margins, rule = least_margins(house), wild_rule(house, "damage")
    tails = [Fraction(1), *(chance_to_lead(damage, resistance, each, rule) for each in margins.values())]
    levels: tuple[Wound, ...] = ("unharmed", *margins)
    return dict(zip(levels, (this - worse for this, worse in pairwise([*tails, Fraction()])), strict=True))


@lru_cache(maxsize=64)
def _differences(ours: int, theirs: int, rule: WildRule) -> list[tuple[_Branch, _Branch, icepool.Die[int]]]:
    return [(a, b, a.totals - b.totals) for a, b in product(_branches(ours, rule), _branches(theirs, rule))]


def _branches(dice: int, rule: WildRule) -> list[_Branch]:
    if not dice:
        return [_Branch(Fraction(1), dice_sum(0))]
    sixth, others = Fraction(1, 6), dice_sum(dice - 1)
    one = _without_highest(dice - 1) if rule.on_one == "cancel_highest" else others + 1
    six = others + (icepool.Die(range(7, 12)) if rule.explodes else 6)
    middle = others + icepool.Die(range(2, 6))
    return [_Branch(sixth, one), _Branch(4 * sixth, middle), _Branch(sixth, six, rule.explodes)]


def _without_highest(dice: int) -> icepool.Die[int]:
    """The throws whose highest die is `top` are those with none above it, less those with none at it."""
    if not dice:
        return dice_sum(0)
    ways: Counter[int] = Counter()
    below: dict[int, int] = {}
    for top in FACES:
        up_to = dict((dice @ icepool.Die(range(1, top + 1))).items())
        ways.update({total - top: count - below.get(total, 0) for total, count in up_to.items()})
        below = up_to
    return icepool.Die(+ways)


def _sixes_ahead(sixes: int, ours: _Branch, theirs: _Branch) -> Fraction:
    """The chance that we throw at least so many further sixes more than they do."""
    if sixes <= 0:
        return 1 - _sixes_ahead(1 - sixes, theirs, ours)
    if not ours.endless:
        return Fraction()
    return Fraction(1, 6**sixes) * (Fraction(6, 7) if theirs.endless else 1)
