"""Attacks: who is hit, how well, and what that calls for."""

import pytest

from tests.book.playing import CAR, FODDER, OFFICER


def test_cannon_fodder_falls_when_hit_with_no_damage_thrown(game, eve, mook):
    attack = game.play(who=eve, targets=[mook], range="short", total=17)
    assert (game.sheet(mook).injury, game.waiting) == ("incapacitated", [])
    game.total(15, attack)
    assert game.sheet(mook).injury == "none"


def test_cannon_fodder_that_is_immune_to_some_damage_waits_for_it(game, eve, mook):
    game.set(mook, modifiers=[{"name": "Stone", "effect": "immune", "amount": 10, "on": ["damage"]}])
    game.play(who=eve, targets=[mook], range="short", total=17)
    game.total(10)
    assert (game.sheet(mook).injury, game.waiting) == ("none", [])


def test_an_exceptional_hit_doubles_the_damage(game, eve, officer):
    game.play(who=eve, targets=[officer], range="point_blank", total=29)
    assert game.dice(1, 2, 3, 4).total == 20


def test_a_sweep_is_exceptional_against_each_target_separately(game, eve, officer):
    slow = game.add(OFFICER, name="Slow", codes={"dex": "1D", "str": "3D"})
    quick = game.add(OFFICER, name="Quick", codes={"dex": "6D"})
    sweep = {"weapon": "submachine_gun", "range": "short", "tags": ["sweep"]}
    game.play(who=eve, targets=[slow, officer, quick], total=27, **sweep)
    game.dice(2, 2, 2, 2, 2)
    assert [(each.who.name, each.dn) for each in game.waiting] == [("Slow", 20), ("Officer", 10)]


def test_a_sweep_fells_the_fodder_and_throws_damage_for_the_rest(game, eve, officer, mook):
    game.play(who=eve, targets=[mook, officer], weapon="submachine_gun", range="short", tags=["sweep"])
    game.total(20)
    assert (game.sheet(mook).injury, [each.name for each in game.next.targets]) == (
        "incapacitated",
        ["Officer"],
    )


@pytest.mark.parametrize("mode", ["sweep", "focus", "spray"])
def test_full_auto_spends_ten_rounds(game, eve, officer, mode):
    game.do("scene", rules={"ammo_mode": "counted"})
    game.set(eve, weapons=["submachine_gun"], ammunition={"Submachine gun": 15})
    shot = {"who": eve, "targets": [officer], "range": "short", "tags": [mode], "total": 9}
    game.play(**shot)
    assert game.sheet(eve).ammunition == {"Submachine gun": 5}
    assert "too little ammunition" in game.play(**shot).notes[-1]


def test_a_wild_one_empties_only_a_pcs_gun(game, eve, officer):
    for who, target in ((eve, officer), (officer, eve)):
        game.play(who=who, targets=[target], range="long")
        game.choose("setback", game.dice(3, 3, 1))
    assert (game.sheet(eve).ammunition, game.sheet(officer).ammunition) == ({"Pistol": 0}, {})


def test_a_wild_one_empties_a_spraying_gun_but_no_throwing_arm(game, eve, officer):
    game.play(who=eve, targets=[officer], weapon="thrown_knife", range="long")
    game.choose("setback", game.dice(3, 3, 1))
    game.play(who=eve, targets=[officer], weapon="submachine_gun", tags=["spray"])
    game.dice(5, 5, 5, 5, 1)
    assert (game.sheet(eve).ammunition, game.waiting) == ({"Submachine gun": 0}, [])


def test_each_target_of_a_spray_dodges_in_its_own_way(game, eve, officer):
    car, mook = game.add(CAR, operator=officer), game.add(FODDER)
    game.play(who=eve, targets=[mook, car], weapon="submachine_gun", tags=["spray"], total=12)
    assert game.calls == [("Spray: Reflex", "Mook"), ("Spray: Drive", "Car")]
    game.total(14)
    assert game.sheet(mook).injury == "incapacitated"


@pytest.mark.parametrize("vehicle_first", [True, False])
def test_an_anti_vehicle_blast_is_of_vehicle_scale_against_a_vehicle(game, eve, officer, vehicle_first):
    car = game.add(CAR)
    targets = [car, officer] if vehicle_first else [officer, car]
    game.play(who=eve, targets=targets, weapon="rocket", range="short", total=12)
    assert game.next.code == "8D"
    game.total(20)
    assert {(each.who.name, each.code) for each in game.waiting} == {("Car", "3D"), ("Officer", "3D")}


def test_a_vehicles_gun_throws_apart_for_targets_of_each_scale(game, eve, officer):
    car = game.add(CAR)
    game.play(who=eve, targets=[car, officer], weapon="medium_artillery", range="short", total=12)
    assert game.next.code == "10D"
    game.total(30)
    assert [(each.title, each.code) for each in game.waiting] == [("Soak", "3D"), ("Damage", "20D")]
