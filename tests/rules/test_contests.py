from itertools import product

import pytest

from tray.rules.carbon_grey import Sheet, Side, initiative, opposed
from tray.rules.carbon_grey.contests import initiative_pool, turn_order


def rolled(face, wild, **more):
    return Side("2D", (face,), wild, **more)


@pytest.mark.parametrize(
    ("a_npc", "b_npc", "tie"),
    [(False, True, "a"), (True, False, "b"), (True, True, None), (False, False, None)],
)
def test_the_higher_total_wins_and_a_lone_pc_wins_a_tie(a_npc, b_npc, tie):
    for a, b in product(range(-1, 5), repeat=2):
        result = opposed(Side(bonus=a, npc=a_npc), Side(bonus=b, npc=b_npc))
        assert result.winner == (tie if a == b else "a" if a > b else "b"), (a, b)
        assert result.rethrow == (result.winner is None)
        if result.winner:
            assert (result.a.succeeded, result.b.succeeded) == (result.winner == "a", result.winner == "b")


def test_the_other_total_is_the_dn():
    rout = opposed(Side(bonus=23), Side(bonus=11, npc=True))
    assert (rout.a.degree, rout.b.degree) == ("exceptional_success", "exceptional_failure")
    tie = opposed(Side(bonus=9), Side(bonus=9, npc=True))
    assert (tie.a.degree, tie.b.degree) == ("partial_success", "ordinary_failure")


def test_the_loser_settles_first_and_the_totals_are_compared_again():
    ahead = rolled(4, 6, npc=True)
    first = opposed(rolled(2, 6), ahead)
    assert (first.waiting, first.b.choice) == ("a", None)
    overtaken = opposed(rolled(2, 6, option="explode", explosions=(5,)), ahead)
    assert (overtaken.winner, overtaken.waiting) == ("a", "b")
    assert "explode" in [option.id for option in overtaken.b.choice.options]
    end = opposed(
        rolled(2, 6, option="explode", explosions=(5,)),
        rolled(4, 6, npc=True, option="explode", explosions=(4,)),
    )
    assert (end.winner, end.waiting, end.a.degree, end.a.hero_points) == ("b", None, "ordinary_failure", 1)


def test_an_option_that_turns_the_degree_turns_the_contest():
    scraped = opposed(rolled(1, 6, option="partial"), rolled(5, 5, npc=True))
    assert (scraped.winner, scraped.b.succeeded) == ("a", False)
    tripped = opposed(rolled(6, 1, option="fail"), rolled(2, 2, npc=True))
    assert (tripped.winner, tripped.b.succeeded) == ("b", True)


def test_an_explosion_to_a_tie_between_equals_is_a_rethrow():
    result = opposed(rolled(1, 6, option="explode", explosions=(2,)), rolled(5, 4))
    assert (result.winner, result.rethrow) == (None, True)


def test_an_opposed_roll_waits_for_missing_dice():
    result = opposed(rolled(3, 3), Side("4D", (2,), 2))
    assert (result.winner, result.waiting, result.b.next_throw.dice) == (None, "b", 2)


def test_a_sides_best_member_throws_for_initiative():
    side = {"quick": Sheet({"dex": "4D", "per": "2D"}), "wary": Sheet({"dex": "3D+2", "per": "3D"})}
    assert [initiative_pool(side, ready=ready)[0] for ready in (True, False)] == ["quick", "wary"]


def test_turn_order():
    order = turn_order(
        [("wolves", 9, True), ("guards", 9, True), ("us", 4, False), ("us", 9, False), ("bear", 10, True)]
    )
    assert order.order == ("bear", "us", "wolves", "guards")
    assert order.tied == (("wolves", "guards"),)


def test_an_explosion_can_seize_the_initiative():
    foes = ("foes", rolled(5, 4, npc=True))
    order, outcomes = initiative([("us", rolled(1, 6)), foes])
    assert (order.order, [each.succeeded for each in outcomes]) == (("foes", "us"), [False, True])
    order, _ = initiative([("us", rolled(1, 6, option="explode", explosions=(2,))), foes])
    assert order.order == ("us", "foes")
