"""Classic D6's odds against a count of every throw, made by the function that the table itself uses."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tray.rules import Code, RulesError, parse_code
from tray.rules.classic_d6.harm import hit_level
from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.totals import WildRule, count_dice, wild_rule
from tray.rules.odds.classic import chance_to_lead, chance_to_reach, wound_odds

RULES = [
    *(WildRule(True, each) for each in ("add", "cancel_highest", "complication", None)),
    WildRule(False, None),
]
DEPTH = 12
CUT_SHORT = Fraction(2, 6**DEPTH)
"""Above the chance that either of two Wild Dice is still exploding at that depth."""


def enumerated(code, rule):
    """A die that is still exploding at `DEPTH` counts as it lies, which is above any DN tried here."""
    totals = Counter() if code.dice else Counter({code.pips: 1})
    chains = [(6,) * sixes + (last,) for sixes in range(DEPTH) for last in range(1, 6)] + [(6,) * DEPTH]
    for faces in product(range(1, 7), repeat=code.dice - 1) if code.dice else ():
        for wild, *rethrows in chains:
            total = count_dice(faces, wild, rule, rethrows=rethrows, flat=code.pips).total
            totals[total] += Fraction(1, 6 ** (code.dice + len(rethrows)))
    assert sum(totals.values()) == 1
    return totals


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("code", ["1D", "1D+2", "2D", "3D+1", "4D-1"])
def test_a_check_is_exactly_as_enumerated(code, rule):
    totals = enumerated(parse_code(code), rule)
    for dn in range(-2, 60):
        counted = sum(chance for total, chance in totals.items() if total >= dn)
        assert chance_to_reach(parse_code(code), dn, rule) == counted, dn


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("ours", "theirs"), [("1D", "1D"), ("3D+1", "2D"), ("2D", "3D+2")])
def test_one_roll_against_another_is_as_enumerated(ours, theirs, rule):
    ours, theirs, leads = parse_code(ours), parse_code(theirs), Counter()
    for (a, p), (b, q) in product(enumerated(ours, rule).items(), enumerated(theirs, rule).items()):
        leads[a - b] += p * q
    for lead in range(-20, 21):
        counted = sum(chance for each, chance in leads.items() if each >= lead)
        assert abs(chance_to_lead(ours, theirs, lead, rule) - counted) < CUT_SHORT, lead


@pytest.mark.parametrize(
    ("house", "resistance"),
    [
        (ClassicRules("opend6"), "2D+1"),
        (ClassicRules("star-wars"), "2D"),
        (ClassicRules("star-wars", wild_on_damage="off"), "2D"),
        (ClassicRules("mini-six"), "+8"),
    ],
)
def test_wounds_are_as_enumerated(house, resistance):
    rule, levels = wild_rule(house, "damage"), Counter()
    resisted = enumerated(parse_code(resistance), rule)
    for (a, p), (b, q) in product(enumerated(Code(3), rule).items(), resisted.items()):
        levels[hit_level(a, b, house)] += p * q
    odds = wound_odds(Code(3), parse_code(resistance), house)
    assert (sum(odds.values()), levels.keys() <= odds.keys()) == (1, True)
    assert all(abs(chance - levels[level]) < CUT_SHORT for level, chance in odds.items())


def test_a_dn_past_the_limit_is_refused():
    with pytest.raises(RulesError, match="up to 5,000"):
        chance_to_reach(Code(3), 1_000_000, WildRule())
