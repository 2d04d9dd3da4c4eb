"""Grenades and other blasts: where they land, and how their victims react."""

import pytest

from tests.table.evening import options

GRENADE = {"weapon": "fragmentation_grenade", "range": "short"}


def soak_of(game, name):
    return next(each for each in game.waiting if each.kind == "soak" and each.who.name == name)


def test_a_grenade_is_aimed_at_a_spot(game, eve, officer):
    game.set(officer, prone=True)
    attack = game.play(who=eve, targets=[officer], **GRENADE)
    assert (attack.dn, attack.code) == (10, "3D")


def test_a_blast_fells_the_fodder_and_the_officer_hits_the_deck(game, fight, eve, officer, mook):
    game.play(who=eve, targets=[mook, officer], total=13, **GRENADE)
    game.total(14)
    assert options(game.next) == ["stand", "drop", "dive", "smother"]
    assert game.choose("drop", game.next).code == "4D"
    game.total(16)
    assert (game.conditions(mook), game.conditions(officer)) == (
        ("Incapacitated", "Prone"),
        ("Stunned", "Prone"),
    )


def test_a_blast_among_fodder_needs_no_damage(game, eve, mook):
    game.play(who=eve, targets=[mook], weapon="incendiary_grenade", range="short", total=13)
    assert (game.sheet(mook).injury, game.waiting) == ("incapacitated", [])


@pytest.mark.parametrize(("band", "code"), [("short", "1D"), ("medium", "2D"), ("long", "3D")])
def test_a_miss_scatters_before_anyone_is_hurt(game, eve, mook, band, code):
    game.play(who=eve, targets=[mook], weapon="fragmentation_grenade", range=band, total=3)
    assert (game.next.title, game.next.code, game.sheet(mook).injury) == ("Scatter", code, "none")
    game.total(6)
    assert (game.dice(4).headline, game.sheet(mook).injury, game.waiting) == ("Short", "incapacitated", [])


def test_a_miss_that_scatters_beyond_its_radius_spares_its_targets(game, eve, officer):
    attack = game.play(who=eve, targets=[officer], weapon="incendiary_grenade", range="long", total=3)
    scatter = game.dice(4, 4, 3)
    game.dice(1)
    assert (game.waiting, game.sheet(officer).continuous) == ([], "")
    game.extra(attack, "stray:damage")
    assert (game.next.title, game.next.targets) == ("Damage", ())
    game.do("correct", roll=scatter.id, die=0, face=3)
    assert [each.name for each in game.next.targets] == ["Officer"]


def test_damage_follows_a_scatter_that_is_skipped(game, eve, mook):
    game.play(who=eve, targets=[mook], total=3, **GRENADE)
    for _ in range(2):
        game.do("discard", roll=game.next.id)
    game.total(9)
    assert game.sheet(mook).injury == "incapacitated"


def test_indirect_fire_scatters_further(game, eve, officer):
    game.play(
        who=eve, targets=[officer], weapon="medium_artillery", range="short", tags=["indirect"], total=3
    )
    assert game.dice(2).headline == "40 metres"


def test_smothering_doubles_the_damage_and_spares_everyone_else(game, eve, bram, officer, mook):
    game.play(who=officer, targets=[eve, bram, mook], total=13, **GRENADE)
    game.total(12)
    game.total(12, soak_of(game, "Eve"))
    game.choose("accept", game.last)
    assert (game.sheet(eve).injury, game.sheet(mook).injury) == ("wounded", "incapacitated")
    assert game.choose("smother", soak_of(game, "Bram")).dn == 24
    assert (game.sheet(eve).injury, game.sheet(mook).injury) == ("none", "none")
    assert game.calls == [("Soak", "Bram")]
    game.undo()
    assert (game.sheet(eve).injury, game.sheet(mook).injury) == ("wounded", "incapacitated")


def test_a_grenade_thrown_back_costs_a_point_and_may_clear_everyone(game, eve, bram, officer):
    game.play(who=officer, targets=[eve, bram], total=13, **GRENADE)
    game.total(12)
    game.choose("return", soak_of(game, "Eve"))
    assert (game.next.title, game.next.dn, game.sheet(eve).hero_points) == ("Return grenade: Reflex", 13, 5)
    back = game.total(14)
    assert game.dice(4).headline == "14 metres"
    assert game.calls == [("Soak", "Bram")]
    game.extra(back, "clear:everyone")
    assert (game.waiting, game.sheet(eve).hero_points) == ([], 5)
    game.total(12, back)
    assert sorted(game.calls) == [("Soak", "Bram"), ("Soak", "Eve")]


def test_diving_adds_reflex_once_and_ends_full_defence(game, fight, eve):
    game.set(eve, codes={"reflex": "2D"}, full_defence=True)
    soak = game.play(kind="soak", who=eve, dn=5, tags=["blast"])
    assert options(soak) == ["stand", "drop", "dive"]
    assert game.choose("dive", soak).code == "5D"
    game.total(20)
    assert (game.sheet(eve).prone, game.sheet(eve).full_defence) == (True, False)


@pytest.mark.parametrize(
    ("gas", "dn", "fate"), [("tear", 20, "stunned"), ("mustard", 30, "mortally_wounded")]
)
def test_a_gas_grenade_leaves_its_targets_in_a_cloud(game, fight, eve, officer, mook, gas, dn, fate):
    game.play(who=eve, targets=[officer, mook], weapon=f"{gas} gas grenade", range="short", total=12)
    assert [(each.who.name, each.dn) for each in game.waiting] == [("Officer", dn), ("Mook", dn)]
    game.total(dn - 1)
    assert (game.sheet(officer).injury, game.sheet(officer).exposed) == (fate, {f"{gas}_gas": 0})


@pytest.mark.parametrize(("metres", "caught"), [(5, True), (6, False)])
def test_a_cloud_that_lands_off_the_mark_may_still_reach(game, eve, officer, metres, caught):
    game.play(who=eve, targets=[officer], weapon="tear_gas_grenade", range="short", total=3)
    game.total(metres)
    game.dice(1)
    assert bool(game.waiting) == caught
