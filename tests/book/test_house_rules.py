"""Each house rule of Carbon Grey changes what is played."""

import pytest

from tests.book.playing import CAR
from tests.table.evening import options


def both_ways(game, play, **rules):
    """What `play` gives by default, and then under these rules."""
    by_default = play()
    game.skip()
    game.do("scene", rules=rules)
    return by_default, play()


@pytest.mark.parametrize(
    ("rules", "sheet", "label", "codes"),
    [
        (
            {"carry_pips": False},
            {"codes": {"dex": "3D+2", "ride": "+2"}},
            {"skill": "ride"},
            ("4D+1", "3D+4"),
        ),
        ({"max_assists": 0}, {}, {"skill": "ride", "tags": ["assisted"]}, ("4D", "3D")),
        ({"luck_adds_per": True}, {}, {"kind": "luck"}, ("1D", "3D")),
        ({"soak_penalties": False}, {"fatigue": 1}, {"kind": "soak"}, ("2D", "3D")),
        ({"double_mode": "dice"}, {}, {"kind": "damage", "tags": ["exceptional"]}, ("4D", "8D")),
    ],
)
def test_a_pool(game, eve, rules, sheet, label, codes):
    game.set(eve, **sheet)
    assert both_ways(game, lambda: game.play(who=eve, **label).code, **rules) == codes


@pytest.mark.parametrize(
    ("rules", "label", "faces", "live"),
    [
        ({"wild_on_soak": False}, {"kind": "soak", "dn": 5}, (2, 2, 6), (True, False)),
        ({"wild_on_initiative": False}, {"kind": "initiative"}, (2, 2, 6), (True, False)),
        ({"wild_on_damage": True}, {"kind": "damage"}, (2, 2, 2, 6), (False, True)),
        ({"npc_wild": False}, {"skill": "ride"}, (2, 2, 6), (True, False)),
    ],
)
def test_where_the_wild_die_is_live(game, officer, rules, label, faces, live):
    def play():
        game.play(who=officer, **label)
        return game.dice(*faces).wild == "advantage"

    assert both_ways(game, play, **rules) == live


def test_a_partial_success_may_be_upgraded(game, eve):
    def play():
        game.play(who=eve, skill="ride", dn=10)
        return "upgrade" in options(game.dice(2, 2, 6))

    assert both_ways(game, play, wild_step_any=True) == (False, True)


def test_rerolls_may_be_limited(game, eve):
    def play():
        game.play(who=eve, skill="ride", dn=10)
        return "reroll" in [each.id for each in game.dice(2, 2, 2).actions]

    assert both_ways(game, play, max_rerolls=0) == (True, False)


def test_soak_may_win_a_tie(game, officer):
    def play():
        return game.play(kind="soak", who=officer, dn=10, total=10).headline

    assert both_ways(game, play, soak_wins_ties=True) == ("Wounded", "Stunned")


def test_the_first_death_check_may_be_harder(game):
    def play():
        return game.play(topic="death_check", total=2).headline

    assert both_ways(game, play, death_counter_start=3) == ("Still alive", "Dead")


def test_scale_may_multiply_the_total(game):
    car = game.add(CAR)

    def play():
        return game.play(kind="soak", who=car).code

    assert both_ways(game, play, scale_mode="total") == ("5D", "3D")


def test_a_vehicle_fire_may_be_thrown(game, fight, eve):
    game.add(CAR, operator=eve, vehicle={"faults": ["fire"]})
    calls = both_ways(game, game.next_round, vehicle_fire="dice")
    assert calls == ([("Soak the fire", "Eve")], [("Fire damage", "Eve")])


def test_the_second_wild_die_may_be_extra(game, eve):
    game.set(eve, powers=["two_wild_dice"])

    def play():
        return game.play(who=eve, skill="ride").need.dice

    assert both_ways(game, play, two_wild="drop_lower") == (3, 4)


@pytest.mark.parametrize(("refresh", "points"), [(False, 2), (True, 6)])
def test_hero_points_may_be_topped_up_each_session(game, eve, refresh, points):
    game.do("scene", rules={"hp_refresh": refresh})
    game.set(eve, hero_points=2)
    game.do("advance", to="next_session")
    assert game.sheet(eve).hero_points == points
