"""The classic Wild Die at the table, and the points that are spent on a roll."""

import pytest

from tray.table.model.errors import Conflict, Forbidden
from tray.table.seat import PUBLIC, Seat

ROOK, TROOPER = 1, 2


def offered(roll):
    return {each.id: each for each in roll.actions}


def test_a_six_explodes_twice_with_no_tap(play):
    game = play()
    first = game.throw(2, 3, wild=6)
    assert (first.wild, first.state, game.prompt) == ("advantage", "throwing", "Throw the Wild Die again")
    game.throw(wild=6)
    roll = game.throw(wild=1)
    assert (roll.id, roll.total, roll.wild, roll.state, game.taps) == (first.id, 18, "advantage", "done", 0)
    assert roll.working == "2 + 3 + Wild 6 + 6 + 1 = 18"
    assert [each.succeeded for each in roll.strip] == [True] * 3 + [False] * 3


def test_a_six_that_was_misread_gives_up_its_explosion(play):
    game = play()
    game.throw(2, 3, wild=6)
    roll = game.throw(wild=4)
    game.do("correct", roll=roll.id, die=2, face=5)
    assert (game.last.total, game.last.wild, game.last.dice[-1].out) == (10, None, "unused")


@pytest.mark.parametrize(
    ("preset", "rules", "total", "result"),
    [
        ("star-wars", {}, 7, "Failure"),
        ("opend6", {}, 7, "Failure"),
        ("mini-six", {}, 13, "Success"),
        ("opend6", {"on_one": "complication"}, 13, "Success: Mishap"),
    ],
)
def test_a_one_follows_the_tables_rule(play, preset, rules, total, result):
    game = play(preset, **rules)
    game.prepare(who=ROOK, skill="blaster", dn=10)
    roll = game.throw(5, 4, 2, wild=1)
    assert (roll.total, roll.result, roll.wild) == (total, result, "complication")


def test_the_gm_alone_changes_what_a_one_does_and_can_change_it_back(play):
    game = play()
    game.prepare(who=ROOK, skill="Blaster", dn=10)
    roll = game.throw(5, 4, 2, wild=1)
    with pytest.raises(Forbidden):
        game.send(offered(roll)["on_one:add"].command, Seat("player", ROOK))
    game.press(roll.actions, "on_one:add")
    assert game.last.total == 13
    game.press(game.last.actions, "on_one:cancel_highest")
    assert game.last.total == 7


@pytest.mark.parametrize(
    ("rule", "six", "one"), [("full", True, 5), ("explode_only", True, 10), ("off", False, 10)]
)
def test_a_table_may_spare_damage_the_wild_die(play, rule, six, one):
    game = play(wild_on_damage=rule)
    game.prepare(who=ROOK, kind="damage")
    roll = game.throw(2, 3, 4, wild=1)
    assert roll.total == one
    game.do("correct", roll=roll.id, die=3, face=6)
    assert (game.roll(roll.id).state == "throwing") == six


def test_character_points_buy_real_dice_up_to_the_limit_and_undo_refunds(play):
    game, phone = play(), Seat("player", ROOK)
    game.prepare(who=ROOK, skill="Blaster", dn=20)
    roll = game.throw(2, 2, 2, wild=2)
    assert offered(roll)["point_1:buy"].odds == pytest.approx(1 / 18)
    game.press(game.roll(roll.id, phone).actions, "point_1:buy", phone)
    assert (game.sheet(ROOK).character_points, game.last.succeeded) == (4, None)
    game.throw(6)
    assert game.prompt == "A 6: throw that die again"
    roll = game.throw(wild=1)
    assert (roll.total, roll.wild, roll.succeeded) == (16, None, False)
    game.press(roll.actions, "point_2:buy")
    roll = game.throw(3)
    assert (roll.total, game.sheet(ROOK).character_points, "point_3:buy" in offered(roll)) == (19, 3, False)
    game.undo()
    game.undo()
    assert (game.last.total, game.sheet(ROOK).character_points) == (16, 4)


def test_an_npc_spends_its_own_points_and_players_do_not_see_the_count(play):
    game = play()
    game.prepare(who=TROOPER, skill="Blaster", dn=20)
    assert "point_1:buy" not in offered(game.throw(2, 2, wild=2))
    game.set(TROOPER, character_points=1)
    game.press(game.last.actions, "point_1:buy")
    roll = game.throw(4)
    assert (roll.total, game.sheet(TROOPER).character_points, game.roll(roll.id, PUBLIC).effects) == (
        10,
        0,
        (),
    )


