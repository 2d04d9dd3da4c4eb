"""An evening at the table, moment by moment, with the most taps that each may take."""

from datetime import UTC, datetime

import msgspec
import pytest

from tests.table.evening import ADA, die, options
from tray.table.clock import Clock
from tray.table.engine.commands import Describe
from tray.table.seat import PUBLIC, Seat
from tray.version_1.api import Scene
from tray.vision.reading import Doubt


def test_a_name_alone_makes_a_character_who_is_remembered(saved):
    number = saved.do("edit", set={"name": " Ada "}).sheet
    saved.reopen()
    assert (saved.card(number).name, saved.sheet(number).hero_points) == ("Ada", 6)
    saved.pick("who", number)
    assert saved.throw(2, 3, wild=4).total == 9


def test_a_throw_is_a_whole_roll_at_once(game):
    roll = game.throw(2, 3, 5, wild=4)
    assert (roll.total, roll.wild, roll.state, roll.working) == (14, None, "done", "2 + 3 + 5 + Wild 4 = 14")
    assert [(each.face, each.wild) for each in roll.dice] == [(2, False), (3, False), (5, False), (4, True)]
    assert [(rung.dn, rung.degree) for rung in roll.strip] == [
        (5, "exceptional_success"),
        (10, "ordinary_success"),
        (15, "ordinary_failure"),
        (20, "ordinary_failure"),
        (25, "exceptional_failure"),
        (30, "exceptional_failure"),
    ]
    assert game.view(PUBLIC).rolls[0].total == 14
    assert game.taps == 0


@pytest.mark.parametrize("before", [True, False])
def test_a_roll_is_labelled_before_or_after_with_pips_and_wounds(game, ada, before):
    game.set(ada, injury="wounded")
    roll = None if before else game.throw(4, wild=5)
    for field, value in (("who", ada), ("skill", "grit"), ("dn", 10)):
        shown = game.pick(field, value, roll)
    if before:
        assert (shown.need.dice, shown.odds) == (2, pytest.approx(10 / 36))
        shown = game.throw(4, wild=5)
    assert (shown.code, shown.total, shown.degree) == ("2D+1", 10, "partial_success")
    assert shown.parts == ("WIL 3D+1", "Wounded -1D")
    assert game.taps == 3


def test_too_many_dice_are_queried(game, ada):
    game.prepare(who=ada, skill="str", dn=5)
    roll = game.throw(2, 3, wild=4)
    assert (roll.degree, roll.state) == (None, "choosing")
    assert "3 dice for 2D" in roll.choice.prompt
    assert game.choose("as_is").total == 9
    game.undo()
    game.do("correct", roll=roll.id, die=0, counted=False)
    assert (game.last.total, game.last.degree, game.last.choice) == (7, "ordinary_success", None)


def test_too_few_dice_offer_to_throw_more_or_count_as_is(game, ada):
    game.prepare(who=ada, skill="wil", dn=5)
    roll = game.throw(3, wild=4)
    assert [each.label for each in roll.choice.options] == ["Throw more", "Count as is"]
    assert (game.choose("as_is").total, game.last.degree, game.next) == (8, "ordinary_success", None)
    game.undo()
    game.choose("more")
    assert game.throw(2).total == 10


def test_taught_dice_name_the_roller(game, ada):
    assert game.throw(3, wild=4, owner="ADA").who.name == "Ada"


def test_two_throws_are_opposed_afterwards(game):
    first, second = game.throw(5, 4, wild=3), game.throw(2, 2, wild=4)
    game.press(second.actions, "oppose")
    first, second = game.roll(first.id), game.roll(second.id)
    assert (first.versus, second.versus) == ((second.id,), (first.id,))
    assert (first.headline, second.headline) == ("Wins: Ordinary success", "Loses: Ordinary failure")
    assert game.taps == 1


