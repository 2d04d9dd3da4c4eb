from dataclasses import FrozenInstanceError, replace

import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import HouseRules, WildPoints, check, degree_of
from tray.rules.carbon_grey.checks import explode
from tray.rules.carbon_grey.degrees import DEGREES, degree_strip
from tray.rules.carbon_grey.wild import wild_choice, wild_options

CATASTROPHE, BAD, FAILURE, PARTIAL, SUCCESS, GREAT = DEGREES


def options(outcome):
    return [option.id for option in outcome.choice.options]


@pytest.mark.parametrize(
    ("total", "degree"),
    [
        (2, CATASTROPHE),
        (3, BAD),
        (12, BAD),
        (13, FAILURE),
        (21, FAILURE),
        (22, PARTIAL),
        (23, SUCCESS),
        (44, SUCCESS),
        (45, GREAT),
    ],
)
def test_both_edges_of_every_degree(total, degree):
    assert degree_of(total, 22) == degree


def test_a_dn_counts_as_at_least_1():
    assert [degree_of(total, -3) for total in range(4)] == [FAILURE, PARTIAL, SUCCESS, GREAT]
    assert check("1D", [], 2, -3).dn == 1


def test_an_outcome_shows_its_working():
    outcome = check("3D+1", [3, 5], 6, 10)
    assert outcome.working == "3 + 5 + Wild 6 + 1 = 15 against DN 10"
    assert outcome.tally == "3 + 5 + Wild 6 + 1 = 15"
    assert outcome.verdict == "Ordinary success, Advantage"
    assert check("2D-1", [4], 3, bonus=2, times=2).working == "(4 + Wild 3 - 1 + 2) × 2 = 16"
    with pytest.raises(FrozenInstanceError):
        outcome.total = 30


def test_a_throw_with_nothing_set_up_is_a_whole_roll():
    outcome = check(None, [5, 6], 4)
    assert (outcome.code, outcome.total, outcome.degree, outcome.settled) == (Code(3), 15, None, True)
    assert degree_strip(15) == ((5, GREAT), (10, SUCCESS), (15, PARTIAL), (20, FAILURE), (25, BAD), (30, BAD))


def test_a_6_does_not_explode_by_itself_and_a_1_removes_nothing():
    six, one = check("3D", [5, 2], 6, 20), check("3D", [5, 6], 1, 11)
    assert (six.total, six.next_throw, six.choice.chooser) == (13, None, "player")
    assert (one.total, one.degree, one.choice.chooser) == (12, SUCCESS, "gm")
    assert check("3D", [6, 1], 3, 9).event is None


# Each option as (the degree after it, points for the roller, points for an ally, a Setback).
WILD_TABLE = {
    ("advantage", GREAT): {"bank": (GREAT, 2, 0, False), "gift": (GREAT, 0, 1, False)},
    ("advantage", SUCCESS): {
        "upgrade": (GREAT, 1, 0, False),
        "bank": (SUCCESS, 2, 0, False),
        "gift": (SUCCESS, 0, 1, False),
    },
    ("advantage", PARTIAL): {"bank": (PARTIAL, 2, 0, True), "gift": (PARTIAL, 0, 1, True)},
    **{
        ("advantage", degree): {
            "explode": (degree, 1, 0, False),
            "partial": (PARTIAL, 0, 0, True),
            "gift": (degree, 0, 1, False),
        }
        for degree in (FAILURE, BAD, CATASTROPHE)
    },
    ("complication", GREAT): {"setback": (GREAT, 0, 0, True), "fail": (FAILURE, 2, 0, False)},
    ("complication", SUCCESS): {
        "setback": (SUCCESS, 0, 0, True),
        "downgrade": (PARTIAL, 1, 0, True),
        "fail": (FAILURE, 2, 0, False),
    },
    ("complication", PARTIAL): {"setback": (PARTIAL, 0, 0, True), "fail": (FAILURE, 2, 0, False)},
    ("complication", FAILURE): {"setback": (FAILURE, 0, 0, True), "worsen": (BAD, 1, 0, False)},
    ("complication", BAD): {"setback": (BAD, 0, 0, True), "worsen": (CATASTROPHE, 2, 0, False)},
    ("complication", CATASTROPHE): {"setback": (CATASTROPHE, 0, 0, True)},
}


@pytest.mark.parametrize(("event", "degree"), WILD_TABLE)
def test_every_wild_option(event, degree):
    expected = WILD_TABLE[event, degree]
    assert [option.id for option in wild_options(degree, event).options] == list(expected)
    for option, result in expected.items():
        effect = wild_choice(degree, event, option)
        assert (effect.degree, effect.hero_points, effect.ally_points, effect.setback) == result


def test_a_choice_settles_the_roll():
    assert not check("2D", [5], 1, 4).settled
    outcome = check("2D", [5], 1, 4, option="fail")
    assert (outcome.settled, outcome.succeeded, outcome.hero_points, outcome.may_reroll) == (
        True,
        False,
        2,
        False,
    )


def test_options_say_what_they_do():
    details = [option.detail for option in check("2D", [5], 1, 4).choice.options]
    assert details == [
        "The result stands, with a Setback",
        "Partial success, with a Setback, +1 Hero Point",
        "Ordinary failure, +2 Hero Points",
    ]


def test_an_explosion_is_one_roll_and_pays_once():
    def after(*faces):
        return check("3D", [3, 4], 6, 15, option="explode", explosions=faces)

    for unfinished in (after(), after(6)):
        assert (unfinished.degree, unfinished.next_throw.wild, unfinished.settled) == (None, True, False)
    done = after(6, 2)
    assert (done.total, done.degree, done.hero_points, done.settled) == (21, SUCCESS, 1, True)
    one = after(1)
    assert (one.total, one.degree, one.event, one.choice) == (14, FAILURE, "advantage", None)
    assert after(2).setback
    assert explode(13, 15, [6, 2]).working == "13 + Wild 6 + Wild 2 = 21 against DN 15"


