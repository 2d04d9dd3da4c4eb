"""A corrected roll leaves every sheet and counter as if it had been right at first."""

from tests.table.evening import options
from tray.table.engine import deeds

CAR = {"kind": "vehicle", "vehicle": {"spd": "2D", "mvr": "1D"}}


def hurt(game, victim, damage, *soak):
    """Returns the damage roll, of two dice."""
    game.prepare(kind="damage", code="2D", targets=[victim])
    roll = game.throw(damage[0], wild=damage[1])
    game.throw(*soak[:-1], wild=soak[-1])
    return roll


def test_a_stun_that_has_passed_is_corrected_to_a_wound(game, guard):
    game.do("scene", round=1)
    damage = hurt(game, guard, (1, 5), 3, 3, 3)
    game.do("advance", to="next_round")
    game.do("correct", roll=damage.id, die=0, face=6)
    assert (game.sheet(guard).injury, [each.flag for each in game.view().rolls]) == ("wounded", ["", ""])


def test_a_wound_that_is_corrected_to_a_stun_has_passed_with_its_round(game, guard):
    game.do("scene", round=1)
    damage = hurt(game, guard, (6, 5), 3, 3, 3)
    game.do("advance", to="next_round")
    assert game.sheet(guard).injury == "wounded"
    game.do("correct", roll=damage.id, die=0, face=1)
    assert game.sheet(guard).injury == "none"


def test_the_first_of_two_stacked_wounds_is_corrected(game, guard):
    game.do("scene", rules={"soak_penalties": False})
    first = hurt(game, guard, (6, 5), 3, 3, 3)
    hurt(game, guard, (6, 5), 3, 3, 3)
    assert (game.sheet(guard).injury, game.sheet(guard).prone) == ("incapacitated", True)
    game.do("correct", roll=first.id, die=0, face=1)
    assert (game.sheet(guard).injury, game.sheet(guard).prone, game.prompt) == (
        "wounded",
        False,
        "Throw Stamina: 3D",
    )


def test_a_later_roll_that_would_have_had_other_dice_stands_and_is_flagged(game, guard):
    first = hurt(game, guard, (6, 5), 3, 3, 3)
    hurt(game, guard, (6, 5), 4, 4)
    game.do("correct", roll=first.id, die=0, face=1)
    assert (game.sheet(guard).injury, game.last.code, "corrected since" in game.last.flag) == (
        "wounded",
        "2D",
        True,
    )
    game.do("correct", roll=first.id, die=0, face=6)
    assert (game.sheet(guard).injury, game.last.flag) == ("incapacitated", "")


def test_an_earlier_round_of_a_chase_is_corrected(game):
    car, lorry = game.add(CAR, name="Car"), game.add(CAR, name="Lorry")
    rounds = []
    for ours, theirs in ((5, 2), (2, 5)):
        game.prepare(who=car, targets=[lorry], amount=200)
        rounds.append(game.throw(wild=ours))
        game.throw(wild=theirs)
    assert game.view().campaign.scene["gap"] == 200
    game.do("correct", roll=rounds[1].id, die=0, face=3)
    game.do("correct", roll=game.last.id, die=0, face=2)
    assert game.view().campaign.scene["gap"] == 40
    game.do("correct", roll=rounds[0].id, die=0, face=2)
    assert game.view().campaign.scene["gap"] == 120


def test_a_worse_injury_is_offered_for_buying_down_again_and_she_stays_prone(game, ada):
    damage = hurt(game, ada, (1, 5), 2, 3)
    soak = game.choose("accept")
    game.throw(2, wild=2)
    game.do("correct", roll=damage.id, die=0, face=6)
    assert (options(game.roll(soak.id)), game.sheet(ada).prone) == (["accept", "buy_down"], True)
    game.choose("accept", soak)
    assert (game.sheet(ada).injury, game.sheet(ada).prone) == ("incapacitated", True)


def test_a_correction_that_changes_nothing_at_stake_keeps_the_answer(game, ada):
    damage = hurt(game, ada, (1, 5), 2, 3)
    game.choose("buy_down")
    game.do("correct", roll=damage.id, die=0, face=2)
    assert (game.last.choice, game.sheet(ada).hero_points) == (None, 5)


def test_what_the_gm_has_set_since_still_holds(game, guard):
    damage = hurt(game, guard, (6, 5), 3, 2, 2)
    game.set(guard, injury="none")
    game.do("correct", roll=damage.id, die=1, face=6)
    game.do("correct", roll=game.last.id, die=0, face=1)
    assert (game.last.headline, game.sheet(guard).injury, game.last.flag) == ("Incapacitated", "none", "")


def test_a_death_check_comes_due_or_lapses_with_the_wound_of_an_earlier_round(game, guard):
    game.do("scene", round=1)
    damage = hurt(game, guard, (5, 5), 1, 1, 2)
    game.do("advance", to="next_round")
    game.do("correct", roll=damage.id, die=0, face=6)
    game.do("correct", roll=damage.id, die=1, face=6)
    check = game.throw(4, 4)
    assert (check.title, game.sheet(guard).death_checks) == ("Death check", 1)
    game.do("correct", roll=damage.id, die=0, face=5)
    assert (game.sheet(guard).death_checks, "no longer" in game.roll(check.id).flag) == (0, True)


def test_a_roll_from_before_the_timeline_is_flagged_where_the_sheet_cannot_follow(game, guard, monkeypatch):
    monkeypatch.setattr(deeds, "TIMELINE_ENTRIES", 0)
    damage = hurt(game, guard, (6, 5), 3, 3, 3)
    game.set(guard, injury="dead")
    game.do("correct", roll=damage.id, die=0, face=1)
    assert (game.sheet(guard).injury, "by hand" in game.last.flag) == ("dead", True)


def test_a_corrected_generated_die_is_marked_so(game):
    game.do("correct", roll=game.do("generate", dice=2).roll, die=0, face=5)
    assert [each.source for each in game.last.dice] == ["corrected", "generated"]