def test_either_side_may_be_typed_or_generated_and_a_pc_wins_a_tie(game, ada, guard):
    game.prepare(who=ada, skill="con", targets=[guard])
    first = game.do("throw", faces=[1, 2], wild=2).roll
    assert (game.next.who.name, game.next.label["skill"]) == ("Guard", "evaluate")
    game.press(game.next.actions, "generate")
    assert [each.source for each in game.last.dice] == ["generated"] * 2
    assert (game.last.total, game.roll(first).total) == (6, 6)
    assert game.roll(first).headline.startswith("Wins: Partial success")
    assert game.taps == 2


def test_initiative_is_a_roll_a_side_each_round(game, ada, guard):
    game.press(game.view().campaign.actions, "next_round")
    assert (game.prompt, game.next.label["skill"]) == ("Throw initiative for Party: 3D", "instinct")
    game.throw(2, 2, wild=3)
    game.throw(5, wild=5)
    assert [(turn.name, turn.total) for turn in game.view(PUBLIC).campaign.order] == [
        ("Foes", 10),
        ("Party", 7),
    ]
    assert game.taps == 1
    game.press(game.view().campaign.actions, "next_round")
    assert (game.view().campaign.round, game.next.label["skill"]) == (2, "reflex")
    game.throw(2, 2, wild=3)
    game.throw(2, wild=5)
    assert [turn.name for turn in game.view().campaign.order] == ["Party", "Foes"]


def shoot(game, attacker, target):
    game.pick("who", attacker)
    game.pick("targets", target)
    return game.pick("range", "point_blank")


def test_an_attack_leads_through_damage_and_soak_to_the_injury(game, ada, guard):
    assert shoot(game, ada, guard).dn == 11
    assert game.throw(4, 4, 3, wild=3).headline == "Hit: Ordinary success"
    assert game.prompt == "Throw damage: 4D"
    game.throw(3, 3, 3, wild=3)
    assert (game.prompt, game.next.who.name, game.next.dn) == ("Throw soak: 3D", "Guard", 12)
    assert game.throw(3, 3, wild=3).headline == "Wounded"
    assert game.sheet(guard).injury == "wounded"
    assert (game.prompt, game.next.dn) == ("Throw Stamina: 3D", 15)
    game.throw(2, 2, wild=2)
    assert game.sheet(guard).prone
    assert game.taps == 3

    game.press(game.last.actions, "repeat")
    assert (game.next.kind, game.next.who.name, game.next.dn, game.taps) == ("attack", "Ada", 11, 4)


def hit_ada(game, ada, guard, damage):
    shoot(game, guard, ada)
    game.do("label", roll=game.next.id, set={"total": 20})
    game.do("label", roll=game.next.id, set={"total": damage})
    return game.throw(2, wild=3)


def test_an_injury_is_bought_down_or_taken(game, ada, guard):
    soak = hit_ada(game, ada, guard, 11)
    assert (options(soak), game.sheet(ada).injury) == (["accept", "buy_down"], "none")
    game.choose("buy_down", seat=Seat("player", ada))
    assert (game.sheet(ada).injury, game.sheet(ada).hero_points) == ("stunned", 5)
    game.undo()
    game.choose("accept")
    assert (game.sheet(ada).injury, game.sheet(ada).hero_points) == ("incapacitated", 6)


def test_any_step_can_be_skipped(game, ada, guard):
    shoot(game, ada, guard)
    game.throw(4, 4, 3, wild=3)
    game.press(game.next.actions, "discard")
    assert game.next is None
    assert game.throw(3, 3, 3, wild=3).kind == "check"


