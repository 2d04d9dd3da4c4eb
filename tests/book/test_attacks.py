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


@pytest.mark.parametrize(("band", "dn"), [("point_blank", 14), ("short", 19), ("medium", 24), ("long", 29)])
def test_a_shot_is_against_range_and_defence(game, eve, officer, band, dn):
    assert game.play(who=eve, targets=[officer], range=band).dn == dn


@pytest.mark.parametrize(("metres", "dn"), [(2, 14), (3, 19), (10, 19), (11, 24), (120, 29)])
def test_a_distance_gives_the_range(game, eve, officer, metres, dn):
    assert game.play(who=eve, targets=[officer], distance_m=metres).dn == dn


def test_what_the_book_does_not_allow_is_pointed_out(game, eve, officer):
    crowd = [game.add(FODDER, name=f"Mook {number}") for number in range(7)]
    for label, words in (
        ({"distance_m": 121}, "reaches 120 m at most"),
        ({"weapon": "submachine_gun", "range": "short", "tags": ["sweep"], "targets": crowd}, "6 targets"),
        ({"weapon": "submachine_gun", "range": "medium", "tags": ["spray"]}, "short range"),
        ({"weapon": "medium_artillery", "distance_m": 49, "tags": ["indirect"]}, "closer than 50 m"),
        ({"range": "short", "tags": ["pulled"]}, "close combat"),
    ):
        assert words in game.play(who=eve, **{"targets": [officer], **label}).notes[0]
        game.skip()


@pytest.mark.parametrize(
    ("weapon", "tags", "own", "theirs", "code"),
    [
        ("pistol", ["three_quarter_cover"], False, False, "3D"),
        ("pistol", ["poor_visibility", "high_wind"], False, False, "3D"),
        ("pistol", ["aimed", "high_vantage"], False, False, "8D"),
        ("pistol", ["braced"], True, False, "7D"),
        ("pistol", [], True, True, "6D"),
        ("bow", [], True, False, "5D"),
        ("knife", ["high_ground", "high_wind"], False, True, "8D"),
        ("submachine_gun", ["focus"], False, False, "7D"),
        ("light_machine_gun", ["unbraced"], False, False, "4D"),
    ],
)
def test_circumstances_and_lying_prone_change_the_pool(game, eve, officer, weapon, tags, own, theirs, code):
    game.set(eve, codes={"per": "6D", "dex": "6D"}, prone=own)
    game.set(officer, prone=theirs)
    assert game.play(who=eve, targets=[officer], weapon=weapon, tags=tags).code == code


def test_an_ambush_is_against_the_surprised_defence_and_a_scope_brings_the_target_close(game, eve, officer):
    game.set(officer, codes={"per": "1D+2"})
    assert game.play(who=eve, targets=[officer], weapon="knife", tags=["surprised"]).dn == 3
    assert game.play(weapon="sniper_rifle", range="long", tags=["aimed"]).dn == 14


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ({"weapon": "sword"}, "4D+2"),
        ({"weapon": "sawn_off_shotgun", "range": "short"}, "10D"),
        ({"weapon": "submachine_gun", "range": "short", "tags": ["focus"]}, "6D"),
        ({"weapon": "dynamite", "range": "short", "sticks": 3}, "8D"),
        ({"weapon": "fragmentation_grenade", "range": "short", "tags": ["enclosed"], "barrier": "2D"}, "3D"),
        ({"weapon": "fragmentation_grenade", "range": "short", "barrier": "6D", "tags": ["openings"]}, "4D"),
    ],
)
def test_a_hit_calls_for_the_weapons_damage(game, eve, officer, label, code):
    game.play(who=eve, targets=[officer], dn=10, total=11, **label)
    assert game.next.code == code


