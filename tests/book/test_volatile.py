"""Fire and gas that linger, and the weapons that blow up."""

import pytest

from tests.book.playing import CAR


@pytest.fixture
def burner(game, officer):
    game.set(officer, weapons=["flamethrower"])
    return officer


def grenade(game, who, target, name):
    game.play(who=who, weapon=f"{name}_grenade", targets=[target], range="short", total=11)
    [rounds] = (each for each in game.waiting if each.kind == "amount")
    game.total(3, rounds)


def test_fire_may_set_off_its_victims_volatile_weapon_in_each_round(game, fight, eve, burner):
    grenade(game, eve, burner, "incendiary")
    assert ("Ignition", "Officer") in game.calls
    game.skip()
    assert game.next_round() == [("Continuous damage", "Officer"), ("Ignition", "Officer")]
    game.dice(1, roll=game.waiting[1])
    assert (game.calls[-1], game.waiting[-1].code) == (("Detonation damage", "Officer"), "10D")
    game.skip()
    assert game.next_round() == [("Continuous damage", "Officer")]


def test_gas_sets_nothing_off_and_a_mask_helps_in_its_later_rounds(game, fight, eve, burner):
    game.set(burner, modifiers=["gas_mask"])
    grenade(game, eve, burner, "gas")
    assert game.calls == [("Damage", "Eve")]
    game.skip()
    assert game.next_round() == [("Continuous damage", "Officer")]
    game.total(9)
    assert game.next.code == "5D"


@pytest.mark.parametrize(("durability", "calls"), [(12, []), (11, [("Detonation damage", "Officer")])])
def test_any_damage_to_a_volatile_weapon_sets_it_off(game, burner, durability, calls):
    assert game.play(kind="soak", who=burner, dn=12, tags=["on_a_volatile_weapon"]).code == "3D"
    game.total(durability)
    assert game.calls == calls


def test_one_with_nothing_volatile_is_pointed_out(game, eve):
    roll = game.play(kind="soak", who=eve, dn=12, tags=["on_a_volatile_weapon"])
    assert roll.notes == ("Name someone who carries a Volatile weapon.",)


def test_those_in_a_detonation_may_hit_the_deck(game, eve):
    game.play(who=eve, topic="nitroglycerin", total=5)
    game.total(20)
    assert game.choose("drop", game.next).code == "4D"


@pytest.mark.parametrize("envelope", [True, False])
def test_fire_may_set_off_an_explosive_envelope(game, fight, eve, envelope):
    airship = game.add(CAR, name="Airship", explosive_envelope=envelope)
    grenade(game, eve, airship, "incendiary")
    assert (("Ignition", "Airship") in game.calls) == envelope
    if envelope:
        assert game.dice(2, roll=game.waiting[-1]).headline == "It holds"
        game.skip()
        game.next_round()
        game.dice(1, roll=game.waiting[-1])
        assert game.conditions(airship) == ("Destroyed",)