def test_death_checks_are_prompted_each_round_until_treated(game, ada, guard):
    game.do("scene", round=1)
    hit_ada(game, ada, guard, 15)
    game.choose("accept")
    for survived in range(3):
        assert game.sheet(ada).death_checks == survived
        game.do("advance", to="next_round")
        assert (game.next.title, game.next.who.name) == ("Death check", "Ada")
        roll = game.throw(1, 1)
    assert (roll.headline, game.sheet(ada).injury) == ("Dead", "dead")
    game.undo()
    game.prepare(skill="medical", targets=[ada])
    game.throw(6, 6, 6, wild=5)
    assert game.sheet(ada).injury == "incapacitated"
    assert "Death check" not in [each.title for each in game.view().open]


def test_a_wild_six_lights_at_once_and_explodes_into_one_roll(game, ada):
    roll = game.throw(3, 4, wild=6)
    assert game.view(PUBLIC).rolls[0].wild == "advantage"
    game.table.do(Describe({"who": ada, "dn": 15}, roll.id))
    assert options(game.last) == ["explode", "partial", "gift"]
    assert game.last.choice.options[0].odds == pytest.approx(5 / 6)
    game.choose("explode", seat=Seat("player", ada))
    assert game.throw(wild=6, leftovers=(die(3, 1), die(4, 2))).degree is None
    done = game.throw(wild=2)
    assert (done.id, done.total, done.degree) == (roll.id, 21, "ordinary_success")
    assert (game.sheet(ada).hero_points, len(game.view().rolls), game.taps) == (7, 1, 1)


def test_a_gift_names_an_ally(game, ada):
    ben, _ = game.add({"name": "Ben"}), game.add({"name": "Cy"})
    game.prepare(who=ada, dn=5)
    game.throw(3, wild=6)
    assert [each.label for each in game.choose("gift").choice.options] == ["Ben", "Cy"]
    game.choose(str(ben))
    assert (game.sheet(ben).hero_points, game.sheet(ada).hero_points, game.taps) == (7, 6, 2)


def test_a_wild_one_is_the_gms_choice_and_can_wait(game, ada):
    game.prepare(who=ada, dn=5)
    roll = game.throw(3, 4, wild=1)
    assert (roll.wild, options(roll)) == ("complication", ["setback", "downgrade", "fail"])
    assert game.roll(roll.id, Seat("player", ada)).choice.options == ()
    assert game.throw(2, wild=2).id != roll.id
    assert game.choose("fail", game.view().open[0]).degree == "ordinary_failure"
    assert (game.sheet(ada).hero_points, game.taps) == (8, 1)


def test_lucky_offers_its_reroll_first_and_once_a_round(game, ada):
    game.set(ada, modifiers=["lucky"])
    game.do("scene", round=1)
    game.prepare(who=ada, dn=5)
    assert options(game.throw(3, wild=1)) == ["reroll", "keep"]
    game.choose("reroll")
    roll = game.throw(wild=4)
    assert (roll.total, roll.wild, roll.state) == (7, None, "done")
    game.prepare(who=ada, dn=5)
    assert game.throw(5, wild=1).choice.id == "wild"
    game.do("advance", to="next_round")
    assert game.sheet(ada).used == ()


def test_a_hero_point_doubles_and_undo_refunds(game, ada):
    game.prepare(who=ada, skill="wil")
    assert game.pick("double", True, seat=Seat("player", ada)).code == "6D+2"
    assert (game.sheet(ada).hero_points, game.taps) == (5, 1)
    game.undo()
    assert (game.sheet(ada).hero_points, game.next.code) == (6, "3D+1")
    game.do("edit", sheet=ada, set={"hero_points": 2})
    assert game.sheet(ada).hero_points == 2


def test_a_hero_point_rerolls_a_failure(game, ada):
    game.prepare(who=ada, skill="wil", dn=12)
    failed = game.throw(2, 2, wild=2)
    game.press(failed.actions, "reroll")
    again = game.throw(5, 5, wild=5)
    assert (again.who.name, again.code, again.dn, again.succeeded) == ("Ada", "3D+1", 12, True)
    assert [each.state for each in game.view().rolls] == ["done", "struck"]
    assert (game.sheet(ada).hero_points, game.taps) == (5, 1)
    game.undo()
    game.undo()
    assert (game.sheet(ada).hero_points, game.last.state) == (6, "done")