def test_a_barrier_of_more_than_half_its_damage_stops_a_blast(game, eve, mook):
    roll = game.play(who=eve, targets=[mook], weapon="fragmentation_grenade", range="short", barrier="3d")
    assert (game.total(11).succeeded, game.waiting, game.sheet(mook).injury) == (True, [], "none")
    game.do("label", roll=roll.id, set={"barrier": None})
    assert game.sheet(mook).injury == "incapacitated"


def test_a_rocket_fired_too_close_hurts_its_user_and_a_catastrophe_bursts_a_flamethrower(game, eve, officer):
    game.play(who=eve, targets=[officer], weapon="rocket", distance_m=9, total=11)
    assert [(each.title, each.code) for each in game.waiting] == [
        ("Damage", "8D"),
        ("Backblast damage", "4D"),
    ]
    game.skip()
    game.play(who=eve, targets=[officer], weapon="flamethrower", range="long", total=9)
    assert game.calls == [("Detonation damage", "Eve")]


def test_continuous_damage_comes_each_round_and_can_be_fought(game, fight, eve, officer):
    game.play(who=eve, targets=[officer], weapon="flamethrower", range="short", total=20)
    game.do("discard", roll=game.next.id)
    game.dice(2)
    for code in ("5D", "3D"):
        assert (game.next_round(), game.next.code) == ([("Continuous damage", "Officer")], code)
        game.skip()
        if code == "5D":
            game.button(officer, "fight_damage")
    assert game.next_round() == []


@pytest.mark.parametrize(("tags", "codes"), [([], ["2D", "3D", "4D"]), (["high_wind"], ["2D", "4D"])])
def test_smoke_costs_three_dice_and_thins_each_round(game, fight, eve, officer, tags, codes):
    game.set(eve, codes={"per": "5D"})
    game.play(who=eve, weapon="smoke_grenade", range="short", tags=tags, total=11)
    for code in codes:
        assert "smoke" in game.play(who=eve, targets=[officer], range="short").notes[0]
        assert game.play(tags=["smoke"]).code == code
        game.skip()
        game.next_round()
    assert game.scene("smoke") is None


def test_the_gm_empties_a_gun_for_a_hero_point(game, eve):
    game.button(eve, "run_dry_pistol")
    assert (game.conditions(eve), game.sheet(eve).hero_points) == (("Pistol is empty",), 7)


@pytest.mark.parametrize(("weapon", "code"), [("sling", "2D"), ("bow", "2D"), ("crossbow", "3D")])
def test_lying_prone_hinders_a_weapon_that_takes_muscle(game, eve, weapon, code):
    game.set(eve, prone=True)
    assert game.play(who=eve, weapon=weapon).code == code


def test_one_throw_loses_a_die_only_if_all_its_targets_are_prone(game, eve, officer, mook):
    sweep = {"who": eve, "weapon": "rifle", "targets": [officer, mook], "tags": ["sweep"]}
    for prone, code in ((officer, "3D"), (mook, "2D")):
        game.set(prone, prone=True)
        assert game.play(**sweep).code == code
        game.skip()


@pytest.mark.parametrize(("band", "code"), [("short", "10D"), ("medium", "8D")])
def test_a_sawn_off_does_more_up_close(game, eve, officer, band, code):
    game.play(who=eve, weapon="sawn_off_shotgun", targets=[officer], range=band, total=25)
    assert game.next.code == code


def test_a_venomous_bite_calls_for_stamina(game, eve, officer):
    game.set(officer, weapons=[{"name": "Fangs", "damage": "STR", "skill": "brawl", "properties": ["venom"]}])
    game.play(who=officer, targets=[eve], total=10)
    assert game.total(14, game.waiting[1]).title == "Venom: Stamina"
    assert game.sheet(eve).injury == "mortally_wounded"


def test_hellfire_rounds_ask_for_the_code_of_their_burning(game, eve):
    roll = game.play(who=eve, weapon="shotgun", tags=["incendiary_ammunition"])
    assert roll.notes[0].startswith("Hellfire Rounds burn on")
