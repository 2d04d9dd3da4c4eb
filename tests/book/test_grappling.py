"""Grapples, disarms and pulled punches."""

import pytest

from tests.table.evening import options


@pytest.fixture
def hold(game, fight, eve, officer):
    """Eve has won the grapple, and is to choose."""
    game.set(eve, codes={"str": "4D"})
    roll = game.play(kind="grapple", who=eve, targets=[officer], total=12)
    game.total(11)
    return roll


def test_the_winner_floors_the_loser_or_drops_with_them(game, eve, officer, hold):
    assert options(game.again(hold)) == ["floor", "drop", "pin", "shove", "release", "squeeze", "throw"]
    game.choose("floor", hold)
    assert (game.sheet(eve).prone, game.sheet(officer).prone) == (False, True)
    game.undo()
    game.choose("drop", hold)
    assert (game.sheet(eve).prone, game.sheet(officer).prone) == (True, True)


def test_a_pin_holds_until_the_next_rounds_roll_in_which_roles_may_swap(game, eve, officer, hold):
    game.choose("pin", hold)
    assert game.play(who=officer, weapon="pistol").notes[0] == "Officer: Pinned: no Basic action"
    game.skip()
    assert (game.next_round(), game.sheet(officer).pinned) == ([("Grapple", "Eve")], False)
    game.total(5)
    won = game.total(9)
    assert "throw" not in options(won)
    game.choose("shove", won)
    assert game.next_round() == [("Grapple", "Officer")]


@pytest.mark.parametrize("move", ["release", "throw"])
def test_letting_go_or_a_throw_breaks_the_grapple(game, hold, move):
    game.choose(move, hold)
    game.skip()
    assert game.next_round() == []


def test_a_grapple_ends_when_one_of_them_is_down(game, eve, officer, hold):
    game.choose("squeeze", hold)
    assert game.next.code == "4D"
    game.total(20)
    game.total(10)
    assert (game.next_round(), game.conditions(eve)) == ([], ())


@pytest.mark.parametrize(("total", "notes"), [(8, ()), (9, ("thrown 4 m",)), (19, ("thrown 8 m",))])
def test_a_throw_is_lifting_against_three_times_the_victims_str(game, hold, total, notes):
    game.choose("throw", hold)
    assert tuple(note.removeprefix("The victim is ") for note in game.total(total).notes) == notes


@pytest.mark.parametrize(
    ("before", "damage", "rounds", "out_cold"),
    [
        ("none", 9, 0, False),
        ("none", 10, 2, False),
        ("none", 20, 12, False),
        ("mortally_wounded", 10, 720, True),
    ],
)
def test_a_pulled_punch_only_stuns(game, fight, eve, officer, before, damage, rounds, out_cold):
    game.set(officer, injury=before)
    game.play(who=eve, targets=[officer], weapon="fist", tags=["pulled"], total=10)
    game.total(damage)
    game.total(10)
    sheet = game.sheet(officer)
    assert (sheet.injury, sheet.stun_rounds, sheet.knocked_out) == (
        "stunned" if before == "none" else before,
        rounds,
        out_cold,
    )


def test_a_disarm_takes_two_actions_and_does_no_damage(game, eve, mook):
    assert game.play(who=eve, targets=[mook], weapon="fist", tags=["disarm"]).code == "2D"
    game.total(8)
    assert (game.calls, game.next.dn, game.sheet(mook).injury) == (
        [("Keep hold: Stamina", "Mook")],
        8,
        "none",
    )
    assert game.total(7).notes == ("Drops the item",)