def test_a_large_pool_is_thrown_in_handfuls(game):
    game.prepare(code="12D", dn=30)
    first = game.throw(3, 3, 3, 3, 3, wild=4)
    assert (game.prompt, first.degree, first.strip) == ("6 of 12, throw 6 more", None, ())
    roll = game.throw(3, 3, 3, 3, 3, wild=1)
    assert (roll.total, roll.wild, roll.degree, game.taps) == (35, None, "ordinary_success", 0)


def test_handfuls_of_an_unknown_pool_are_joined_with_a_tap(game):
    game.throw(3, 3, wild=4)
    game.press(game.throw(3, 3, wild=6).actions, "join")
    assert [(each.total, each.wild) for each in game.view().rolls] == [(22, None)]
    assert game.taps == 1


def test_a_secret_roll_shows_nowhere_until_it_is_revealed(game, picture):
    before = msgspec.json.encode(game.view(PUBLIC))
    assert game.pick("secrecy", "all").secrecy == "all"
    secret = game.throw(6, 6, wild=6, picture=picture)
    assert (msgspec.json.encode(game.view(PUBLIC)), game.taps) == (before, 1)
    assert game.throw(2, wild=2).secrecy == "open"
    game.press(game.view().secrets[0].actions, "reveal")
    assert game.roll(secret.id, PUBLIC).total == 18


def test_a_hidden_dn_keeps_degree_explosion_and_points_from_the_players(game, ada):
    game.prepare(who=ada, dn=17, secrecy="dn")
    roll = game.throw(3, 4, wild=6)
    game.choose("explode")
    game.throw(wild=5)
    seen = game.roll(roll.id, Seat("player", ada))
    assert (seen.total, seen.wild, seen.dn, seen.degree, len(seen.dice)) == (13, "advantage", None, None, 3)
    assert game.sheet(ada).hero_points == 6
    game.press(game.last.actions, "reveal")
    assert (game.roll(roll.id, PUBLIC).total, game.sheet(ada).hero_points) == (18, 7)


def test_a_doubtful_roll_changes_nobody_until_it_is_settled(game, guard):
    game.prepare(kind="soak", who=guard, dn=12)
    roll = game.throw(3, (3, Doubt.GLARE), wild=3)
    assert (roll.state, roll.sure, roll.doubts[0].die, roll.held) == ("doubt", False, 1, True)
    assert game.sheet(guard).injury == "none"
    game.do("correct", roll=roll.id, die=1, face=2)
    assert (game.sheet(guard).injury, game.last.dice[1].source) == ("wounded", "corrected")


def test_verdict_and_injury_follow_a_correction(game, guard):
    game.prepare(kind="soak", who=guard, dn=12)
    roll = game.throw(3, 3, wild=3)
    game.do("add_die", roll=roll.id, face=5)
    game.choose("as_is")
    assert (game.sheet(guard).injury, game.next) == ("stunned", None)
    game.do("correct", roll=roll.id, die=3, counted=False)
    assert (game.sheet(guard).injury, game.prompt) == ("wounded", "Throw Stamina: 3D")


def test_points_follow_the_wild_mark(game, ada):
    game.prepare(who=ada, dn=5)
    roll = game.throw(3, wild=6)
    game.choose("bank")
    assert game.sheet(ada).hero_points == 8
    game.do("correct", roll=roll.id, die=0, wild=True)
    assert (game.last.wild, game.sheet(ada).hero_points) == (None, 6)


def test_a_cocked_die_is_thrown_again_alone(game):
    first = game.throw(3, (4, Doubt.COCKED), wild=2)
    assert game.prompt == "Throw the cocked die again"
    roll = game.throw(wild=6)
    assert (roll.id, roll.total, roll.wild, roll.sure, game.taps) == (first.id, 11, None, True, 0)


