"""Pools, degrees, the Wild Die, Hero Points, opposed rolls and luck."""

import pytest

from tests.table.evening import options


def test_a_pool_is_attribute_and_skill_less_a_die_for_each_further_action(game, eve):
    game.set(eve, codes={"dex": "2D+2", "acrobatics": "1D+2"})
    assert game.play(who=eve, skill="acrobatics").code == "4D+1"
    assert game.play(tags=["assisted"], extra=-2).code == "3D+1"
    game.set(eve, actions=3)
    assert game.next.code == "1D+1"
    assert game.play(extra=-9).code == "1D"


@pytest.mark.parametrize(
    ("total", "degree"),
    [
        (41, "exceptional_success"),
        (40, "ordinary_success"),
        (20, "partial_success"),
        (11, "ordinary_failure"),
        (10, "exceptional_failure"),
        (1, "exceptional_failure"),
        (0, "catastrophic_failure"),
    ],
)
def test_the_total_against_the_dn_gives_the_degree(game, total, degree):
    assert game.play(dn=20, total=total).degree == degree


@pytest.mark.parametrize(
    ("wild", "dn", "option", "degree", "own", "allys"),
    [
        (6, 10, "upgrade", "exceptional_success", 1, 0),
        (6, 10, "bank", "ordinary_success", 2, 0),
        (6, 10, "gift", "ordinary_success", 0, 1),
        (6, 15, "partial", "partial_success", 0, 0),
        (6, 15, "gift", "ordinary_failure", 0, 1),
        (1, 5, "setback", "ordinary_success", 0, 0),
        (1, 5, "downgrade", "partial_success", 1, 0),
        (1, 5, "fail", "ordinary_failure", 2, 0),
        (1, 10, "worsen", "exceptional_failure", 1, 0),
        (1, 20, "worsen", "catastrophic_failure", 2, 0),
    ],
)
def test_each_wild_option_has_its_result_and_its_points(
    game, eve, bram, wild, dn, option, degree, own, allys
):
    game.play(who=eve, skill="stealth", dn=dn)
    roll = game.dice(3, 3, wild)
    assert roll.choice.chooser == ("player" if wild == 6 else "gm")
    assert game.choose(option, roll).degree == degree
    assert (game.sheet(eve).hero_points, game.sheet(bram).hero_points) == (6 + own, 6 + allys)


def test_a_failed_wild_six_explodes_while_it_shows_six_for_one_point(game, eve):
    game.play(who=eve, skill="stealth", dn=15)
    assert options(game.dice(3, 3, 6)) == ["explode", "partial", "gift"]
    game.choose("explode")
    game.dice(6)
    assert (game.dice(1).total, game.last.succeeded, game.sheet(eve).hero_points) == (19, True, 7)


def test_a_hero_point_doubles_after_penalties_or_rerolls_a_failure(game, eve):
    game.set(eve, injury="wounded")
    assert game.play(who=eve, skill="stealth", dn=20, double=True).code == "4D"
    game.extra(game.dice(2, 2, 2, 2), "reroll")
    assert (game.dice(5, 5, 5, 5).succeeded, game.sheet(eve).hero_points) == (True, 4)


@pytest.mark.parametrize(
    ("skill", "against"), [("bargain", "bargain"), ("charm", "evaluate"), ("con", "evaluate")]
)
def test_an_opposed_roll_calls_for_the_fitting_skill_and_a_pc_wins_a_tie(game, eve, officer, skill, against):
    roll = game.play(who=eve, skill=skill, targets=[officer], total=10)
    assert game.total(10).label["skill"] == against
    assert game.again(roll).succeeded


@pytest.mark.parametrize(("gambling", "faces", "lucky"), [("0D", (6,), False), ("3D+2", (6, 2, 6), True)])
def test_luck_is_the_sixes_among_gambling_dice(game, eve, gambling, faces, lucky):
    game.set(eve, codes={"gambling": gambling})
    assert game.play(kind="luck", who=eve, dn=2).need.dice == len(faces)
    assert game.dice(*faces).succeeded == lucky


def test_each_sides_best_throws_instinct_and_then_reflex_and_pcs_win_ties(game, eve, bram, officer):
    game.set(eve, codes={"instinct": "1D"})
    game.set(bram, codes={"reflex": "2D"})
    for best, code in (("Eve", "4D"), ("Bram", "5D")):
        game.do("advance", to="next_round")
        ours, theirs = game.waiting
        assert (ours.who.name, ours.code) == (best, code)
        game.total(10, theirs)
        game.total(10, ours)
        assert [each.name for each in game.view().campaign.order] == ["Party", "Foes"]


@pytest.mark.parametrize(
    ("armour", "soak", "stealth"),
    [
        (["helmet", "harness"], "4D", "3D"),
        (["vest", "helmet"], "4D+1", "2D"),
        (["heaviest_suit", "vest"], "6D", "1D"),
    ],
)
def test_armour_adds_to_soak_up_to_str_and_hinders_movement(game, eve, armour, soak, stealth):
    game.set(eve, armour=armour)
    assert [game.play(who=eve, skill=each).code for each in ("stealth", "scholar")] == [stealth, "3D"]
    assert game.play(kind="soak").code == soak


def test_a_tie_with_no_pc_on_one_side_is_thrown_again(game, officer, mook):
    game.play(who=officer, skill="bargain", targets=[mook], total=9)
    assert game.total(9).headline == "A tie: both throw again"


def test_however_great_the_penalty_the_wild_die_is_thrown(game, eve):
    assert game.play(who=eve, skill="stealth", extra=-9).code == "1D"


def test_a_gift_asks_which_ally(game, eve, bram):
    cleo = game.add({"name": "Cleo"})
    game.play(who=eve, skill="stealth", dn=5)
    game.choose(str(cleo), game.choose("gift", game.dice(3, 3, 6)))
    assert [game.sheet(each).hero_points for each in (eve, bram, cleo)] == [6, 6, 7]


def test_gear_may_reroll_a_failure_once_a_round(game, fight, eve):
    game.set(eve, modifiers=["second_chance"])
    game.play(who=eve, skill="stealth", dn=12)
    roll = game.dice(2, 2, 2)
    [reroll] = (each.id for each in roll.actions if each.id.startswith("aid_"))
    game.extra(roll, reroll)
    assert (game.dice(5, 5, 5).total, game.sheet(eve).hero_points) == (15, 6)
    game.play(who=eve, skill="stealth", dn=12)
    assert not [each for each in game.dice(2, 2, 2).actions if each.id.startswith("aid_")]


@pytest.mark.parametrize(("face", "headline"), [(3, "Supplies run out"), (4, "Nothing happens")])
def test_a_risk_comes_true_on_its_number_or_less(game, eve, face, headline):
    game.set(eve, modifiers=["scant_supplies"])
    game.play(who=eve, topic="threshold")
    assert game.dice(face).headline == headline