def test_a_fate_point_doubles_one_roll_and_bars_character_points(play):
    game = play("opend6", fighting=True)
    game.prepare(who=ROOK, skill="Blaster", dn=30, fate_points=1)
    assert (game.next.code, game.sheet(ROOK).fate_points) == ("8D+2", 0)
    assert "point_1:buy" not in offered(game.throw(*[2] * 7, wild=2))
    game.prepare(who=ROOK, skill="Blaster")
    assert (game.next.code, game.next.parts) == ("3D+1", ("Blaster 4D+1", "2 actions -1D"))
    with pytest.raises(Conflict, match="no Fate, Force or Hero Point"):
        game.prepare(fate_points=1)


def test_a_force_point_doubles_the_round_but_never_the_weapon(play):
    game = play(fighting=True)
    game.prepare(who=ROOK, targets=[TROOPER], weapon="Knife", dn=10, fate_points=1)
    game.throw(*[2] * 7, wild=2)
    assert (game.next.title, game.next.code, game.sheet(ROOK).fate_points) == ("Damage", "7D", 0)
    game.do("advance", to="next_round")
    assert not game.sheet(ROOK).doubled


def test_hero_points_add_six_each(play):
    game = play("mini-six")
    game.set(ROOK, fate_points=3)
    game.prepare(who=ROOK, skill="Strength", fate_points=2)
    assert (game.throw(2, 2, wild=2).total, game.sheet(ROOK).fate_points) == (18, 1)


def test_under_a_hidden_dn_the_explosion_is_public_and_the_result_is_not(play):
    game = play()
    game.prepare(who=ROOK, skill="Strength", dn=15, secrecy="dn")
    game.throw(2, 3, wild=6)
    assert game.view(PUBLIC).next.need.prompt == "Throw the Wild Die again"
    seen = game.roll(game.throw(wild=5).id, PUBLIC)
    assert (seen.total, len(seen.dice), seen.dn, seen.succeeded, seen.headline) == (16, 4, None, None, "")


@pytest.mark.parametrize("dn", [5, 25])
def test_under_a_hidden_dn_a_character_point_is_on_offer_whatever_the_result(play, dn):
    game = play()
    game.prepare(who=ROOK, skill="Strength", dn=dn, secrecy="dn")
    assert "point_1:buy" in offered(game.throw(2, 3, wild=4))


def test_a_held_throw_keeps_its_explosion_when_it_is_named(play):
    game = play(fighting=True)
    attack = game.throw(4, 4, 4, wild=4)
    game.throw(2, 2, 2, wild=6)
    game.throw(wild=3)
    game.do("label", roll=attack.id, set={"who": ROOK, "targets": [TROOPER], "range": "short"})
    assert (game.last.title, game.last.total, game.last.state, game.view().held) == ("Damage", 15, "done", ())


@pytest.mark.parametrize(
    ("preset", "results"), [("opend6", ["Loses", "Wins"]), ("mini-six", ["Wins", "Loses"])]
)
def test_an_opposed_tie_goes_as_the_preset_says(play, preset, results):
    game = play(preset)
    game.prepare(who=ROOK, skill="Perception", targets=[TROOPER])
    game.throw(2, 3, wild=4)
    game.throw(5, wild=4)
    assert [each.result for each in game.view().rolls] == results


def test_the_other_side_waits_for_an_explosion_however_late_the_label(play):
    game = play()
    roll = game.throw(2, 3, wild=6)
    game.do("label", roll=roll.id, set={"who": ROOK, "skill": "Perception", "targets": [TROOPER]})
    assert game.prompt == "Throw the Wild Die again"
    game.throw(wild=2)
    assert (game.next.who.name, game.throw(5, wild=5).result) == ("Trooper", "Loses")


def test_a_late_label_gathers_a_second_handful_that_came_before_the_explosion(play):
    game = play(fighting=True)
    roll = game.throw(2, 2, 2, wild=6)
    game.throw(3, 3)
    game.throw(wild=4)
    game.do("label", roll=roll.id, set={"who": ROOK, "code": "6D"})
    assert [(each.total, each.state) for each in game.view().rolls] == [(22, "done")]