def test_another_die_does_not_replace_a_cocked_one_that_still_lies_there(game):
    first = game.throw(3, (4, Doubt.COCKED), wild=2)
    assert game.throw(wild=6, leftovers=(die(4, 1),)).id != first.id


def test_a_false_roll_is_discarded_with_a_tap(game):
    real = game.throw(3, wild=4)
    bump = game.throw(wild=1, unclear=True)
    assert (bump.sure, bump.choice) == (False, None)
    game.press(bump.actions, "discard")
    assert (game.view().rolls, game.taps) == ((real,), 1)


def test_a_leftover_is_greyed_and_can_be_included(game):
    roll = game.throw(1, 2, 3, wild=4, leftovers=(die(5, 9),))
    assert (roll.total, roll.dice[4].out) == (10, "leftover")
    game.do("correct", roll=roll.id, die=4, counted=True)
    assert (game.last.total, game.taps) == (15, 1)


def test_a_wild_die_that_missed_the_tray_finishes_the_pool(game):
    game.prepare(code="3D")
    game.throw(6, 2)
    roll = game.throw(wild=1)
    assert (roll.total, roll.wild, roll.sure, game.taps) == (9, "complication", True, 0)


def test_a_late_die_amends_its_throw(game):
    first = game.throw(2, 3, number=7)
    roll = game.throw(2, 3, wild=4, number=7)
    assert ([each.id for each in game.view().rolls], roll.total) == ([first.id], 9)
    game.undo()
    assert game.view().rolls == ()


def test_missed_rolls_are_each_there_once_with_their_choices(game):
    game.prepare(dn=5)
    numbers = [game.throw(3, wild=wild).id for wild in (6, 2, 3)]
    assert [each.id for each in game.view().rolls] == numbers[::-1]
    assert options(game.view().open[0]) == ["upgrade", "bank", "gift"]


def test_everything_returns_after_the_plug_is_pulled_even_under_a_wrong_clock(saved):
    ada = saved.add(ADA, injury="wounded")
    saved.do("scene", round=3)
    saved.prepare(who=ada, dn=15)
    roll = saved.throw(3, 4, wild=6)
    saved.choose("explode")
    saved.throw(wild=6)
    before = saved.view()
    saved.reopen(clock=Clock(lambda: datetime(1970, 1, 1, tzinfo=UTC)))
    assert saved.view() == before
    assert (saved.throw(wild=2, number=2).total, saved.sheet(ada).hero_points) == (21, 7)
    later = saved.throw(2, wild=2)
    assert [each.id for each in saved.view().rolls] == [later.id, roll.id]
    assert later.at >= roll.at


def test_faces_can_be_typed(game):
    game.do("throw", faces=[2, 3], wild=6)
    assert (game.last.total, game.last.wild, game.last.dice[0].source) == (11, "advantage", "typed")


def test_a_power_throws_its_pools_in_turn_and_brings_on_a_surge(game, ada):
    game.set(ada, codes={"manipulate": "3D", "transmogrify": "4D"})
    game.table.do(Scene(surge=3))
    game.pick("who", ada)
    game.pick("topic", "harden")
    assert (game.prompt, game.next.dn) == ("Throw Manipulate: 3D", 15)
    game.throw(6, 6, wild=5)
    assert (game.prompt, game.view().campaign.scene["surge"]) == ("Throw Transmogrify: 4D", 3)
    assert game.throw(6, 6, 6, wild=5).headline.startswith("It works")
    assert (game.view().campaign.scene["surge"], game.sheet(ada).powers, game.next.title) == (
        6,
        ("harden",),
        "Surge",
    )
    assert game.throw(wild=4).headline == "Surge: Rival’s Return"
    assert (game.view().campaign.scene["surge"], game.sheet(ada).corruption, game.taps) == (4, 1, 2)


