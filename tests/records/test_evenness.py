import itertools
import math
from collections import Counter

import numpy as np
import pytest

from benchmarks.fairness import FAIR, ever_uneven, looks_accusing, lopsided
from tray.records.evenness import FEWEST_DICE, SUSPECT_RATE, UNEVEN_RATE, chance_of, judge, verdict


@pytest.fixture
def random():
    return np.random.default_rng(6)


@pytest.mark.parametrize(
    ("statistic", "p"), [(0, 1), (1.610, 0.9), (4.351, 0.5), (11.070, 0.05), (20.515, 0.001)]
)
def test_p_agrees_with_the_printed_tables(statistic, p):
    assert chance_of(statistic) == pytest.approx(p, rel=1e-3)


def test_a_worked_case():
    found = judge([5, 8, 9, 8, 10, 20])
    assert (found.dice, found.chi_square, found.verdict) == (60, pytest.approx(13.4), "suspect")
    assert found.p == pytest.approx(0.0199, abs=1e-4)
    assert "6 came up 33.3%" in found.explanation


@pytest.mark.parametrize(
    "counts", [[0] * 6, [0, 0, 0, 0, 0, 3], [10, 10, 10, 10, 10, 9], [2, 3, 4, 2, 3, 11]]
)
def test_a_small_sample_gets_no_verdict_and_no_p(counts):
    found = judge(counts)
    assert (found.verdict, found.p) == ("too_few", None)
    assert f"Only {sum(counts)} of the 60" in found.explanation


def test_a_trick_die_is_caught_even_in_a_small_sample():
    assert verdict([0, 0, 0, 0, 0, 12]) == verdict([0, 0, 0, 0, 0, 10**6]) == "uneven"


def test_passing_says_what_would_have_gone_unnoticed():
    found = judge([20] * 6)
    assert (found.verdict, found.headline) == ("even", "No sign of bias")
    assert "no proof" in found.explanation and "about 29% of the time" in found.explanation


def test_at_the_first_verdict_the_exact_rate_is_within_the_stated_one():
    def splits(left, parts, most):
        if parts == 1:
            yield from [(left,)] * (left <= most)
        for first in range(min(left, most), -1, -1) if parts > 1 else ():
            yield from ((first, *rest) for rest in splits(left - first, parts - 1, first))

    accused = whole = 0
    for counts in splits(FEWEST_DICE, 6, FEWEST_DICE):
        repeats = itertools.chain(counts, Counter(counts).values())
        ways = math.factorial(FEWEST_DICE) * math.factorial(6) // math.prod(map(math.factorial, repeats))
        whole += ways
        accused += ways * (verdict(counts) != "even")
    assert whole == 6**FEWEST_DICE
    assert 0.03 < accused / whole <= SUSPECT_RATE


@pytest.mark.parametrize(("dice", "sets"), [(100, 1), (5000, 1), (60, 4), (1000, 4)])
def test_fair_dice_are_accused_no_more_often_than_stated(random, dice, sets):
    assert 0.02 < looks_accusing(random, FAIR, dice, sets, 5000) <= SUSPECT_RATE


def test_watching_every_throw_does_not_make_fair_dice_uneven(random):
    assert ever_uneven(random, FAIR, 600, 500) <= UNEVEN_RATE
    assert ever_uneven(random, lopsided(0.33), 600, 50) > 0.95


@pytest.mark.parametrize(("dice", "sets"), [(120, 1), (1600, 1), (1600, 5)])
def test_the_noticeable_bias_is_noticed_four_times_in_five(random, dice, sets):
    shares = lopsided(judge([dice // 6] * 6, sets).noticeable)
    caught = [verdict(counts, sets) != "even" for counts in random.multinomial(dice, shares, 2000).tolist()]
    assert np.mean(caught) == pytest.approx(0.8, abs=0.06)


def test_all_six_intervals_hold_the_truth_about_95_times_in_100(random):
    charts = (judge(counts).faces for counts in random.multinomial(600, FAIR, 2000).tolist())
    assert 0.935 < np.mean([all(each.low <= 1 / 6 <= each.high for each in faces) for faces in charts]) < 0.97