def test_a_big_pool_spans_handfuls_with_no_verdict_before_the_end():
    first = check("12D", [6] * 5, 6, 10, handfuls=True)
    assert (first.next_throw.prompt, first.degree, first.choice) == ("6 of 12, throw 6 more", None, None)
    assert check("12D", [6] * 5 + [1] * 6, 6, 30, handfuls=True).total == 42


def test_lucky_comes_before_the_wild_choice():
    def roll(**answers):
        return check("2D", [4], 1, 8, **answers)

    assert (roll(lucky="offer").choice.id, roll(lucky="offer").may_reroll) == ("lucky", False)
    assert roll(lucky="reroll").next_throw.purpose == "lucky"
    assert roll(lucky="keep").choice.id == "wild"
    assert roll(lucky="reroll", lucky_face=1).choice.id == "wild"
    replaced = roll(lucky="reroll", lucky_face=6)
    assert (replaced.total, replaced.event) == (10, "advantage")
    assert check("2D", [1], 2, 8, lucky="offer").settled


def test_only_a_pcs_failure_may_be_rerolled():
    assert check("2D", [2], 2, 5, rerolls=7).may_reroll
    assert not check("2D", [2], 3, 5).may_reroll
    assert not check("2D", [2], 2, 5, npc=True).may_reroll
    once = HouseRules(max_rerolls=1)
    assert [check("2D", [2], 2, 5, rerolls=n, house=once).may_reroll for n in (0, 1)] == [True, False]


def test_the_higher_of_two_wild_dice_sets_the_event():
    events = [check("2D", [], wilds).event for wilds in ((6, 1), (1, 5), (1, 1))]
    assert events == ["advantage", None, "complication"]
    assert check("3D", [2], (5, 3)).total == 10
    assert check("3D", [2, 2], (5, 3), house=HouseRules(two_wild="drop_lower")).total == 9


def test_the_gm_chooses_for_an_npc_who_gains_no_points():
    assert check("2D", [4], 6, 5, npc=True).choice.chooser == "gm"
    assert check("2D", [4], 6, 5, npc=True, option="bank").hero_points == 0
    assert check("2D", [4], 6, 5, npc=True, house=HouseRules(npc_wild=False)).event is None


def test_rolls_without_a_degree_offer_only_options_that_need_none():
    assert options(check("2D", [4], 6, 9, use="soak")) == ["bank", "gift"]
    assert options(check("2D", [4], 6, 10, use="soak")) == ["explode", "gift"]
    assert options(check("2D", [4], 6, 10, use="initiative")) == ["bank", "gift"]
    assert options(check("2D", [4], 1, 3, use="soak")) == ["setback"]
    assert options(check("2D", [4], 6)) == ["gift"]


@pytest.mark.parametrize(("use", "live"), [("soak", True), ("initiative", True), ("damage", False)])
def test_where_the_wild_die_is_live_is_a_house_rule(use, live):
    assert bool(check("1D", [], 6, use=use).event) == live
    assert bool(check("1D", [], 6, use=use, house=HouseRules(**{f"wild_on_{use}": not live})).event) != live


def test_house_rules_change_the_wild_options():
    assert (
        wild_choice(SUCCESS, "advantage", "bank", house=HouseRules(wild_hp=WildPoints(bank=3))).hero_points
        == 3
    )
    any_step = HouseRules(wild_step_any=True)
    assert wild_choice(PARTIAL, "advantage", "upgrade", house=any_step).degree == SUCCESS
    assert wild_choice(GREAT, "complication", "downgrade", house=any_step).degree == SUCCESS
    flux = HouseRules(flux_effects=True)
    assert "flux_calm" in options(check("2D", [4], 6, 5, house=flux))
    assert check("2D", [4], 6, 5, option="flux_calm", house=flux).hero_points == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"max_rerolls": -1}, "at least 0"),
        ({"carry_pips": "no"}, "true or false"),
        ({"double_mode": "both"}, "total, dice"),
        ({"wild_hp": {"bank": 1}}, "WildPoints"),
    ],
)
def test_a_bad_house_rule_is_refused(change, cause):
    with pytest.raises(RulesError, match=cause):
        replace(HouseRules(), **change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"faces": [2, 7]}, "cannot show 7"),
        ({"wild": 0}, "cannot show 0"),
        ({"faces": [2, True]}, "cannot show True"),
        ({"faces": [2]}, "3D is 3 dice, counting the Wild Die, but 2 were thrown"),
        ({"faces": [2, 2, 2], "handfuls": True}, "but 4 were thrown"),
        ({"code": None, "faces": [1] * 200}, "at most 200 dice"),
        ({"wild": (1, 2, 3)}, "one Wild Die"),
        ({"dn": 9.5}, "whole number"),
        ({"lucky": "yes"}, "offer, reroll, keep"),
        ({"option": "bank"}, "Choose one of: explode, partial, gift"),
        ({"option": "bank", "wild": 3}, "no option to choose"),
        ({"explosions": [3]}, "only after choosing"),
        ({"option": "explode", "explosions": [3, 4]}, "ends at the first face"),
    ],
)
def test_a_bad_roll_names_its_fault(change, cause):
    with pytest.raises(RulesError, match=cause):
        check(**{"code": "3D", "faces": [2, 2], "wild": 6, "dn": 15} | change)