def test_two_wild_dice_of_one_colour_raise_no_doubt(game, ada):
    assert not game.throw(3, wild=[1, 6]).sure
    game.set(ada, codes={"transmogrify": "1D"})
    game.prepare(who=ada, topic="two_wild_dice")
    game.do("throw", wild=5)
    game.prepare(who=ada, skill="dex")
    roll = game.throw(3, wild=[1, 6])
    assert (roll.sure, roll.total, roll.wild) == (True, 10, "advantage")


def test_corruption_is_checked_at_the_end_of_the_session(game, ada):
    game.set(ada, corruption=3)
    game.press(game.view().campaign.actions, "next_session")
    assert (game.next.title, game.throw(2).headline) == ("Corruption", "A toll is due")
    game.throw(6)
    assert (game.sheet(ada).corruption, game.next.kind, game.next.dn) == (0, "soak", 15)


def test_a_chase_moves_the_gap_and_a_hit_leads_to_the_damage_table(game, ada, guard):
    game.set(ada, codes={"mec": "2D"})
    car = game.add({"name": "Car", "kind": "vehicle", "operator": ada, "vehicle": {"spd": "2D", "mvr": "1D"}})
    lorry = game.add({"name": "Lorry", "kind": "vehicle", "vehicle": {"spd": "2D", "mvr": "1D", "frm": "1D"}})
    game.pick("who", car)
    game.pick("targets", lorry)
    game.pick("amount", 100)
    game.throw(4, 4, wild=4)
    game.throw(wild=3)
    assert (game.view().campaign.scene["gap"], game.taps) == (20, 3)
    game.press(game.last.actions, "repeat")
    game.throw(1, 1, wild=2)
    game.throw(wild=5)
    assert (game.view().campaign.scene["gap"], game.taps) == (100, 4)

    game.prepare(who=ada, targets=[lorry], range="short")
    game.throw(4, 4, 4, wild=4)
    game.throw(3, 3, 3, wild=3)
    assert game.prompt == "Throw soak: 2D"
    assert game.throw(4, wild=4).headline == "Light damage"
    assert game.prompt == "Throw 1D on the hit table"
    game.throw(1)
    assert game.card(lorry).summary.conditions == ("SPD -1D",)


def test_a_pause_ignores_the_camera(game):
    game.press(game.view().campaign.actions, "pause")
    assert (game.throw(3, wild=3), game.view(PUBLIC).campaign.paused, game.taps) == (None, True, 1)
    game.press(game.view().campaign.actions, "pause")
    assert game.throw(3, wild=3).total == 6


def test_carbon_next_week(game, ada):
    game.press(game.view().campaign.actions, "switch")
    assert (game.view().campaign.game, game.view().sheets, game.taps) == ("carbon", (), 1)
    kit = game.add({"name": "Kit", "talents": {"Knives": 2}, "catalysts": ["dagger"]})
    thug = game.add({"name": "Thug", "kind": "npc", "life": 7})
    game.taps = 0
    game.pick("who", kit)
    game.pick("targets", thug)
    [splits] = [each for each in game.pick("tags", "Knives").pickers if each.field == "points"]
    assert [(each.label, each.odds) for each in splits.options][2] == ("2 / 4", 0.5)
    game.pick("points", 2)
    roll = game.throw(4, wild=3)
    assert (roll.headline, roll.wild, game.taps) == ("Superb success: 7 damage", "advantage", 4)
    assert (game.sheet(thug).life, game.card(thug).summary.conditions) == (0, ("Unconscious", "Stable"))

    game.set(thug, life=5)
    game.do("advance", to="next_round")
    game.throw(2)
    game.throw(5)
    assert [turn.name for turn in game.view().campaign.order] == ["Thug", "Kit"]
    game.press(game.view().campaign.actions, "switch")
    assert [each.name for each in game.view().sheets] == ["Ada"]
